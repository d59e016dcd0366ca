package io.trinoraster.testing.benchmark;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Table;
import com.google.common.collect.Tables;

import java.io.PrintStream;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The measurements of all engines, side by side.
 */
final class Report
{
    static final String OURS = "ours";
    static final String SEDONA = "sedona";
    static final String GDAL = "gdal";

    private final Table<Workload, String, Measurement> measurements = Tables.newCustomTable(new EnumMap<>(Workload.class), LinkedHashMap::new);

    void add(Workload workload, String engine, Measurement measurement)
    {
        measurements.put(workload, engine, measurement);
    }

    void print(PrintStream output)
    {
        output.printf("%nWarm medians in seconds, with CPU seconds in brackets%n");
        output.printf("%-8s %18s %18s %18s %12s %8s %10s%n", "workload", OURS, SEDONA, GDAL, "sedona/ours", "target", "gdal/ours");
        measurements.rowMap().forEach((workload, row) -> output.printf(
                "%-8s %18s %18s %18s %12s %8s %10s%n",
                workload.label(),
                times(row.get(OURS)),
                times(row.get(SEDONA)),
                times(row.get(GDAL)),
                ratio(row, SEDONA),
                workload.targetOverSedona(),
                ratio(row, GDAL)));
    }

    List<String> disagreements()
    {
        ImmutableList.Builder<String> disagreements = ImmutableList.builder();
        measurements.rowMap().forEach((workload, row) -> row.forEach((engine, measurement) -> {
            if (!workload.agree(row.get(OURS).answer(), measurement.answer())) {
                disagreements.add("%s: we answer %s, but %s answers %s".formatted(workload.label(), row.get(OURS).answer(), engine, measurement.answer()));
            }
        }));
        return disagreements.build();
    }

    String toJson()
    {
        ObjectNode json = JsonNodeFactory.instance.objectNode();
        ObjectNode workloads = json.putObject("workloads");
        measurements.rowMap().forEach((workload, row) -> {
            ObjectNode seconds = workloads.putObject(workload.label());
            row.forEach((engine, measurement) -> seconds.put(engine, measurement.seconds()));
        });
        return json.toPrettyString();
    }

    private static String times(Measurement measurement)
    {
        return measurement == null ? "-" : "%.3f (%.2f)".formatted(measurement.seconds(), measurement.cpuSeconds());
    }

    private static String ratio(Map<String, Measurement> row, String peer)
    {
        return row.containsKey(peer) ? "%.1f".formatted(row.get(peer).seconds() / row.get(OURS).seconds()) : "-";
    }
}
