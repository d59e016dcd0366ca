package io.trinoraster.functions;

import io.airlift.slice.Slice;
import io.airlift.slice.SliceInput;
import io.airlift.slice.SliceOutput;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Window;

import java.util.Optional;
import java.util.OptionalDouble;

import static io.airlift.slice.Slices.utf8Slice;

/**
 * The small values of which {@link RasterSerde} and {@link SourceSerde} make their forms.
 */
final class FieldSerde
{
    private static final PixelType[] PIXEL_TYPES = PixelType.values();

    private FieldSerde() {}

    static void writePixelType(SliceOutput output, PixelType type)
    {
        output.writeByte(type.ordinal());
    }

    static PixelType readPixelType(SliceInput input)
    {
        return PIXEL_TYPES[input.readByte()];
    }

    static void writeCrs(SliceOutput output, Crs crs)
    {
        output.writeInt(crs.srid());
        writeOptionalText(output, crs.text());
    }

    static Crs readCrs(SliceInput input)
    {
        return new Crs(input.readInt(), readOptionalText(input));
    }

    static void writeWindow(SliceOutput output, Window window)
    {
        output.appendInt(window.x()).appendInt(window.y()).appendInt(window.width()).appendInt(window.height());
    }

    static Window readWindow(SliceInput input)
    {
        return new Window(input.readInt(), input.readInt(), input.readInt(), input.readInt());
    }

    static void writeGrid(SliceOutput output, Grid grid)
    {
        output.appendInt(grid.width()).appendInt(grid.height())
                .appendDouble(grid.upperLeftX()).appendDouble(grid.upperLeftY())
                .appendDouble(grid.scaleX()).appendDouble(grid.scaleY())
                .appendDouble(grid.skewX()).appendDouble(grid.skewY());
    }

    static Grid readGrid(SliceInput input)
    {
        return new Grid(input.readInt(), input.readInt(), input.readDouble(), input.readDouble(), input.readDouble(), input.readDouble(), input.readDouble(), input.readDouble());
    }

    static void writeOptionalNumber(SliceOutput output, OptionalDouble number)
    {
        output.writeBoolean(number.isPresent());
        number.ifPresent(output::writeDouble);
    }

    static OptionalDouble readOptionalNumber(SliceInput input)
    {
        return input.readBoolean() ? OptionalDouble.of(input.readDouble()) : OptionalDouble.empty();
    }

    static void writeOptionalText(SliceOutput output, Optional<String> text)
    {
        output.writeBoolean(text.isPresent());
        text.ifPresent(present -> writeText(output, present));
    }

    static Optional<String> readOptionalText(SliceInput input)
    {
        return input.readBoolean() ? Optional.of(readText(input)) : Optional.empty();
    }

    static void writeText(SliceOutput output, String text)
    {
        Slice bytes = utf8Slice(text);
        output.appendInt(bytes.length()).appendBytes(bytes);
    }

    static String readText(SliceInput input)
    {
        return input.readSlice(input.readInt()).toStringUtf8();
    }
}
