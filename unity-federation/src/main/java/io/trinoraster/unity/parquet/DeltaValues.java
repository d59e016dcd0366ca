package io.trinoraster.unity.parquet;

import io.airlift.slice.Slice;
import io.trino.spi.type.BigintType;
import io.trino.spi.type.BooleanType;
import io.trino.spi.type.DateType;
import io.trino.spi.type.DecimalType;
import io.trino.spi.type.Decimals;
import io.trino.spi.type.DoubleType;
import io.trino.spi.type.Int128;
import io.trino.spi.type.IntegerType;
import io.trino.spi.type.LongTimestampWithTimeZone;
import io.trino.spi.type.RealType;
import io.trino.spi.type.SmallintType;
import io.trino.spi.type.TimestampType;
import io.trino.spi.type.TimestampWithTimeZoneType;
import io.trino.spi.type.TinyintType;
import io.trino.spi.type.Type;
import io.trino.spi.type.VarbinaryType;
import io.trino.spi.type.VarcharType;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;

import static io.airlift.slice.Slices.utf8Slice;
import static io.trino.spi.type.TimeZoneKey.UTC_KEY;
import static io.trino.spi.type.Timestamps.MICROSECONDS_PER_SECOND;
import static io.trino.spi.type.Timestamps.NANOSECONDS_PER_MICROSECOND;
import static java.lang.Math.multiplyExact;
import static java.lang.Math.toIntExact;
import static java.time.ZoneOffset.UTC;
import static java.time.temporal.ChronoUnit.MICROS;

/**
 * Values as the text that a Delta log holds in partition values and statistics. The other side is Trino's native form.
 */
public final class DeltaValues
{
    private static final DateTimeFormatter TIMESTAMP = DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSSSS");

    private DeltaValues() {}

    public static Object parse(Type type, String text)
    {
        return switch (type) {
            case BooleanType _ -> Boolean.valueOf(text);
            case TinyintType _, SmallintType _, IntegerType _, BigintType _ -> Long.valueOf(text);
            case RealType _ -> Long.valueOf(Float.floatToIntBits(Float.parseFloat(text)));
            case DoubleType _ -> Double.valueOf(text);
            case DecimalType decimal -> decimal(decimal, new BigDecimal(text));
            case VarcharType _, VarbinaryType _ -> utf8Slice(text);
            case DateType _ -> Long.valueOf(LocalDate.parse(text).toEpochDay());
            case TimestampType _, TimestampWithTimeZoneType _ -> timestamp(type, instant(text, UTC));
            default -> throw new IllegalArgumentException("Values of type %s have no text form".formatted(type));
        };
    }

    public static String format(Type type, Object value)
    {
        return switch (type) {
            case BooleanType _, TinyintType _, SmallintType _, IntegerType _, BigintType _, DoubleType _ -> value.toString();
            case RealType _ -> Float.toString(Float.intBitsToFloat(toIntExact((long) value)));
            case DecimalType decimal when decimal.isShort() -> Decimals.toString((long) value, decimal.getScale());
            case DecimalType decimal -> Decimals.toString((Int128) value, decimal.getScale());
            case VarcharType _ -> ((Slice) value).toStringUtf8();
            case DateType _ -> LocalDate.ofEpochDay((long) value).toString();
            case TimestampType _ -> TIMESTAMP.format(Instant.EPOCH.plus((long) value, MICROS).atOffset(UTC));
            case TimestampWithTimeZoneType _ -> {
                LongTimestampWithTimeZone timestamp = (LongTimestampWithTimeZone) value;
                yield TIMESTAMP.format(Instant.ofEpochMilli(timestamp.getEpochMillis()).plusNanos(timestamp.getPicosOfMilli() / 1000).atOffset(UTC)) + "Z";
            }
            default -> throw new IllegalArgumentException("Values of type %s have no text form".formatted(type));
        };
    }

    public static boolean hasText(Type type)
    {
        return switch (type) {
            case BooleanType _, TinyintType _, SmallintType _, IntegerType _, BigintType _, RealType _, DoubleType _ -> true;
            case DecimalType _, VarcharType _, DateType _, TimestampType _, TimestampWithTimeZoneType _ -> true;
            default -> false;
        };
    }

    /**
     * @param zone applies if the text has no offset
     */
    public static Instant instant(String text, ZoneId zone)
    {
        return switch (DateTimeFormatter.ISO_DATE_TIME.parseBest(text.replace(' ', 'T'), OffsetDateTime::from, LocalDateTime::from)) {
            case OffsetDateTime time -> time.toInstant();
            case Object time -> ((LocalDateTime) time).atZone(zone).toInstant();
        };
    }

    public static Object timestamp(Type type, Instant instant)
    {
        int micros = instant.getNano() / NANOSECONDS_PER_MICROSECOND;
        if (type instanceof TimestampType) {
            return multiplyExact(instant.getEpochSecond(), MICROSECONDS_PER_SECOND) + micros;
        }
        return LongTimestampWithTimeZone.fromEpochSecondsAndFraction(instant.getEpochSecond(), micros * 1_000_000L, UTC_KEY);
    }

    static Object decimal(DecimalType type, BigDecimal value)
    {
        if (type.isShort()) {
            return Decimals.encodeShortScaledValue(value, type.getScale());
        }
        return Decimals.encodeScaledValue(value, type.getScale());
    }
}
