package io.trinoraster.unity.delta;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.ImmutableSet;
import io.delta.kernel.internal.actions.DeletionVectorDescriptor;
import io.delta.kernel.utils.CloseableIterator;
import io.trino.spi.predicate.TupleDomain;
import io.trino.spi.statistics.ColumnStatistics;
import io.trino.spi.statistics.DoubleRange;
import io.trino.spi.statistics.Estimate;
import io.trino.spi.statistics.StatsUtil;
import io.trino.spi.statistics.TableStatistics;
import io.trino.spi.type.Type;
import io.trinoraster.unity.parquet.DeltaValues;

import java.io.IOException;
import java.time.DateTimeException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.BooleanType.BOOLEAN;
import static io.trino.spi.type.DateType.DATE;
import static io.trino.spi.type.IntegerType.INTEGER;
import static io.trino.spi.type.SmallintType.SMALLINT;
import static io.trino.spi.type.TinyintType.TINYINT;

/**
 * Sums up what the log says of each file, for the optimizer. A figure that one file lacks is unknown, which NaN stands for.
 */
final class DeltaStatistics
{
    private DeltaStatistics() {}

    static TableStatistics of(DeltaSnapshot snapshot, TupleDomain<DeltaColumn> predicate)
            throws IOException
    {
        FileFilter filter = new FileFilter(predicate);
        List<Summary> columns = snapshot.columns().stream()
                .filter(column -> column.hasStatistics() || (column.role() == DeltaColumn.Role.PARTITION && DeltaValues.hasText(column.type())))
                .map(Summary::new)
                .collect(toImmutableList());
        double liveRows = 0;
        double storedRows = 0;
        try (CloseableIterator<DataFile> files = snapshot.files(snapshot.columns())) {
            while (files.hasNext()) {
                DataFile file = files.next();
                if (!filter.mayMatch(file)) {
                    continue;
                }
                JsonNode statistics = file.parseStatistics();
                double rows = statistics.path("numRecords").asDouble(Double.NaN);
                if (!(rows >= 0)) {
                    return TableStatistics.empty();
                }
                storedRows += rows;
                liveRows += rows - file.deletionVector().map(DeletionVectorDescriptor::getCardinality).orElse(0L);
                columns.forEach(column -> column.add(file, statistics, rows));
            }
        }
        TableStatistics.Builder table = TableStatistics.builder().setRowCount(Estimate.of(Math.max(0, liveRows)));
        for (Summary column : columns) {
            table.setColumnStatistics(column.column, column.build(Math.max(1, storedRows), Math.max(0, liveRows)));
        }
        return table.build();
    }

    private static final class Summary
    {
        private static final Set<Type> WHOLE_NUMBERS = ImmutableSet.of(TINYINT, SMALLINT, INTEGER, BIGINT, DATE);

        private final DeltaColumn column;
        private final String name;
        private final Set<String> partitions = new HashSet<>();

        private double nulls;
        private double min = Double.POSITIVE_INFINITY;
        private double max = Double.NEGATIVE_INFINITY;

        Summary(DeltaColumn column)
        {
            this.column = column;
            name = column.physicalName();
        }

        void add(DataFile file, JsonNode statistics, double rows)
        {
            if (column.role() == DeltaColumn.Role.PARTITION) {
                String value = file.partitionValues().get(name);
                if (value == null) {
                    nulls += rows;
                }
                else if (partitions.add(value)) {
                    widen(value, value);
                }
                return;
            }
            double fileNulls = statistics.path("nullCount").path(name).asDouble(Double.NaN);
            nulls += fileNulls;
            if (fileNulls != rows && !Double.isNaN(min) && !Double.isNaN(max) && !column.type().equals(BOOLEAN)) {
                widen(statistics.path("minValues").path(name).asText(), statistics.path("maxValues").path(name).asText());
            }
        }

        private void widen(String low, String high)
        {
            min = Math.min(min, number(low));
            max = Math.max(max, number(high));
        }

        private double number(String text)
        {
            try {
                return StatsUtil.toStatsRepresentation(column.type(), DeltaValues.parse(column.type(), text)).orElse(Double.NaN);
            }
            catch (IllegalArgumentException | ArithmeticException | DateTimeException _) {
                return Double.NaN;
            }
        }

        ColumnStatistics build(double storedRows, double liveRows)
        {
            ColumnStatistics.Builder statistics = ColumnStatistics.builder();
            boolean knowsNulls = nulls >= 0 && nulls <= storedRows;
            if (knowsNulls) {
                statistics.setNullsFraction(Estimate.of(nulls / storedRows));
            }
            boolean knowsRange = Double.isFinite(min) && Double.isFinite(max) && min <= max;
            if (knowsRange) {
                statistics.setRange(new DoubleRange(min, max));
            }
            if (column.role() == DeltaColumn.Role.PARTITION) {
                statistics.setDistinctValuesCount(Estimate.of(partitions.size()));
            }
            else if (knowsNulls && knowsRange && WHOLE_NUMBERS.contains(column.type())) {
                // The log has no such count. Its upper limit is right for keys, which is what joins use.
                statistics.setDistinctValuesCount(Estimate.of(Math.min(max - min + 1, Math.ceil(liveRows * (storedRows - nulls) / storedRows))));
            }
            return statistics.build();
        }
    }
}
