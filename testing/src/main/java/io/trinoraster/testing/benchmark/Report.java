package io.trinoraster.testing.benchmark;

import com.google.common.collect.Range;
import io.trinoraster.testing.benchmark.Results.ColdStart;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

import static io.trinoraster.testing.benchmark.Contestant.GDAL;
import static io.trinoraster.testing.benchmark.Contestant.OURS;
import static io.trinoraster.testing.benchmark.Contestant.OURS_TENTH;
import static io.trinoraster.testing.benchmark.Contestant.SEDONA;
import static io.trinoraster.testing.benchmark.Workload.OF_GDAL;
import static io.trinoraster.testing.benchmark.Workload.OF_SEDONA;
import static java.util.stream.Collectors.joining;

/**
 * The results against their goals, as the Markdown tables of {@code docs/performance.md}.
 */
final class Report
{
    private static final MathContext DIGITS = new MathContext(3);

    private final Results results;
    private final StringBuilder text = new StringBuilder();
    private final List<String> missed = new ArrayList<>();

    private Report(Results results)
    {
        this.results = results;
    }

    static String markdown(Results results)
    {
        Report report = new Report(results);
        report.warm();
        report.cold();
        report.wholeJobs();
        report.traffic();
        report.growth();
        report.text.append("## Missed goals\n\n").append(report.missed.isEmpty() ? "None of those measured.\n" : report.missed.stream().map("- %s\n"::formatted).collect(joining()));
        return report.text.toString();
    }

    private void warm()
    {
        table("Warm, against Sedona and GDAL",
                OF_SEDONA::contains,
                new Column("trino-raster", workload -> times(results.warm(workload, OURS))),
                new Column("Sedona", workload -> times(results.warm(workload, SEDONA))),
                new Column("GDAL", workload -> times(results.warm(workload, GDAL))),
                new Column("Times Sedona's speed", workload -> speed(Goal.SEDONA_SPEED, workload, SEDONA)),
                new Column("Times GDAL's speed", workload -> speed(Goal.GDAL_SPEED, workload, GDAL)));
    }

    private void cold()
    {
        table("Just started",
                workload -> results.cold(workload, OURS).isPresent(),
                new Column("Start-up", workload -> results.cold(workload, OURS).map(start -> number(start.startSeconds()))),
                new Column("First", workload -> seconds(first(workload, OURS))),
                new Column("Third", workload -> seconds(third(workload, OURS))),
                new Column("Sedona's start-up", workload -> results.cold(workload, SEDONA).map(start -> number(start.startSeconds()))),
                new Column("Sedona's first", workload -> seconds(first(workload, SEDONA))),
                new Column("Sedona's third", workload -> seconds(third(workload, SEDONA))),
                new Column("First: times Sedona's speed", workload -> judge(Goal.FIRST_RUN_SPEED, workload, first(workload, SEDONA), first(workload, OURS))),
                new Column("Third: times the warm time", workload -> judge(Goal.THIRD_RUN_TIME, workload, third(workload, OURS), results.warm(workload, OURS))));
    }

    private void wholeJobs()
    {
        table("Whole jobs, against GDAL and numpy",
                workload -> OF_GDAL.contains(workload) && !OF_SEDONA.contains(workload),
                new Column("trino-raster", workload -> times(results.warm(workload, OURS))),
                new Column("GDAL", workload -> times(results.warm(workload, GDAL))),
                new Column("Times GDAL's speed", workload -> speed(Goal.GDAL_SPEED, workload, GDAL)));
        table("Against our own queries",
                workload -> workload.yardstick().isPresent(),
                new Column("trino-raster", workload -> times(results.warm(workload, OURS))),
                new Column("Yardstick", workload -> workload.yardstick().map(Workload::label)),
                new Column("Its time", workload -> times(results.yardstick(workload))),
                new Column("Times as long", workload -> judge(Goal.YARDSTICK_TIME, workload, results.warm(workload, OURS), results.yardstick(workload))));
    }

    private void traffic()
    {
        table("Requests and bytes",
                workload -> results.warm(workload, OURS).filter(ours -> ours.requests() > 0).isPresent(),
                new Column("Requests", workload -> results.warm(workload, OURS).map(ours -> "%,d".formatted(ours.requests()))),
                new Column("MB", workload -> results.warm(workload, OURS).map(ours -> number(ours.bytes() / 1e6))),
                new Column("GDAL's requests", workload -> results.warm(workload, GDAL).map(gdal -> "%,d".formatted(gdal.requests()))),
                new Column("GDAL's MB", workload -> results.warm(workload, GDAL).map(gdal -> number(gdal.bytes() / 1e6))));
    }

    private void growth()
    {
        table("Growth",
                workload -> results.warm(workload, OURS_TENTH).isPresent(),
                new Column("A tenth", workload -> seconds(results.warm(workload, OURS_TENTH))),
                new Column("The whole", workload -> seconds(results.warm(workload, OURS))),
                new Column("Times as long", workload -> judge(Goal.GROWTH, workload, results.warm(workload, OURS), results.warm(workload, OURS_TENTH))));
    }

    private void table(String title, Predicate<Workload> belongs, Column... columns)
    {
        List<Workload> workloads = Arrays.stream(Workload.values()).filter(belongs).filter(workload -> results.warm(workload, OURS).isPresent()).toList();
        if (workloads.isEmpty()) {
            return;
        }
        text.append("## %s\n\n".formatted(title));
        row("Workload", columns, Column::title);
        text.append("|---".repeat(columns.length + 1)).append("|\n");
        workloads.forEach(workload -> row(workload.label(), columns, column -> column.cell().apply(workload).orElse("")));
        text.append('\n');
    }

    private void row(String name, Column[] columns, Function<Column, String> cell)
    {
        text.append("| %s | %s |\n".formatted(name, Arrays.stream(columns).map(cell).collect(joining(" | "))));
    }

    private Optional<String> speed(Goal goal, Workload workload, Contestant peer)
    {
        return judge(goal, workload, results.warm(workload, peer), results.warm(workload, OURS));
    }

    /**
     * The ratio of two times, with its goal. A miss is also noted for the list at the end.
     */
    private Optional<String> judge(Goal goal, Workload workload, Optional<Measurement> dividend, Optional<Measurement> divisor)
    {
        if (dividend.isEmpty() || divisor.isEmpty()) {
            return Optional.empty();
        }
        double ratio = dividend.get().seconds() / divisor.get().seconds();
        Optional<Range<Double>> range = goal.range(workload);
        if (range.isEmpty()) {
            return Optional.of(number(ratio));
        }
        boolean met = range.get().contains(ratio);
        if (!met) {
            missed.add("`%s`: %s %s, for a goal of %s".formatted(workload.label(), number(ratio), goal.unit(), describe(range.get())));
        }
        return Optional.of("%s (%s: %s)".formatted(number(ratio), describe(range.get()), met ? "met" : "**missed**"));
    }

    private Optional<Measurement> first(Workload workload, Contestant contestant)
    {
        return results.cold(workload, contestant).map(ColdStart::first);
    }

    private Optional<Measurement> third(Workload workload, Contestant contestant)
    {
        return results.cold(workload, contestant).map(ColdStart::third);
    }

    private static Optional<String> times(Optional<Measurement> measurement)
    {
        return measurement.map(figures -> "%s (%s)".formatted(number(figures.seconds()), number(figures.cpuSeconds())));
    }

    private static Optional<String> seconds(Optional<Measurement> measurement)
    {
        return measurement.map(figures -> number(figures.seconds()));
    }

    private static String describe(Range<Double> range)
    {
        return range.hasLowerBound() ? "≥ " + number(range.lowerEndpoint()) : "≤ " + number(range.upperEndpoint());
    }

    private static String number(double value)
    {
        return BigDecimal.valueOf(value).round(DIGITS).stripTrailingZeros().toPlainString();
    }

    private record Column(String title, Function<Workload, Optional<String>> cell) {}
}
