package io.trinoraster.unity.kernel;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.delta.kernel.data.ColumnVector;
import io.delta.kernel.types.LongType;
import io.delta.kernel.types.StringType;
import io.delta.kernel.types.StructField;
import io.delta.kernel.types.StructType;
import io.trino.spi.block.Block;
import io.trino.spi.block.BlockBuilder;
import io.trino.spi.block.SqlRow;
import io.trino.spi.type.RowType;
import io.trino.spi.type.Type;
import io.trinoraster.unity.parquet.DeltaValues;

import java.util.List;
import java.util.Optional;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.airlift.slice.Slices.utf8Slice;
import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.TypeUtils.readNativeValue;
import static io.trino.spi.type.TypeUtils.writeNativeValue;
import static io.trino.spi.type.VarcharType.VARCHAR;

/**
 * Databricks writes a checkpoint's file statistics as structs and not as JSON, and Kernel reads only the JSON. This restates the one as the other.
 *
 * @param columns those whose statistics are wanted, named physically
 */
record ParsedStatistics(List<StructField> columns)
{
    private static final String FIELD = "stats_parsed";

    StructField field()
    {
        StructType statistics = new StructType().add("numRecords", LongType.LONG);
        if (!columns.isEmpty()) {
            StructType counts = new StructType(columns.stream().map(column -> column.withDataType(LongType.LONG)).collect(toImmutableList()));
            statistics = statistics.add("minValues", new StructType(columns)).add("maxValues", new StructType(columns)).add("nullCount", counts);
        }
        return new StructField("add", new StructType().add(FIELD, statistics), true);
    }

    /**
     * @param parsed the values of {@link #field}
     */
    static ColumnVector fill(ColumnVector json, Type parsedType, Block parsed)
    {
        BlockBuilder filled = VARCHAR.createBlockBuilder(null, json.getSize());
        for (int row = 0; row < json.getSize(); row++) {
            String text = json.isNullAt(row) ? Optional.ofNullable(toJson(parsedType, parsed, row).get(FIELD)).map(JsonNode::toString).orElse(null) : json.getString(row);
            writeNativeValue(VARCHAR, filled, text == null ? null : utf8Slice(text));
        }
        return new BlockVector(StringType.STRING, VARCHAR, filled.build());
    }

    private static JsonNode toJson(Type type, Block block, int position)
    {
        JsonNodeFactory json = JsonNodeFactory.instance;
        if (block.isNull(position)) {
            return json.nullNode();
        }
        if (!(type instanceof RowType struct)) {
            return type.equals(BIGINT) ? json.numberNode(BIGINT.getLong(block, position)) : json.textNode(DeltaValues.format(type, readNativeValue(type, block, position)));
        }
        SqlRow row = struct.getObject(block, position);
        ObjectNode object = json.objectNode();
        for (int index = 0; index < row.getFieldCount(); index++) {
            RowType.Field field = struct.getFields().get(index);
            object.set(field.getName().orElseThrow(), toJson(field.getType(), row.getRawFieldBlock(index), row.getRawIndex()));
        }
        return object;
    }
}
