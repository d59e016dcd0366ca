package io.trinoraster.unity.parquet;

import com.google.common.collect.ImmutableList;
import io.airlift.slice.Slice;
import io.trino.parquet.Field;
import io.trino.spi.block.Block;
import io.trino.spi.block.SqlRow;
import io.trino.spi.block.VariantBlockBuilder;
import io.trino.spi.type.ArrayType;
import io.trino.spi.type.RowType;
import io.trino.spi.variant.Metadata;
import io.trino.spi.variant.Variant;
import org.apache.parquet.io.ColumnIO;
import org.apache.parquet.io.GroupColumnIO;
import org.apache.parquet.io.PrimitiveColumnIO;
import org.apache.parquet.schema.LogicalTypeAnnotation.ListLogicalTypeAnnotation;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static com.google.common.collect.ImmutableMap.toImmutableMap;
import static io.airlift.slice.Slices.utf8Slice;
import static io.trino.spi.type.VarbinaryType.VARBINARY;
import static java.util.Objects.requireNonNullElse;

/**
 * A Parquet group that holds a variant, or a part of a shredded one: as encoded bytes in {@code value}, as ordinary columns in {@code typed_value}, or in both.
 * It is read as a struct, since Trino's own reader of variants knows no shredding and misplaces NULLs.
 */
record VariantPart(Field field, Reader reader)
{
    interface Reader
    {
        /**
         * Null for a field that its object does not have.
         */
        Variant read(Block block, int position, Metadata names);
    }

    static FileField resolve(GroupColumnIO column)
    {
        VariantPart whole = group(column);
        int metadata = column.getType().asGroupType().getFieldIndex("metadata");
        return new FileField(whole.field, Optional.of((from, position, to) -> {
            SqlRow row = ((RowType) whole.field.getType()).getObject(from, position);
            Metadata names = Metadata.from(VARBINARY.getSlice(row.getRawFieldBlock(metadata), row.getRawIndex()));
            ((VariantBlockBuilder) to).writeEntry(whole.readOrNull(from, position, names));
        }));
    }

    private Variant read(Block block, int position, Metadata names)
    {
        return block.isNull(position) ? null : reader.read(block, position, names);
    }

    private Variant readOrNull(Block block, int position, Metadata names)
    {
        return requireNonNullElse(read(block, position, names), Variant.NULL_VALUE);
    }

    private static VariantPart group(GroupColumnIO column)
    {
        List<VariantPart> parts = children(column, child -> child.getName().equals(ShreddedKeys.TYPED_VALUE) ? typed(child) : encoded(child));
        List<Integer> values = IntStream.range(0, parts.size()).filter(index -> !column.getChild(index).getName().equals("metadata")).boxed().collect(toImmutableList());
        Field field = struct(column, parts);
        return new VariantPart(field, (block, position, names) -> {
            SqlRow row = ((RowType) field.getType()).getObject(block, position);
            Variant whole = null;
            for (int index : values) {
                Variant part = parts.get(index).read(row.getRawFieldBlock(index), row.getRawIndex(), names);
                if (part != null) {
                    whole = whole == null ? part : merge(whole, part);
                }
            }
            return whole;
        });
    }

    // Only an object may lie in both columns
    private static Variant merge(Variant first, Variant second)
    {
        return Variant.ofObject(Stream.of(first, second)
                .flatMap(object -> object.objectFields().map(field -> Map.entry(object.metadata().get(field.fieldId()), field.value())))
                .collect(toImmutableMap(Map.Entry::getKey, Map.Entry::getValue)));
    }

    private static VariantPart encoded(ColumnIO column)
    {
        return new VariantPart(FileField.leaf(VARBINARY, (PrimitiveColumnIO) column), (block, position, names) -> Variant.from(names, VARBINARY.getSlice(block, position)));
    }

    private static VariantPart typed(ColumnIO column)
    {
        if (column instanceof GroupColumnIO group) {
            return column.getType().getLogicalTypeAnnotation() instanceof ListLogicalTypeAnnotation ? array(group) : object(group);
        }
        VariantScalar scalar = VariantScalar.of(column.getType().asPrimitiveType());
        return new VariantPart(FileField.leaf(scalar.type(), (PrimitiveColumnIO) column), (block, position, _) -> scalar.read(block, position));
    }

    private static VariantPart array(GroupColumnIO column)
    {
        VariantPart element = group((GroupColumnIO) ((GroupColumnIO) column.getChild(0)).getChild(0));
        ArrayType type = new ArrayType(element.field.getType());
        return new VariantPart(FileField.groupField(type, column, ImmutableList.of(Optional.of(element.field))), (block, position, names) -> {
            Block elements = type.getObject(block, position);
            return Variant.ofArray(IntStream.range(0, elements.getPositionCount()).mapToObj(index -> element.readOrNull(elements, index, names)).collect(toImmutableList()));
        });
    }

    private static VariantPart object(GroupColumnIO column)
    {
        List<VariantPart> parts = children(column, child -> group((GroupColumnIO) child));
        List<Slice> keys = children(column, child -> utf8Slice(ShreddedKeys.unescape(child.getName())));
        Field field = struct(column, parts);
        return new VariantPart(field, (block, position, names) -> {
            SqlRow row = ((RowType) field.getType()).getObject(block, position);
            Map<Slice, Variant> fields = new HashMap<>();
            for (int index = 0; index < parts.size(); index++) {
                Variant value = parts.get(index).read(row.getRawFieldBlock(index), row.getRawIndex(), names);
                if (value != null) {
                    fields.put(keys.get(index), value);
                }
            }
            return Variant.ofObject(fields);
        });
    }

    private static Field struct(GroupColumnIO column, List<VariantPart> parts)
    {
        return FileField.groupField(
                RowType.anonymous(parts.stream().map(part -> part.field.getType()).collect(toImmutableList())),
                column,
                parts.stream().map(part -> Optional.of(part.field)).collect(toImmutableList()));
    }

    private static <T> List<T> children(GroupColumnIO column, Function<ColumnIO, T> mapper)
    {
        return IntStream.range(0, column.getChildrenCount()).mapToObj(column::getChild).map(mapper).collect(toImmutableList());
    }
}
