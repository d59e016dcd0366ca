package io.trinoraster.connector.scan;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import io.trino.parquet.metadata.ColumnChunkMetadata;
import io.trino.parquet.metadata.FileMetadata;
import io.trino.parquet.metadata.ParquetMetadata;
import io.trino.plugin.iceberg.IcebergColumnHandle;
import org.apache.parquet.hadoop.metadata.ColumnPath;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;

import java.io.IOException;
import java.util.List;
import java.util.Optional;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static com.google.common.primitives.Ints.saturatedCast;

/**
 * The parsed footer of a Parquet file.
 */
record Footer(FileMetadata metadata, List<RowGroup> rowGroups)
{
    // With its statistics, and its share of the schema
    private static final long CHUNK_BYTES = 600;

    static Footer of(ParquetMetadata parsed)
            throws IOException
    {
        return new Footer(parsed.getFileMetaData(), ImmutableList.copyOf(Lists.transform(parsed.getBlocks(), RowGroup::of)));
    }

    /**
     * With only the row groups of a split.
     */
    Footer within(long start, long length)
    {
        return new Footer(metadata, rowGroups.stream().filter(group -> start <= group.start() && group.start() < start + length).collect(toImmutableList()));
    }

    int sizeInBytes()
    {
        return saturatedCast(CHUNK_BYTES * (rowGroups.size() + 1) * metadata.getSchema().getPaths().size());
    }

    /**
     * Whether the statistics show that nothing but NULL is stored for the field.
     */
    boolean isEmpty(IcebergColumnHandle field)
    {
        List<ColumnPath> leaves = leaves(field);
        return rowGroups.stream().allMatch(group -> leaves.stream().map(group.chunks()::get).allMatch(Footer::holdsOnlyNull));
    }

    private static boolean holdsOnlyNull(ColumnChunkMetadata chunk)
    {
        return chunk.getStatistics().isNumNullsSet() && chunk.getStatistics().getNumNulls() == chunk.getValueCount();
    }

    /**
     * Parquet's columns of the field, of which there are none if the file lacks it.
     */
    List<ColumnPath> leaves(IcebergColumnHandle field)
    {
        return schemaOf(field).stream().flatMap(schema -> schema.getPaths().stream()).map(ColumnPath::get).collect(toImmutableList());
    }

    /**
     * The file's schema, cut down to one field and the structs around it. Fields are found by id, since they may have been renamed.
     */
    Optional<MessageType> schemaOf(IcebergColumnHandle field)
    {
        List<Integer> ids = ImmutableList.<Integer>builder().add(field.getBaseColumnIdentity().getId()).addAll(field.getPath()).build();
        return child(metadata.getSchema(), ids).map(type -> new MessageType(metadata.getSchema().getName(), type));
    }

    private static Optional<Type> child(GroupType group, List<Integer> ids)
    {
        Optional<Type> found = group.getFields().stream().filter(type -> type.getId() != null && type.getId().intValue() == ids.getFirst()).findFirst();
        if (ids.size() == 1) {
            return found;
        }
        return found.map(Type::asGroupType).flatMap(struct -> child(struct, ids.subList(1, ids.size())).map(struct::withNewFields));
    }
}
