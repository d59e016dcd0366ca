package io.trinoraster.core.cubes.cf;

import java.time.LocalDate;
import java.util.Arrays;
import java.util.stream.IntStream;

import static io.trinoraster.core.cubes.cf.CubeTime.MICROS_PER_DAY;
import static io.trinoraster.core.cubes.cf.CubeTime.MICROS_PER_SECOND;

/**
 * The calendar {@code utc} alone counts them.
 */
final class LeapSeconds
{
    // The first days of the months that followed one
    private static final long[] DAYS = IntStream.of(
                    1972_07,
                    1973_01,
                    1974_01,
                    1975_01,
                    1976_01,
                    1977_01,
                    1978_01,
                    1979_01,
                    1980_01,
                    1981_07,
                    1982_07,
                    1983_07,
                    1985_07,
                    1988_01,
                    1990_01,
                    1991_01,
                    1992_07,
                    1993_07,
                    1994_07,
                    1996_01,
                    1997_07,
                    1999_01,
                    2006_01,
                    2009_01,
                    2012_07,
                    2015_07,
                    2017_01)
            .mapToLong(month -> LocalDate.of(month / 100, month % 100, 1).toEpochDay())
            .toArray();

    private LeapSeconds() {}

    /**
     * The time since the start of a day, less the leap seconds in it. A leap second repeats the second before it.
     */
    static long remove(long startDay, long micros)
    {
        long result = micros + Arrays.stream(DAYS).filter(day -> day <= startDay).count() * MICROS_PER_SECOND;
        for (long day : DAYS) {
            if (result >= (day - startDay) * MICROS_PER_DAY) {
                result -= MICROS_PER_SECOND;
            }
        }
        return result;
    }
}
