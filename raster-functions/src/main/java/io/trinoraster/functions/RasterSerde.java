package io.trinoraster.functions;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import io.airlift.slice.DynamicSliceOutput;
import io.airlift.slice.Slice;
import io.airlift.slice.SliceInput;
import io.airlift.slice.SliceOutput;
import io.airlift.slice.Slices;
import io.trino.spi.block.Block;
import io.trino.spi.block.VariableWidthBlock;
import io.trinoraster.core.codec.BandCodec;
import io.trinoraster.core.codec.EncodedPixels;
import io.trinoraster.core.codec.PlainPixels;
import io.trinoraster.core.crs.Footprints;
import io.trinoraster.core.memory.Limits;
import io.trinoraster.core.memory.MemoryBudget;
import io.trinoraster.core.model.AbsentPixels;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.BandInfo;
import io.trinoraster.core.model.ConstantPixels;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.GeoBounds;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.Packing;
import io.trinoraster.core.model.PixelSource;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.model.Window;
import io.trinoraster.core.outdb.FileReference;
import io.trinoraster.core.outdb.FileReference.CatalogValues;
import io.trinoraster.core.outdb.FileReference.CubeStep;
import io.trinoraster.core.outdb.OutDbPixels;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;

import static io.airlift.slice.Slices.utf8Slice;
import static io.trino.spi.block.Bitmap.set;
import static io.trino.spi.block.Bitmap.wordsForBits;
import static io.trinoraster.functions.CoreCalls.call;
import static java.lang.Math.addExact;
import static java.lang.Math.toIntExact;

/**
 * The form in which a raster travels between operators and nodes; tables store another.
 * Pixels go as they are, compressed or not, and reading them back copies and decodes nothing.
 */
public final class RasterSerde
{
    private static final int HEADER_BYTES = 128;
    private static final int BAND_BYTES = 16;
    private static final PixelType[] PIXEL_TYPES = PixelType.values();
    private static final SourceKind[] SOURCE_KINDS = SourceKind.values();

    private enum SourceKind
    {
        ABSENT, CONSTANT, ENCODED, PLAIN, OUT_DB
    }

    private RasterSerde() {}

    public static Slice serialize(Raster raster)
    {
        return call(() -> {
            Layout layout = layOut(raster);
            // The result, and the block that takes it
            MemoryBudget.reserveCopies(2L * layout.length());
            ByteBuffer bytes = ByteBuffer.allocate(layout.length());
            layout.writeTo(bytes);
            return Slices.wrappedBuffer(bytes.array());
        });
    }

    /**
     * Sizes the block before filling it, so that pixels are copied once. An element may be null.
     */
    public static Block toBlock(Raster[] rasters)
    {
        return call(() -> {
            List<Layout> layouts = new ArrayList<>(rasters.length);
            long[] valid = new long[wordsForBits(rasters.length)];
            int[] offsets = new int[rasters.length + 1];
            for (int position = 0; position < rasters.length; position++) {
                offsets[position + 1] = offsets[position];
                if (rasters[position] != null) {
                    layouts.add(layOut(rasters[position]));
                    set(valid, 0, position);
                    offsets[position + 1] = addExact(offsets[position], layouts.getLast().length());
                }
            }
            MemoryBudget.reserveCopies(offsets[rasters.length]);
            ByteBuffer bytes = ByteBuffer.allocate(offsets[rasters.length]);
            layouts.forEach(layout -> layout.writeTo(bytes));
            return new VariableWidthBlock(rasters.length, Slices.wrappedBuffer(bytes.array()), offsets, Optional.of(valid));
        });
    }

    private static Layout layOut(Raster raster)
    {
        SliceOutput header = new DynamicSliceOutput(HEADER_BYTES + BAND_BYTES * raster.bands().size());
        writeHeader(header, raster);
        PixelSource[] sources = new PixelSource[raster.bands().size()];
        long pixelBytes = 0;
        for (int index = 0; index < sources.length; index++) {
            Band band = raster.bands().get(index);
            writeInfo(header, band.info());
            sources[index] = switch (band.source()) {
                case AbsentPixels _, ConstantPixels _, OutDbPixels _, EncodedPixels _, PlainPixels _ -> band.source();
                // Packing 16-bit imagery costs less than the copies and transfers that it spares, and a table needs it anyway
                default -> band.info().packing().map(Packing::type).orElse(raster.pixelType()).bytes() == Short.BYTES ? BandCodec.encode(raster, band) : Limits.readWhole(raster, band);
            };
            pixelBytes += writeSource(header, sources[index]);
        }
        // Masks and headers come on top of the samples, whose size each function has checked
        Limits.checkValueSize("The raster", pixelBytes / 2.0);
        return new Layout(header.slice(), sources, toIntExact(header.size() + pixelBytes));
    }

    private record Layout(Slice header, PixelSource[] sources, int length)
    {
        void writeTo(ByteBuffer target)
        {
            target.put(header.byteArray(), header.byteArrayOffset(), header.length());
            // Last band first, so that a reader finds each band's bytes by counting back from the end
            for (int index = sources.length - 1; index >= 0; index--) {
                switch (sources[index]) {
                    case EncodedPixels encoded -> target.put(encoded.bytes());
                    case PlainPixels plain -> target.put(plain.bytes());
                    case Pixels decoded -> PlainPixels.write(decoded, target);
                    default -> {}
                }
            }
        }
    }

    public static Raster deserialize(Slice slice)
    {
        SliceInput input = slice.getInput();
        GeoBounds bounds = new GeoBounds(input.readDouble(), input.readDouble(), input.readDouble(), input.readDouble());
        Crs crs = new Crs(input.readInt(), readOptionalText(input));
        Grid grid = readGrid(input);
        PixelType type = PIXEL_TYPES[input.readByte()];
        Map<String, String> tags = readTags(input);
        int bandCount = input.readInt();
        ImmutableList.Builder<Band> bands = ImmutableList.builderWithExpectedSize(bandCount);
        int end = slice.length();
        for (int index = 0; index < bandCount; index++) {
            BandInfo info = readInfo(input);
            SourceKind kind = SOURCE_KINDS[input.readByte()];
            bands.add(new Band(info, switch (kind) {
                case ABSENT -> AbsentPixels.ABSENT;
                case CONSTANT -> new ConstantPixels(type, input.readDouble());
                case OUT_DB -> new OutDbPixels(readReference(input), type);
                case ENCODED, PLAIN -> {
                    int length = input.readInt();
                    end -= length;
                    if (kind == SourceKind.ENCODED) {
                        yield new EncodedPixels(type, grid.width(), grid.height(), slice.byteArray(), slice.byteArrayOffset() + end, length);
                    }
                    yield new PlainPixels(type, grid.width(), grid.height(), slice.byteArray(), slice.byteArrayOffset() + end, length);
                }
            }));
        }
        return new Raster(grid, crs, type, bands.build(), tags, bounds);
    }

    private static void writeHeader(SliceOutput output, Raster raster)
    {
        GeoBounds bounds = Footprints.bounds(raster);
        output.appendDouble(bounds.minX()).appendDouble(bounds.minY()).appendDouble(bounds.maxX()).appendDouble(bounds.maxY());
        output.writeInt(raster.crs().srid());
        writeOptionalText(output, raster.crs().text());
        writeGrid(output, raster.grid());
        output.writeByte(raster.pixelType().ordinal());
        output.writeInt(raster.tags().size());
        raster.tags().forEach((key, value) -> {
            writeText(output, key);
            writeText(output, value);
        });
        output.writeInt(raster.bands().size());
    }

    private static Map<String, String> readTags(SliceInput input)
    {
        int count = input.readInt();
        if (count == 0) {
            return ImmutableMap.of();
        }
        ImmutableMap.Builder<String, String> tags = ImmutableMap.builderWithExpectedSize(count);
        for (int i = 0; i < count; i++) {
            tags.put(readText(input), readText(input));
        }
        return tags.buildOrThrow();
    }

    /**
     * Describes the source, and returns the number of its bytes that follow the header.
     */
    private static int writeSource(SliceOutput output, PixelSource source)
    {
        switch (source) {
            case AbsentPixels _ -> output.writeByte(SourceKind.ABSENT.ordinal());
            case ConstantPixels constant -> output.appendByte(SourceKind.CONSTANT.ordinal()).appendDouble(constant.value());
            case OutDbPixels outDb -> writeReference(output.appendByte(SourceKind.OUT_DB.ordinal()), outDb.reference());
            case EncodedPixels encoded -> {
                return writeLength(output, SourceKind.ENCODED, encoded.length());
            }
            case PlainPixels plain -> {
                return writeLength(output, SourceKind.PLAIN, plain.length());
            }
            default -> {
                return writeLength(output, SourceKind.PLAIN, PlainPixels.length((Pixels) source));
            }
        }
        return 0;
    }

    private static int writeLength(SliceOutput output, SourceKind kind, int length)
    {
        output.appendByte(kind.ordinal()).appendInt(length);
        return length;
    }

    private static void writeInfo(SliceOutput output, BandInfo info)
    {
        boolean plain = info.equals(BandInfo.PLAIN);
        output.writeBoolean(plain);
        if (plain) {
            return;
        }
        writeOptionalNumber(output, info.noData());
        output.appendDouble(info.scale()).appendDouble(info.offset());
        writeOptionalText(output, info.name());
        writeOptionalText(output, info.unit());
        output.writeInt(info.colorTable().size());
        info.colorTable().forEach(output::writeInt);
        output.writeBoolean(info.packing().isPresent());
        info.packing().ifPresent(packing -> output.appendByte(packing.type().ordinal()).appendDouble(packing.scale()).appendDouble(packing.offset()));
    }

    private static BandInfo readInfo(SliceInput input)
    {
        if (input.readBoolean()) {
            return BandInfo.PLAIN;
        }
        OptionalDouble noData = readOptionalNumber(input);
        double scale = input.readDouble();
        double offset = input.readDouble();
        Optional<String> name = readOptionalText(input);
        Optional<String> unit = readOptionalText(input);
        int colorCount = input.readInt();
        ImmutableList.Builder<Integer> colors = ImmutableList.builderWithExpectedSize(colorCount);
        for (int i = 0; i < colorCount; i++) {
            colors.add(input.readInt());
        }
        Optional<Packing> packing = input.readBoolean() ? Optional.of(new Packing(PIXEL_TYPES[input.readByte()], input.readDouble(), input.readDouble())) : Optional.empty();
        return new BandInfo(noData, scale, offset, name, unit, colors.build(), packing);
    }

    private static void writeReference(SliceOutput output, FileReference reference)
    {
        Window window = reference.window();
        writeText(output, reference.uri());
        output.appendInt(reference.overview()).appendInt(window.x()).appendInt(window.y()).appendInt(window.width()).appendInt(window.height()).appendInt(reference.band());
        output.writeBoolean(reference.rescaled());
        writeGrid(output, reference.fileGrid());
        output.writeInt(reference.fileCrs().srid());
        writeOptionalText(output, reference.fileCrs().text());
        output.writeBoolean(reference.sidecars());
        writeOptionalText(output, reference.cubeStep().map(CubeStep::variable));
        reference.cubeStep().ifPresent(step -> output.writeLong(step.step()));
        writeOptionalNumber(output, reference.catalogValues().noData());
        writeOptionalNumber(output, reference.catalogValues().scale());
        writeOptionalNumber(output, reference.catalogValues().offset());
    }

    private static FileReference readReference(SliceInput input)
    {
        return new FileReference(
                readText(input),
                input.readInt(),
                new Window(input.readInt(), input.readInt(), input.readInt(), input.readInt()),
                input.readInt(),
                input.readBoolean(),
                readGrid(input),
                new Crs(input.readInt(), readOptionalText(input)),
                input.readBoolean(),
                readOptionalText(input).map(variable -> new CubeStep(variable, input.readLong())),
                new CatalogValues(readOptionalNumber(input), readOptionalNumber(input), readOptionalNumber(input)));
    }

    private static void writeOptionalNumber(SliceOutput output, OptionalDouble number)
    {
        output.writeBoolean(number.isPresent());
        number.ifPresent(output::writeDouble);
    }

    private static OptionalDouble readOptionalNumber(SliceInput input)
    {
        return input.readBoolean() ? OptionalDouble.of(input.readDouble()) : OptionalDouble.empty();
    }

    private static void writeGrid(SliceOutput output, Grid grid)
    {
        output.appendInt(grid.width()).appendInt(grid.height())
                .appendDouble(grid.upperLeftX()).appendDouble(grid.upperLeftY())
                .appendDouble(grid.scaleX()).appendDouble(grid.scaleY())
                .appendDouble(grid.skewX()).appendDouble(grid.skewY());
    }

    private static Grid readGrid(SliceInput input)
    {
        return new Grid(input.readInt(), input.readInt(), input.readDouble(), input.readDouble(), input.readDouble(), input.readDouble(), input.readDouble(), input.readDouble());
    }

    private static void writeOptionalText(SliceOutput output, Optional<String> text)
    {
        output.writeBoolean(text.isPresent());
        text.ifPresent(present -> writeText(output, present));
    }

    private static Optional<String> readOptionalText(SliceInput input)
    {
        return input.readBoolean() ? Optional.of(readText(input)) : Optional.empty();
    }

    private static void writeText(SliceOutput output, String text)
    {
        Slice bytes = utf8Slice(text);
        output.appendInt(bytes.length()).appendBytes(bytes);
    }

    private static String readText(SliceInput input)
    {
        return input.readSlice(input.readInt()).toStringUtf8();
    }
}
