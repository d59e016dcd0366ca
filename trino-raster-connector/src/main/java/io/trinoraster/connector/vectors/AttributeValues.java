package io.trinoraster.connector.vectors;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableSet;
import io.airlift.slice.Slices;
import io.trino.spi.block.Block;
import io.trino.spi.block.BlockBuilder;
import io.trino.spi.type.LongTimestampWithTimeZone;
import io.trino.spi.type.Type;

import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

import static io.airlift.slice.Slices.utf8Slice;
import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.BooleanType.BOOLEAN;
import static io.trino.spi.type.DateType.DATE;
import static io.trino.spi.type.DoubleType.DOUBLE;
import static io.trino.spi.type.TimeZoneKey.UTC_KEY;
import static io.trino.spi.type.TimestampType.TIMESTAMP_MICROS;
import static io.trino.spi.type.TimestampWithTimeZoneType.TIMESTAMP_TZ_MICROS;
import static io.trino.spi.type.Timestamps.PICOSECONDS_PER_MICROSECOND;
import static io.trino.spi.type.VarbinaryType.VARBINARY;
import static io.trino.spi.type.VarcharType.VARCHAR;
import static java.lang.Double.isFinite;
import static java.util.Objects.requireNonNullElse;

/**
 * The types of attributes, and their values' way into blocks. A value is a {@code Long}, {@code Double}, {@code Boolean},
 * {@code byte[]} or {@code LocalDate}, text that spells a value of the column's type, or a {@link Native}.
 */
public final class AttributeValues
{
    private static final Set<Type> SPELLED = ImmutableSet.of(BOOLEAN, BIGINT, DOUBLE, VARCHAR, DATE, TIMESTAMP_MICROS, TIMESTAMP_TZ_MICROS);
    private static final Pattern TEMPORAL = Pattern.compile("(\\d{4}[-/]\\d\\d[-/]\\d\\d)(?:[T ](\\d\\d:\\d\\d(?::\\d\\d(?:\\.\\d{1,9})?)?)(Z|[+-]\\d\\d(?::?\\d\\d)?)?)?");
    private static final int DATE_LENGTH = 10;

    /**
     * A value that is in a block already.
     */
    public record Native(Type type, Block block, int position) {}

    private AttributeValues() {}

    /**
     * The type that holds the values of both, if there is one.
     */
    public static Optional<Type> common(Type first, Type second)
    {
        if (first.equals(second)) {
            return Optional.of(first);
        }
        if (ImmutableSet.of(first, second).equals(ImmutableSet.of(BIGINT, DOUBLE))) {
            return Optional.of(DOUBLE);
        }
        return SPELLED.contains(first) && SPELLED.contains(second) ? Optional.of(VARCHAR) : Optional.empty();
    }

    /**
     * A date or timestamp type for text in ISO 8601, or with the slashes that GDAL writes, and otherwise varchar.
     */
    public static Type typeOfText(String text)
    {
        if (text.length() < DATE_LENGTH || (text.charAt(4) != '-' && text.charAt(4) != '/')) {
            return VARCHAR;
        }
        Matcher parts = TEMPORAL.matcher(text);
        if (!parts.matches()) {
            return VARCHAR;
        }
        try {
            instant(text);
        }
        catch (DateTimeException _) {
            return VARCHAR;
        }
        if (parts.group(2) == null) {
            return DATE;
        }
        return parts.group(3) == null ? TIMESTAMP_MICROS : TIMESTAMP_TZ_MICROS;
    }

    /**
     * False if the value is not of that type.
     */
    public static boolean write(Type type, BlockBuilder builder, Object value)
    {
        switch (value) {
            case null -> builder.appendNull();
            case Native(Type own, Block block, int position) when own.equals(type) -> builder.append(block.getUnderlyingValueBlock(), block.getUnderlyingValuePosition(position));
            case Native(Type own, Block block, int position) -> {
                return write(type, builder, own.getObjectValue(block, position));
            }
            case byte[] bytes when type.equals(VARBINARY) -> type.writeSlice(builder, Slices.wrappedBuffer(bytes));
            case byte[] _ -> {
                return false;
            }
            case Long number when type.equals(BIGINT) -> type.writeLong(builder, number);
            case Long number when type.equals(BOOLEAN) -> type.writeBoolean(builder, number != 0);
            case Number number when type.equals(DOUBLE) -> type.writeDouble(builder, number.doubleValue());
            case Double number when type.equals(VARCHAR) && isFinite(number) -> type.writeSlice(builder, utf8Slice(BigDecimal.valueOf(number).toPlainString()));
            default -> {
                try {
                    return writeText(type, builder, value.toString());
                }
                catch (NumberFormatException | DateTimeException | ArithmeticException _) {
                    return false;
                }
            }
        }
        return true;
    }

    private static boolean writeText(Type type, BlockBuilder builder, String text)
    {
        if (type.equals(VARCHAR) || type.equals(VARBINARY)) {
            type.writeSlice(builder, utf8Slice(text));
        }
        else if (text.isBlank()) {
            builder.appendNull();
        }
        else if (type.equals(BIGINT)) {
            type.writeLong(builder, Long.parseLong(text.strip()));
        }
        else if (type.equals(DOUBLE)) {
            type.writeDouble(builder, Double.parseDouble(text));
        }
        else if (type.equals(BOOLEAN) && (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false"))) {
            type.writeBoolean(builder, Boolean.parseBoolean(text));
        }
        else if (type.equals(DATE)) {
            type.writeLong(builder, LocalDate.parse(Ascii.truncate(text, DATE_LENGTH, "").replace('/', '-')).toEpochDay());
        }
        else if (type.equals(TIMESTAMP_MICROS)) {
            Instant instant = instant(text);
            type.writeLong(builder, instant.getEpochSecond() * 1_000_000 + instant.getNano() / 1000);
        }
        else if (type.equals(TIMESTAMP_TZ_MICROS)) {
            Instant instant = instant(text);
            type.writeObject(builder, LongTimestampWithTimeZone.fromEpochMillisAndFraction(instant.toEpochMilli(), instant.getNano() / 1000 % 1000 * PICOSECONDS_PER_MICROSECOND, UTC_KEY));
        }
        else {
            return false;
        }
        return true;
    }

    private static Instant instant(String text)
    {
        Matcher parts = TEMPORAL.matcher(text);
        if (!parts.matches()) {
            throw new DateTimeException(text);
        }
        return LocalDateTime.parse(parts.group(1).replace('/', '-') + "T" + requireNonNullElse(parts.group(2), "00:00")).toInstant(ZoneOffset.of(requireNonNullElse(parts.group(3), "Z")));
    }
}
