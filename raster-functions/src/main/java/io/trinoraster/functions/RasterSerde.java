package io.trinoraster.functions;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import io.airlift.slice.OutputStreamSliceOutput;
import io.airlift.slice.Slice;
import io.airlift.slice.SliceInput;
import io.airlift.slice.SliceOutput;
import io.airlift.slice.Slices;
import io.trinoraster.core.crs.Footprints;
import io.trinoraster.core.memory.MemoryBudget;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.BandInfo;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.GeoBounds;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.Packing;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Raster;

import java.io.OutputStream;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;

import static io.trinoraster.functions.CoreCalls.call;
import static io.trinoraster.functions.FieldSerde.readCrs;
import static io.trinoraster.functions.FieldSerde.readGrid;
import static io.trinoraster.functions.FieldSerde.readOptionalNumber;
import static io.trinoraster.functions.FieldSerde.readOptionalText;
import static io.trinoraster.functions.FieldSerde.readPixelType;
import static io.trinoraster.functions.FieldSerde.readText;
import static io.trinoraster.functions.FieldSerde.writeCrs;
import static io.trinoraster.functions.FieldSerde.writeGrid;
import static io.trinoraster.functions.FieldSerde.writeOptionalNumber;
import static io.trinoraster.functions.FieldSerde.writeOptionalText;
import static io.trinoraster.functions.FieldSerde.writePixelType;
import static io.trinoraster.functions.FieldSerde.writeText;

/**
 * The bytes in which a raster leaves a node or goes to a spill file; tables store another form.
 * A raster that is read from them owns its pixels, and decodes none before they are used.
 */
public final class RasterSerde
{
    private RasterSerde() {}

    public static Slice serialize(Raster raster)
    {
        Raster finished = SizedRaster.finish(raster).raster();
        int length = length(finished);
        return call(() -> {
            MemoryBudget.reserveCopies(length);
            Slice bytes = Slices.allocate(length);
            write(bytes.getOutput(), finished);
            return bytes;
        });
    }

    public static Raster deserialize(Slice bytes)
    {
        return read(bytes.getInput());
    }

    static int length(Raster finished)
    {
        SliceOutput counter = new OutputStreamSliceOutput(OutputStream.nullOutputStream());
        write(counter, finished);
        return counter.size();
    }

    /**
     * Takes a raster whose sources {@link SourceSerde} knows, as all in a block are.
     */
    static void write(SliceOutput output, Raster raster)
    {
        GeoBounds bounds = Footprints.bounds(raster);
        output.appendDouble(bounds.minX()).appendDouble(bounds.minY()).appendDouble(bounds.maxX()).appendDouble(bounds.maxY());
        writeCrs(output, raster.crs());
        writeGrid(output, raster.grid());
        writePixelType(output, raster.pixelType());
        output.writeInt(raster.tags().size());
        raster.tags().forEach((key, value) -> {
            writeText(output, key);
            writeText(output, value);
        });
        output.writeInt(raster.bands().size());
        for (Band band : raster.bands()) {
            writeInfo(output, band.info());
            SourceSerde.write(output, band.source());
        }
    }

    static Raster read(SliceInput input)
    {
        GeoBounds bounds = new GeoBounds(input.readDouble(), input.readDouble(), input.readDouble(), input.readDouble());
        Crs crs = readCrs(input);
        Grid grid = readGrid(input);
        PixelType type = readPixelType(input);
        Map<String, String> tags = readTags(input);
        int bandCount = input.readInt();
        ImmutableList.Builder<Band> bands = ImmutableList.builderWithExpectedSize(bandCount);
        for (int index = 0; index < bandCount; index++) {
            bands.add(new Band(readInfo(input), SourceSerde.read(input, type, grid)));
        }
        return new Raster(grid, crs, type, bands.build(), tags, bounds);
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
        Optional<Packing> packing = input.readBoolean() ? Optional.of(new Packing(readPixelType(input), input.readDouble(), input.readDouble())) : Optional.empty();
        return new BandInfo(noData, scale, offset, name, unit, colors.build(), packing);
    }
}
