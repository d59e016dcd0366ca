package io.trinoraster.functions;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Iterables;
import io.airlift.slice.SliceInput;
import io.airlift.slice.SliceOutput;
import io.trinoraster.core.algebra.ScriptPixels;
import io.trinoraster.core.codec.DeferredPixels;
import io.trinoraster.core.codec.EncodedPixels;
import io.trinoraster.core.codec.PlainPixels;
import io.trinoraster.core.memory.Limits;
import io.trinoraster.core.model.ConstantPixels;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.OnDemandPixels;
import io.trinoraster.core.model.PixelSource;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.model.Window;
import io.trinoraster.core.outdb.FileReference;
import io.trinoraster.core.outdb.FileReference.CatalogValues;
import io.trinoraster.core.outdb.FileReference.CubeStep;
import io.trinoraster.core.outdb.OutDbPixels;
import io.trinoraster.core.warp.WarpedPixels;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.BiConsumer;

import static io.trinoraster.functions.FieldSerde.readCrs;
import static io.trinoraster.functions.FieldSerde.readGrid;
import static io.trinoraster.functions.FieldSerde.readOptionalNumber;
import static io.trinoraster.functions.FieldSerde.readOptionalText;
import static io.trinoraster.functions.FieldSerde.readText;
import static io.trinoraster.functions.FieldSerde.readWindow;
import static io.trinoraster.functions.FieldSerde.writeCrs;
import static io.trinoraster.functions.FieldSerde.writeGrid;
import static io.trinoraster.functions.FieldSerde.writeOptionalNumber;
import static io.trinoraster.functions.FieldSerde.writeOptionalText;
import static io.trinoraster.functions.FieldSerde.writeText;
import static io.trinoraster.functions.FieldSerde.writeWindow;

/**
 * The kinds of pixel source that a block holds as they are, and their bytes. Any other source is computed when it enters a block.
 */
final class SourceSerde
{
    private static final List<Kind<?>> KINDS = ImmutableList.of(
            new Kind<>(EncodedPixels.class, (output, pixels) -> writeBytes(output, pixels.bytes()), SourceSerde::readEncoded),
            // Only the node that scanned can fetch it, so what leaves is the bytes
            new Kind<>(DeferredPixels.class, (output, pixels) -> writeBytes(output, pixels.fetch().bytes()), SourceSerde::readEncoded),
            new Kind<>(PlainPixels.class, (output, pixels) -> writeBytes(output, pixels.bytes()), SourceSerde::readPlain),
            new Kind<>(Pixels.class, SourceSerde::writeDecoded, SourceSerde::readPlain),
            new Kind<>(ScriptPixels.class, SourceSerde::writeScript, (input, type, _) -> readScript(input, type)),
            new Kind<>(OnDemandPixels.class, SourceSerde::writeOnDemand, SourceSerde::readOnDemand),
            new Kind<>(ConstantPixels.class, (output, pixels) -> output.writeDouble(pixels.value()), (input, type, _) -> new ConstantPixels(type, input.readDouble())),
            new Kind<>(WarpedPixels.class, WarpSerde::write, (input, type, _) -> WarpSerde.read(input, type)),
            new Kind<>(OutDbPixels.class, (output, pixels) -> writeReference(output, pixels.reference()), (input, type, _) -> new OutDbPixels(readReference(input), type)));

    private record Kind<T extends PixelSource>(Class<T> sourceClass, BiConsumer<SliceOutput, T> writer, SourceReader reader)
    {
        void write(SliceOutput output, PixelSource source)
        {
            writer.accept(output, sourceClass.cast(source));
        }
    }

    private interface SourceReader
    {
        PixelSource read(SliceInput input, PixelType type, Grid grid);
    }

    private SourceSerde() {}

    static boolean knows(PixelSource source)
    {
        return source instanceof ScriptPixels script ? script.sources().allMatch(SourceSerde::knows) : kindOf(source) >= 0;
    }

    static void write(SliceOutput output, PixelSource source)
    {
        int kind = kindOf(source);
        output.writeByte(kind);
        KINDS.get(kind).write(output, source);
    }

    static PixelSource read(SliceInput input, PixelType type, Grid grid)
    {
        return KINDS.get(input.readByte()).reader().read(input, type, grid);
    }

    private static int kindOf(PixelSource source)
    {
        return Iterables.indexOf(KINDS, kind -> kind.sourceClass().isInstance(source));
    }

    private static void writeScript(SliceOutput output, ScriptPixels pixels)
    {
        writeText(output, pixels.script());
        output.writeInt(pixels.inputs().size());
        pixels.inputs().forEach((name, raster) -> {
            writeText(output, name);
            RasterSerde.write(output, raster);
        });
        writeOptionalNumber(output, pixels.noData());
    }

    private static PixelSource readScript(SliceInput input, PixelType type)
    {
        String script = readText(input);
        ImmutableMap.Builder<String, Raster> inputs = ImmutableMap.builder();
        for (int left = input.readInt(); left > 0; left--) {
            inputs.put(readText(input), RasterSerde.read(input));
        }
        return new ScriptPixels(script, inputs.buildOrThrow(), type, readOptionalNumber(input));
    }

    private static void writeOnDemand(SliceOutput output, OnDemandPixels pixels)
    {
        write(output, pixels.leavesAs().orElseGet(() -> {
            Limits.reserveResult(pixels.width(), pixels.height(), 1, pixels.type());
            return pixels.read(new Window(0, 0, pixels.width(), pixels.height()));
        }));
    }

    private static PixelSource readOnDemand(SliceInput input, PixelType type, Grid grid)
    {
        PixelSource source = read(input, type, grid);
        return source.holdsPixels() ? source : OnDemandPixels.of(source, type, grid.width(), grid.height());
    }

    private static void writeDecoded(SliceOutput output, Pixels pixels)
    {
        ByteBuffer bytes = ByteBuffer.allocate(PlainPixels.length(pixels));
        PlainPixels.write(pixels, bytes);
        writeBytes(output, bytes.flip());
    }

    private static PixelSource readEncoded(SliceInput input, PixelType type, Grid grid)
    {
        byte[] bytes = readBytes(input);
        return new EncodedPixels(type, grid.width(), grid.height(), bytes, 0, bytes.length);
    }

    private static PixelSource readPlain(SliceInput input, PixelType type, Grid grid)
    {
        byte[] bytes = readBytes(input);
        return new PlainPixels(type, grid.width(), grid.height(), bytes, 0, bytes.length);
    }

    private static void writeBytes(SliceOutput output, ByteBuffer bytes)
    {
        output.writeInt(bytes.remaining());
        output.writeBytes(bytes.array(), bytes.arrayOffset() + bytes.position(), bytes.remaining());
    }

    // A copy, since a view would keep a whole page alive for the sake of one band
    private static byte[] readBytes(SliceInput input)
    {
        byte[] bytes = new byte[input.readInt()];
        input.readBytes(bytes);
        return bytes;
    }

    private static void writeReference(SliceOutput output, FileReference reference)
    {
        writeText(output, reference.uri());
        output.writeInt(reference.overview());
        writeWindow(output, reference.window());
        output.writeInt(reference.band());
        output.writeBoolean(reference.rescaled());
        writeGrid(output, reference.fileGrid());
        writeCrs(output, reference.fileCrs());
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
                readWindow(input),
                input.readInt(),
                input.readBoolean(),
                readGrid(input),
                readCrs(input),
                input.readBoolean(),
                readOptionalText(input).map(variable -> new CubeStep(variable, input.readLong())),
                new CatalogValues(readOptionalNumber(input), readOptionalNumber(input), readOptionalNumber(input)));
    }
}
