package io.trinoraster.connector.writers;

import io.trino.spi.block.Block;
import io.trino.spi.type.DecimalType;
import io.trino.spi.type.SqlDecimal;
import io.trino.spi.type.SqlTimestamp;
import io.trino.spi.type.SqlTimestampWithTimeZone;
import io.trino.spi.type.SqlVarbinary;
import io.trino.spi.type.StandardTypes;
import io.trino.spi.type.Type;

import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.util.Optional;

import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.DoubleType.DOUBLE;
import static io.trino.spi.type.TimestampType.TIMESTAMP_MICROS;
import static io.trino.spi.type.VarcharType.VARCHAR;
import static java.util.Locale.ENGLISH;

/**
 * SQL's types and values as the few that vector files have.
 */
final class WrittenValues
{
    private static final int DIGITS_OF_A_LONG = 18;
    private static final DateTimeFormatter TIMESTAMP = new DateTimeFormatterBuilder()
            .appendPattern("uuuu-MM-dd'T'HH:mm:ss")
            .appendFraction(ChronoField.NANO_OF_SECOND, 3, 9, true)
            .toFormatter(ENGLISH);

    private WrittenValues() {}

    static Optional<Type> attributeType(Type type)
    {
        if (type instanceof DecimalType decimal && decimal.getScale() == 0) {
            return Optional.of(decimal.getPrecision() <= DIGITS_OF_A_LONG ? BIGINT : VARCHAR);
        }
        return Optional.ofNullable(switch (type.getBaseName()) {
            case StandardTypes.BOOLEAN, StandardTypes.DATE, StandardTypes.VARBINARY -> type;
            case StandardTypes.TINYINT, StandardTypes.SMALLINT, StandardTypes.INTEGER, StandardTypes.BIGINT -> BIGINT;
            case StandardTypes.REAL, StandardTypes.DOUBLE, StandardTypes.DECIMAL -> DOUBLE;
            case StandardTypes.TIMESTAMP, StandardTypes.TIMESTAMP_WITH_TIME_ZONE -> TIMESTAMP_MICROS;
            case StandardTypes.VARCHAR, StandardTypes.CHAR, StandardTypes.JSON, StandardTypes.UUID, StandardTypes.TIME, "unknown" -> VARCHAR;
            default -> null;
        });
    }

    static Object read(Type type, Block block, int position)
    {
        return switch (type.getObjectValue(block, position)) {
            case null -> null;
            case Boolean value -> value;
            case Double value -> value;
            // By its digits, so that 0.1 stays 0.1
            case Float value -> Double.valueOf(value.toString());
            case Number value -> value.longValue();
            case SqlDecimal value when value.getScale() > 0 -> value.toBigDecimal().doubleValue();
            case SqlDecimal value when value.getPrecision() <= DIGITS_OF_A_LONG -> value.toBigDecimal().longValue();
            case SqlVarbinary value -> value.getBytes();
            case SqlTimestamp value -> TIMESTAMP.format(value.roundTo(9).toLocalDateTime());
            case SqlTimestampWithTimeZone value -> TIMESTAMP.format(value.roundTo(9).toZonedDateTime().withZoneSameInstant(ZoneOffset.UTC)) + "Z";
            case Object value -> value.toString();
        };
    }
}
