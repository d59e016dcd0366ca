package io.trinoraster.connector.storage;

import io.trino.plugin.iceberg.aggregation.DataSketchState;
import io.trino.plugin.iceberg.aggregation.IcebergThetaSketchForStats;
import io.trino.spi.block.BlockBuilder;
import io.trino.spi.block.ValueBlock;
import io.trino.spi.expression.FunctionName;
import io.trino.spi.function.AggregationFunction;
import io.trino.spi.function.AggregationState;
import io.trino.spi.function.BlockIndex;
import io.trino.spi.function.BlockPosition;
import io.trino.spi.function.CombineFunction;
import io.trino.spi.function.InputFunction;
import io.trino.spi.function.OutputFunction;
import io.trino.spi.function.SqlType;
import io.trino.spi.function.TypeParameter;
import io.trino.spi.statistics.ColumnStatisticMetadata;
import io.trino.spi.statistics.TableStatisticsMetadata;
import io.trino.spi.type.StandardTypes;
import io.trino.spi.type.Type;

import static com.google.common.collect.ImmutableSet.toImmutableSet;

/**
 * Iceberg's statistics aggregation under a name of our own. Trino's Iceberg plugin registers the original,
 * so we can neither rely on it being there nor register it again.
 */
@AggregationFunction(value = DistinctValuesSketch.NAME, hidden = true)
public final class DistinctValuesSketch
{
    static final String NAME = "$raster_theta_stat";

    private DistinctValuesSketch() {}

    static TableStatisticsMetadata useIn(TableStatisticsMetadata statistics)
    {
        return new TableStatisticsMetadata(
                statistics.getColumnStatistics().stream()
                        .map(column -> new ColumnStatisticMetadata(column.getColumnName(), column.getConnectorAggregationId(), new FunctionName(NAME)))
                        .collect(toImmutableSet()),
                statistics.getTableStatistics(),
                statistics.getGroupingColumns());
    }

    @InputFunction
    @TypeParameter("T")
    public static void input(@TypeParameter("T") Type type, @AggregationState DataSketchState sketch, @BlockPosition @SqlType("T") ValueBlock values, @BlockIndex int position)
    {
        IcebergThetaSketchForStats.input(type, sketch, values, position);
    }

    @CombineFunction
    public static void combine(@AggregationState DataSketchState sketch, @AggregationState DataSketchState other)
    {
        IcebergThetaSketchForStats.combine(sketch, other);
    }

    @OutputFunction(StandardTypes.VARBINARY)
    public static void output(@AggregationState DataSketchState sketch, BlockBuilder result)
    {
        IcebergThetaSketchForStats.output(sketch, result);
    }
}
