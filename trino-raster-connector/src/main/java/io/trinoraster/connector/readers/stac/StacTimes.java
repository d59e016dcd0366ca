package io.trinoraster.connector.readers.stac;

import io.trino.spi.type.LongTimestampWithTimeZone;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;

import static io.trino.spi.type.TimeZoneKey.UTC_KEY;
import static io.trinoraster.core.model.RasterException.invalid;
import static java.util.Locale.ENGLISH;

final class StacTimes
{
    private static final int MICROS_PER_MILLI = 1000;
    private static final int PICOS_PER_MICRO = 1_000_000;
    // RFC 3339, and the times without a zone or a clock that hand-made catalogs have
    private static final DateTimeFormatter FORMAT = new DateTimeFormatterBuilder()
            .parseCaseInsensitive()
            .appendPattern("uuuu-MM-dd[['T'][' ']HH:mm[:ss")
            .appendFraction(ChronoField.NANO_OF_SECOND, 0, 9, true)
            .appendPattern("][XXX][X]]")
            .parseDefaulting(ChronoField.HOUR_OF_DAY, 0)
            .parseDefaulting(ChronoField.OFFSET_SECONDS, 0)
            .toFormatter(ENGLISH);

    private StacTimes() {}

    static long parse(String text)
    {
        try {
            Instant instant = FORMAT.parse(text, Instant::from);
            return instant.toEpochMilli() * MICROS_PER_MILLI + instant.get(ChronoField.MICRO_OF_SECOND) % MICROS_PER_MILLI;
        }
        catch (DateTimeException | ArithmeticException _) {
            throw invalid("its time '%s' is not of the form 2024-06-05T10:20:00Z", text);
        }
    }

    static LongTimestampWithTimeZone toSql(long epochMicros)
    {
        return LongTimestampWithTimeZone.fromEpochMillisAndFraction(Math.floorDiv(epochMicros, MICROS_PER_MILLI), Math.floorMod(epochMicros, MICROS_PER_MILLI) * PICOS_PER_MICRO, UTC_KEY);
    }

    static long toEpochMicros(Object sqlValue)
    {
        LongTimestampWithTimeZone time = (LongTimestampWithTimeZone) sqlValue;
        return time.getEpochMillis() * MICROS_PER_MILLI + time.getPicosOfMilli() / PICOS_PER_MICRO;
    }

    static Instant toInstant(Object sqlValue)
    {
        return Instant.EPOCH.plus(toEpochMicros(sqlValue), ChronoUnit.MICROS);
    }
}
