package io.trinoraster.core.cubes.cf;

import io.trinoraster.core.cubes.arrays.Attributes;

import java.time.LocalDate;
import java.util.Arrays;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;

import static com.google.common.base.Preconditions.checkArgument;
import static java.lang.Math.floorDiv;
import static java.lang.Math.floorMod;
import static java.lang.Math.toIntExact;

/**
 * A calendar of the CF conventions: a count of days, and the dates that they have.
 */
interface CfCalendar
{
    record Date(int year, int month, int day) {}

    /**
     * A day of the month past its end runs on into the next.
     */
    long dayOf(Date date);

    Date dateOf(long day);

    /**
     * Empty for the calendar {@code none}, whose times are no dates.
     */
    static Optional<CfCalendar> of(Attributes attributes)
    {
        String name = attributes.keyword("calendar");
        if (attributes.has("month_lengths")) {
            OptionalInt leapYear = attributes.first("leap_year").stream().mapToInt(year -> (int) year).findAny();
            return Optional.of(new Cyclic(Arrays.stream(attributes.all("month_lengths")).mapToInt(days -> (int) days).toArray(), leapYear, (int) attributes.first("leap_month").orElse(2)));
        }
        return switch (name) {
            case "", "standard", "gregorian", "utc" -> Optional.of(new Reformed(Cyclic.julian(), new Gregorian()));
            case "proleptic_gregorian", "iso8601", "tai" -> Optional.of(new Gregorian());
            case "julian" -> Optional.of(Cyclic.julian());
            case "noleap", "no_leap", "365_day", "365_days", "365" -> Optional.of(new Cyclic(Cyclic.months(28), OptionalInt.empty(), 2));
            case "all_leap", "366_day", "366_days", "366" -> Optional.of(new Cyclic(Cyclic.months(29), OptionalInt.empty(), 2));
            case "360_day", "360_days", "360" -> Optional.of(new Cyclic(IntStream.generate(() -> 30).limit(12).toArray(), OptionalInt.empty(), 2));
            case "none" -> Optional.empty();
            default -> throw new IllegalArgumentException("the calendar '%s' is none of CF's".formatted(name));
        };
    }

    record Gregorian()
            implements CfCalendar
    {
        @Override
        public long dayOf(Date date)
        {
            return LocalDate.of(date.year(), date.month(), 1).toEpochDay() + date.day() - 1;
        }

        @Override
        public Date dateOf(long day)
        {
            LocalDate date = LocalDate.ofEpochDay(day);
            return new Date(date.getYear(), date.getMonthValue(), date.getDayOfMonth());
        }
    }

    /**
     * Julian until 4 October 1582, and Gregorian from the next day, which was the 15th.
     */
    record Reformed(CfCalendar julian, CfCalendar gregorian)
            implements CfCalendar
    {
        private static final long REFORM = LocalDate.of(1582, 10, 15).toEpochDay();
        private static final long JULIAN_OFFSET = REFORM - Cyclic.julian().dayOf(new Date(1582, 10, 5));

        @Override
        public long dayOf(Date date)
        {
            long day = gregorian.dayOf(date);
            return day >= REFORM ? day : julian.dayOf(date) + JULIAN_OFFSET;
        }

        @Override
        public Date dateOf(long day)
        {
            return day >= REFORM ? gregorian.dateOf(day) : julian.dateOf(day - JULIAN_OFFSET);
        }
    }

    /**
     * Years that are all alike, or of which every fourth has one more day in one month.
     */
    record Cyclic(int[] monthLengths, OptionalInt leapYear, int leapMonth)
            implements CfCalendar
    {
        private static final int CYCLE_YEARS = 4;

        public Cyclic
        {
            checkArgument(monthLengths.length == 12 && Arrays.stream(monthLengths).allMatch(days -> days > 0 && days < 100), "month_lengths must be 12 numbers of days");
            checkArgument(leapMonth >= 1 && leapMonth <= 12, "leap_month is %s", leapMonth);
        }

        static Cyclic julian()
        {
            return new Cyclic(months(28), OptionalInt.of(0), 2);
        }

        static int[] months(int february)
        {
            return new int[] {31, february, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
        }

        @Override
        public long dayOf(Date date)
        {
            long day = floorDiv(date.year(), CYCLE_YEARS) * cycleDays() + date.day() - 1;
            int months = floorMod(date.year(), CYCLE_YEARS) * 12 + date.month() - 1;
            for (int month = 0; month < months; month++) {
                day += length(month);
            }
            return day;
        }

        @Override
        public Date dateOf(long day)
        {
            long cycleDays = cycleDays();
            long rest = floorMod(day, cycleDays);
            int month = 0;
            for (; rest >= length(month); month++) {
                rest -= length(month);
            }
            return new Date(toIntExact(floorDiv(day, cycleDays) * CYCLE_YEARS + month / 12), month % 12 + 1, (int) rest + 1);
        }

        private long cycleDays()
        {
            return (long) CYCLE_YEARS * Arrays.stream(monthLengths).sum() + (leapYear.isPresent() ? 1 : 0);
        }

        // Of a month counted from the start of a cycle
        private int length(int month)
        {
            boolean leaps = leapYear.isPresent() && month == floorMod(leapYear.getAsInt(), CYCLE_YEARS) * 12 + leapMonth - 1;
            return monthLengths[month % 12] + (leaps ? 1 : 0);
        }
    }
}
