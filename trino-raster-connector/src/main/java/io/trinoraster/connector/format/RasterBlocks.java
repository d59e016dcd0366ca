package io.trinoraster.connector.format;

import io.trino.spi.Page;
import io.trino.spi.block.ArrayBlockBuilder;
import io.trino.spi.block.Block;
import io.trino.spi.block.BlockBuilder;
import io.trino.spi.block.MapBlockBuilder;
import io.trino.spi.block.RowBlockBuilder;
import io.trino.spi.block.RunLengthEncodedBlock;
import io.trino.spi.block.SqlMap;
import io.trino.spi.block.SqlRow;
import io.trino.spi.type.ArrayType;
import io.trino.spi.type.MapType;
import io.trino.spi.type.RowType;
import io.trino.spi.type.Type;
import io.trinoraster.core.model.Raster;

import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.trino.spi.type.TypeUtils.writeNativeValue;
import static io.trinoraster.functions.RasterType.RASTER;

/**
 * Converts blocks between stored structs and rasters, at any depth of arrays, maps and rows.
 */
public final class RasterBlocks
{
    private RasterBlocks() {}

    public static UnaryOperator<Block> decoder(Type stored)
    {
        return converter(stored, StoredFormat.exposedType(stored), struct -> {
            StoredRasterReader reader = new StoredRasterReader(struct);
            return (block, position, builder) -> {
                StructValues<StoredField> fields = reader.fields(block, position);
                writeNativeValue(RASTER, builder, StoredRasterReader.isNull(fields) ? null : reader.read(fields));
            };
        });
    }

    /**
     * Refuses pages that hold a raster of a newer format version, for writers that copy structs unread.
     */
    public static Consumer<Page> versionCheck(List<Type> stored)
    {
        return pageConverter(stored, type -> converter(type, StoredFormat.exposedType(type), struct -> {
            StoredRasterReader reader = new StoredRasterReader(struct);
            return (block, position, builder) -> {
                StructValues<StoredField> fields = reader.fields(block, position);
                if (!StoredRasterReader.isNull(fields)) {
                    StoredRasterReader.bounds(fields);
                }
                builder.appendNull();
            };
        }))::apply;
    }

    public static UnaryOperator<Page> pageDecoder(List<Type> stored)
    {
        return pageConverter(stored, RasterBlocks::decoder);
    }

    public static UnaryOperator<Page> pageEncoder(List<Type> stored)
    {
        return pageEncoder(stored, writer -> writer::write);
    }

    public static UnaryOperator<Page> pageEncoderWithoutPixels(List<Type> stored)
    {
        return pageEncoder(stored, writer -> writer::writeHeader);
    }

    private static UnaryOperator<Page> pageEncoder(List<Type> stored, Function<StoredRasterWriter, BiConsumer<Raster, BlockBuilder>> method)
    {
        return pageConverter(stored, type -> converter(type, type, struct -> {
            BiConsumer<Raster, BlockBuilder> writer = method.apply(new StoredRasterWriter(struct));
            return (block, position, builder) -> writer.accept(RASTER.getObject(block, position), builder);
        }));
    }

    private static UnaryOperator<Page> pageConverter(List<Type> stored, Function<Type, UnaryOperator<Block>> converterOf)
    {
        List<UnaryOperator<Block>> converters = stored.stream().map(converterOf).collect(toImmutableList());
        return page -> {
            Block[] blocks = new Block[page.getChannelCount()];
            Arrays.setAll(blocks, channel -> channel < converters.size() ? converters.get(channel).apply(page.getBlock(channel)) : page.getBlock(channel));
            return new Page(page.getPositionCount(), blocks);
        };
    }

    private static UnaryOperator<Block> converter(Type stored, Type target, Function<RowType, Copier> rasterCopier)
    {
        if (!StoredFormat.holdsRasters(stored)) {
            return UnaryOperator.identity();
        }
        Copier copier = copier(stored, rasterCopier);
        return block -> {
            Block values = block instanceof RunLengthEncodedBlock repeated ? repeated.getValue() : block;
            BlockBuilder builder = target.createBlockBuilder(null, values.getPositionCount());
            for (int position = 0; position < values.getPositionCount(); position++) {
                copier.copyNullable(values, position, builder);
            }
            return values == block ? builder.build() : RunLengthEncodedBlock.create(builder.build(), block.getPositionCount());
        };
    }

    // The containers' accessors look only at a block's shape, so the stored type serves both directions
    private static Copier copier(Type stored, Function<RowType, Copier> rasterCopier)
    {
        if (StoredFormat.isRaster(stored)) {
            return rasterCopier.apply((RowType) stored);
        }
        if (!StoredFormat.holdsRasters(stored)) {
            return (block, position, builder) -> builder.append(block.getUnderlyingValueBlock(), block.getUnderlyingValuePosition(position));
        }
        List<Copier> parts = ColumnTypes.parts(stored).stream().map(part -> copier(part, rasterCopier)).collect(toImmutableList());
        return switch (stored) {
            case ArrayType type -> (block, position, builder) -> copyArray(type.getObject(block, position), parts.getFirst(), (ArrayBlockBuilder) builder);
            case MapType type -> (block, position, builder) -> copyMap(type.getObject(block, position), parts, (MapBlockBuilder) builder);
            case RowType type -> (block, position, builder) -> copyRow(type.getObject(block, position), parts, (RowBlockBuilder) builder);
            default -> throw new IllegalArgumentException("Unexpected container: " + stored);
        };
    }

    private static void copyArray(Block array, Copier element, ArrayBlockBuilder builder)
    {
        builder.buildEntry(elements -> {
            for (int index = 0; index < array.getPositionCount(); index++) {
                element.copyNullable(array, index, elements);
            }
        });
    }

    private static void copyMap(SqlMap map, List<Copier> keyAndValue, MapBlockBuilder builder)
    {
        builder.buildEntry((keys, values) -> {
            for (int entry = map.getRawOffset(); entry < map.getRawOffset() + map.getSize(); entry++) {
                keyAndValue.getFirst().copyNullable(map.getRawKeyBlock(), entry, keys);
                keyAndValue.getLast().copyNullable(map.getRawValueBlock(), entry, values);
            }
        });
    }

    private static void copyRow(SqlRow row, List<Copier> fields, RowBlockBuilder builder)
    {
        builder.buildEntry(fieldBuilders -> {
            for (int field = 0; field < fields.size(); field++) {
                fields.get(field).copyNullable(row.getRawFieldBlock(field), row.getRawIndex(), fieldBuilders.get(field));
            }
        });
    }

    private interface Copier
    {
        void copy(Block block, int position, BlockBuilder builder);

        default void copyNullable(Block block, int position, BlockBuilder builder)
        {
            if (block.isNull(position)) {
                builder.appendNull();
            }
            else {
                copy(block, position, builder);
            }
        }
    }
}
