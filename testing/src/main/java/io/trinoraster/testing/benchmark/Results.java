package io.trinoraster.testing.benchmark;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Table;
import com.google.common.collect.TreeBasedTable;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

import static io.trinoraster.testing.benchmark.Contestant.OURS;
import static io.trinoraster.testing.benchmark.Contestant.OURS_TENTH;
import static io.trinoraster.testing.benchmark.Workload.NDVI;
import static io.trinoraster.testing.benchmark.Workload.REMOTE_TABLE;

/**
 * What has been measured so far.
 */
final class Results
{
    private final Table<Workload, Contestant, Measurement> warm = TreeBasedTable.create();
    private final Table<Workload, Contestant, ColdStart> cold = TreeBasedTable.create();
    private final List<String> failures = new ArrayList<>();

    /**
     * @param startSeconds from the command until the engine said that it was ready
     */
    record ColdStart(double startSeconds, Measurement first, Measurement third) {}

    void add(Workload workload, Contestant contestant, Measurement measurement)
    {
        warm.put(workload, contestant, measurement);
    }

    void add(Workload workload, Contestant contestant, ColdStart start)
    {
        cold.put(workload, contestant, start);
    }

    void addFailure(String name)
    {
        failures.add(name);
    }

    Optional<Measurement> warm(Workload workload, Contestant contestant)
    {
        return Optional.ofNullable(warm.get(workload, contestant));
    }

    Optional<ColdStart> cold(Workload workload, Contestant contestant)
    {
        return Optional.ofNullable(cold.get(workload, contestant));
    }

    Optional<Measurement> yardstick(Workload workload)
    {
        return workload.yardstick().flatMap(yardstick -> warm(yardstick, OURS));
    }

    /**
     * The workloads that failed, and the answers that differ from our warm one.
     */
    List<String> problems()
    {
        ImmutableList.Builder<String> problems = ImmutableList.builder();
        failures.forEach(name -> problems.add(name + " failed"));
        warm.column(OURS).forEach((workload, ours) -> {
            List<Other> others = new ArrayList<>();
            warm.row(workload).forEach((contestant, measurement) -> {
                if (contestant != OURS_TENTH) {
                    others.add(new Other(contestant.label(), measurement));
                }
            });
            cold.row(workload).forEach((contestant, start) -> others.add(new Other("the first run of " + contestant.label(), start.first())));
            if (workload == REMOTE_TABLE) {
                warm(NDVI, OURS).ifPresent(local -> others.add(new Other("the local table", local)));
            }
            others.stream()
                    .filter(other -> !workload.agree(ours.answer(), other.measurement().answer()))
                    .forEach(other -> problems.add("%s: we answer %s, but %s answers %s".formatted(workload.label(), ours.answer(), other.name(), other.measurement().answer())));
        });
        return problems.build();
    }

    String toJson()
    {
        ObjectNode json = JsonNodeFactory.instance.objectNode();
        ObjectNode workloads = json.putObject("workloads");
        warm.rowMap().forEach((workload, row) -> {
            ObjectNode figures = workloads.withObjectProperty(workload.label());
            row.forEach((contestant, measurement) -> {
                figures.put(contestant.label(), measurement.seconds());
                if (measurement.requests() > 0) {
                    figures.put(contestant.label() + "_requests", measurement.requests()).put(contestant.label() + "_bytes", measurement.bytes());
                }
            });
            yardstick(workload).ifPresent(yardstick -> figures.put("yardstick", yardstick.seconds()));
        });
        cold.rowMap().forEach((workload, row) -> row.forEach((contestant, start) -> workloads.withObjectProperty(workload.label())
                .put(contestant.label() + "_start", start.startSeconds())
                .put(contestant.label() + "_first", start.first().seconds())
                .put(contestant.label() + "_third", start.third().seconds())));
        problems().forEach(json.putArray("problems")::add);
        return json.toPrettyString();
    }

    private record Other(String name, Measurement measurement) {}
}
