package io.trinoraster.unity.delta;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.google.common.base.Strings;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import io.delta.kernel.data.Row;
import io.delta.kernel.defaults.internal.json.JsonUtils;
import io.delta.kernel.internal.InternalScanFileUtils;
import io.delta.kernel.internal.actions.AddFile;
import io.delta.kernel.internal.actions.DeletionVectorDescriptor;
import io.delta.kernel.internal.util.VectorUtils;
import io.trinoraster.unity.catalog.StorageScope;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.LongStream;

import static com.google.common.collect.ImmutableList.toImmutableList;

/**
 * A live file of a Delta table, and what the log says of its rows.
 *
 * @param partitionValues by physical column name; a null value is absent
 */
record DataFile(String path, long size, Map<String, String> partitionValues, Optional<DeletionVectorDescriptor> deletionVector, Optional<String> statistics)
{
    private static final ObjectReader STATISTICS = JsonMapper.builder().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS).build().reader();

    static DataFile fromScanRow(Row row, Maps.EntryTransformer<String, String, String> partitionText)
    {
        AddFile add = new AddFile(row.getStruct(InternalScanFileUtils.ADD_FILE_ORDINAL));
        Map<String, String> partitionValues = VectorUtils.toJavaMap(add.getPartitionValues());
        return new DataFile(
                InternalScanFileUtils.getAddFileStatus(row).getPath(),
                add.getSize(),
                // Delta has no empty partition value: it stands for null
                ImmutableMap.copyOf(Maps.transformEntries(Maps.filterValues(partitionValues, value -> !Strings.isNullOrEmpty(value)), partitionText)),
                add.getDeletionVector(),
                add.getStatsJson());
    }

    JsonNode parseStatistics()
    {
        try {
            return STATISTICS.readTree(statistics.orElse("{}"));
        }
        catch (JsonProcessingException _) {
            // Statistics are optional, and some writers put a bare NaN in them
            return MissingNode.getInstance();
        }
    }

    List<DeltaSplit> splits(StorageScope scope, long maxSize)
    {
        Optional<String> descriptor = deletionVector.map(vector -> JsonUtils.rowToJson(vector.toRow()));
        return LongStream.iterate(0, start -> start < size, start -> start + maxSize)
                .mapToObj(start -> new DeltaSplit(scope, path, size, start, Math.min(maxSize, size - start), partitionValues, descriptor))
                .collect(toImmutableList());
    }
}
