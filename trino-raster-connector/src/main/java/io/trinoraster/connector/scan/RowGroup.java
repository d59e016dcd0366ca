package io.trinoraster.connector.scan;

import io.trino.parquet.metadata.BlockMetadata;
import io.trino.parquet.metadata.ColumnChunkMetadata;
import org.apache.parquet.hadoop.metadata.ColumnPath;

import java.util.Map;

import static com.google.common.collect.ImmutableMap.toImmutableMap;
import static java.lang.Math.toIntExact;

/**
 * What a Parquet footer says of a row group.
 *
 * @param start the byte that decides to which split it belongs
 */
record RowGroup(long start, long firstRow, int rowCount, Map<ColumnPath, ColumnChunkMetadata> chunks)
{
    static RowGroup of(BlockMetadata block)
    {
        return new RowGroup(
                block.columns().getFirst().getStartingPos(),
                block.fileRowCountOffset(),
                toIntExact(block.rowCount()),
                block.columns().stream().collect(toImmutableMap(ColumnChunkMetadata::getPath, chunk -> chunk, (first, _) -> first)));
    }

    long endRow()
    {
        return firstRow + rowCount;
    }
}
