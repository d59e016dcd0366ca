package io.trinoraster.core.cubes.cf;

import com.google.common.base.Strings;

import java.time.YearMonth;

import static java.lang.Math.abs;
import static java.lang.Math.min;

/**
 * A moment in a cube's own calendar.
 */
public record CubeTime(int year, int month, int day, long microsOfDay)
{
    static final long MICROS_PER_SECOND = 1_000_000;
    static final long MICROS_PER_DAY = 86_400 * MICROS_PER_SECOND;

    /**
     * Microseconds from 1970 to the same date in our calendar, or to the month's last day where ours lacks it.
     */
    public long epochMicros()
    {
        YearMonth ours = YearMonth.of(year, month);
        return ours.atDay(min(day, ours.lengthOfMonth())).toEpochDay() * MICROS_PER_DAY + microsOfDay;
    }

    /**
     * As {@code yyyy-mm-dd hh:mm:ss}.
     */
    public String label()
    {
        long seconds = microsOfDay / MICROS_PER_SECOND;
        return (year < 0 ? "-" : "") + digits(abs(year), 4) + "-" + digits(month, 2) + "-" + digits(day, 2) + " " + digits(seconds / 3600, 2) + ":" + digits(seconds / 60 % 60, 2) + ":" + digits(seconds % 60, 2);
    }

    private static String digits(long number, int count)
    {
        return Strings.padStart(Long.toString(number), count, '0');
    }
}
