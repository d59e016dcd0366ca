package io.trinoraster.core.cubes.cf;

import io.trinoraster.core.cubes.arrays.NumberType;
import io.trinoraster.core.cubes.arrays.Variable;
import io.trinoraster.core.cubes.cf.CfCalendar.Date;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

import static com.google.common.base.Preconditions.checkArgument;
import static io.trinoraster.core.cubes.cf.CubeTime.MICROS_PER_DAY;
import static io.trinoraster.core.cubes.cf.CubeTime.MICROS_PER_SECOND;
import static java.lang.Math.abs;
import static java.lang.Math.floor;
import static java.lang.Math.floorDiv;
import static java.lang.Math.floorMod;
import static java.lang.Math.min;
import static java.lang.Math.rint;
import static java.lang.Math.round;

/**
 * Turns the numbers of a time coordinate into dates, by units such as {@code hours since 1900-01-01} and a calendar.
 */
public final class TimeUnits
{
    private static final Pattern SINCE = Pattern.compile("([a-z_]+?)s? +(?:since|after|from|ref) +(.*)");
    private static final Pattern ORIGIN = Pattern.compile(
            "(?<year>[-+]?\\d{1,5}?)(?:[-/](?<month>\\d{1,2})(?:[-/](?<day>\\d{1,2}))?|(?<=\\d{4})(?<packed>\\d{4}))?"
                    + "(?:(?:t| +|_)(?<hour>\\d{1,2})(?::(?<minute>\\d{1,2})(?::(?<second>\\d{1,2}(?:\\.\\d*)?))?)?)?"
                    + " *(?:z|utc|gmt)? *(?:(?<sign>[-+ ])(?<zoneHour>\\d{1,2}?)(?::?(?<zoneMinute>\\d{2}))?)?");
    // As CDO writes dates: 20010131.5 is noon on 31 January 2001
    private static final String DATE_DIGITS = "day as %y%m%d.%f";
    private static final int LONGEST_UNITS = 200;
    // Beyond this a timestamp's microseconds overflow
    private static final double MAX_MICROS = 100_000 * 366.0 * MICROS_PER_DAY;
    private static final long[] ROUND_MICROS = {3600 * MICROS_PER_SECOND, 60 * MICROS_PER_SECOND, MICROS_PER_SECOND, 1000};

    private final CfCalendar calendar;
    private final boolean singlePrecision;
    private final boolean countsLeapSeconds;
    private final Optional<Origin> origin;

    /**
     * @param unitMonths for months and years, whose lengths vary, and otherwise 0
     */
    private record Origin(Date date, long micros, double unitMicros, int unitMonths) {}

    private TimeUnits(Variable variable, CfCalendar calendar)
    {
        String units = variable.attributes().keyword("units");
        this.calendar = calendar;
        this.singlePrecision = variable.type().orElseThrow() == NumberType.FLOAT;
        this.countsLeapSeconds = variable.attributes().keyword("calendar").equals("utc");
        this.origin = units.equals(DATE_DIGITS) ? Optional.empty() : Optional.of(origin(units));
    }

    static boolean areOf(Variable variable)
    {
        String units = variable.attributes().keyword("units");
        return variable.type().isPresent() && units.length() <= LONGEST_UNITS && (units.equals(DATE_DIGITS) || SINCE.matcher(units).matches());
    }

    static Optional<TimeUnits> of(Variable variable)
    {
        return CfCalendar.of(variable.attributes()).map(calendar -> new TimeUnits(variable, calendar));
    }

    private static Origin origin(String units)
    {
        Matcher since = SINCE.matcher(units);
        Matcher parts = ORIGIN.matcher(since.matches() ? since.group(2) : "");
        checkArgument(parts.matches(), "the time units '%s' name no date", units);
        int packed = (int) number(parts, "packed", 101);
        Date date = new Date((int) number(parts, "year", 0), (int) number(parts, "month", packed / 100), (int) number(parts, "day", packed % 100));
        checkArgument(date.month() >= 1 && date.month() <= 12, "the time units '%s' name no date", units);
        double zone = ("-".equals(parts.group("sign")) ? -1 : 1) * (number(parts, "zoneHour", 0) * 3600 + number(parts, "zoneMinute", 0) * 60);
        long micros = round((number(parts, "hour", 0) * 3600 + number(parts, "minute", 0) * 60 + number(parts, "second", 0) - zone) * MICROS_PER_SECOND);
        return switch (since.group(1)) {
            case "month", "mon", "calendar_month" -> new Origin(date, micros, 30.0 * MICROS_PER_DAY, 1);
            case "year", "yr", "calendar_year" -> new Origin(date, micros, 365.0 * MICROS_PER_DAY, 12);
            default -> new Origin(date, micros, unitMicros(since.group(1)), 0);
        };
    }

    private static double unitMicros(String unit)
    {
        return switch (unit) {
            case "nanosecond", "nanosec", "n" -> 0.001;
            case "microsecond", "microsec", "u" -> 1;
            case "millisecond", "millisec", "msec", "m" -> 1000;
            case "second", "sec", "s" -> MICROS_PER_SECOND;
            case "minute", "min" -> 60 * MICROS_PER_SECOND;
            case "hour", "hr", "h" -> 3600 * MICROS_PER_SECOND;
            case "day", "d" -> MICROS_PER_DAY;
            case "week" -> 7 * MICROS_PER_DAY;
            case "common_year" -> 365 * MICROS_PER_DAY;
            default -> throw new IllegalArgumentException("the unit of time '%s' is unknown".formatted(unit));
        };
    }

    private static double number(Matcher parts, String group, int absent)
    {
        return parts.group(group) == null ? absent : Double.parseDouble(parts.group(group));
    }

    /**
     * Empty for a missing time, and for one that is more than 100,000 years away, as fill values are.
     */
    public Optional<CubeTime> decode(double value)
    {
        double lastDigit = singlePrecision ? Math.ulp((float) value) / 2 : Math.ulp(value);
        if (origin.isEmpty()) {
            int digits = (int) value;
            int month = digits / 100 % 100;
            if (!(value >= 0 && value < 1e9) || month < 1 || month > 12) {
                return Optional.empty();
            }
            return Optional.of(at(calendar.dayOf(new Date(digits / 10_000, month, digits % 100)), round((value - digits) * MICROS_PER_DAY), lastDigit * MICROS_PER_DAY));
        }
        Origin start = origin.get();
        if (!(abs(value * start.unitMicros()) <= MAX_MICROS)) {
            return Optional.empty();
        }
        // Whole numbers below 2^24 or 2^53 are exact
        double error = value == rint(value) && lastDigit < 1 ? 0 : lastDigit * start.unitMicros();
        if (start.unitMonths() == 0) {
            long day = calendar.dayOf(start.date());
            long micros = start.micros() + round(value * start.unitMicros());
            return Optional.of(at(day, countsLeapSeconds ? LeapSeconds.remove(day, micros) : micros, error));
        }
        // Writers mean months of the calendar, not the twelfth of a mean year that UDUNITS defines
        double months = value * start.unitMonths();
        long first = monthsLater(start.date(), (int) floor(months));
        long days = monthsLater(start.date(), (int) floor(months) + 1) - first;
        return Optional.of(at(first, start.micros() + round((months - floor(months)) * days * MICROS_PER_DAY), error));
    }

    private long monthsLater(Date date, int months)
    {
        return min(dayInMonth(date, months, date.day()), dayInMonth(date, months + 1, 1) - 1);
    }

    private long dayInMonth(Date date, int monthsLater, int day)
    {
        int month = date.month() - 1 + monthsLater;
        return calendar.dayOf(new Date(date.year() + floorDiv(month, 12), floorMod(month, 12) + 1, day));
    }

    /**
     * Takes the roundest time within the error: one o'clock, in days, is a float just short of it.
     */
    private CubeTime at(long day, long micros, double error)
    {
        long rounded = micros;
        for (long unit : ROUND_MICROS) {
            long nearest = floorDiv(micros + unit / 2, unit) * unit;
            if (error > 0 && abs(nearest - micros) <= error + 1) {
                rounded = nearest;
                break;
            }
        }
        Date date = calendar.dateOf(day + floorDiv(rounded, MICROS_PER_DAY));
        return new CubeTime(date.year(), date.month(), date.day(), floorMod(rounded, MICROS_PER_DAY));
    }
}
