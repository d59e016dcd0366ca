package io.trinoraster.functions;

import io.airlift.slice.SliceInput;
import io.airlift.slice.SliceOutput;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.warp.Resampling;
import io.trinoraster.core.warp.WarpTarget;
import io.trinoraster.core.warp.WarpedPixels;

import static io.trinoraster.functions.FieldSerde.readCrs;
import static io.trinoraster.functions.FieldSerde.readGrid;
import static io.trinoraster.functions.FieldSerde.readOptionalNumber;
import static io.trinoraster.functions.FieldSerde.readWindow;
import static io.trinoraster.functions.FieldSerde.writeCrs;
import static io.trinoraster.functions.FieldSerde.writeGrid;
import static io.trinoraster.functions.FieldSerde.writeOptionalNumber;
import static io.trinoraster.functions.FieldSerde.writeWindow;

/**
 * The bytes of a band that is yet to be warped.
 */
final class WarpSerde
{
    private static final Resampling[] RESAMPLINGS = Resampling.values();

    private WarpSerde() {}

    static void write(SliceOutput output, WarpedPixels pixels)
    {
        writeGrid(output, pixels.sourceGrid());
        SourceSerde.write(output, pixels.source());
        writeOptionalNumber(output, pixels.noData());
        writeCrs(output, pixels.sourceCrs());
        writeGrid(output, pixels.target().grid());
        writeCrs(output, pixels.target().crs());
        output.writeByte(pixels.target().resampling().ordinal());
        writeOptionalNumber(output, pixels.target().westEdge());
        writeWindow(output, pixels.window());
    }

    static WarpedPixels read(SliceInput input, PixelType type)
    {
        Grid sourceGrid = readGrid(input);
        return new WarpedPixels(
                SourceSerde.read(input, type, sourceGrid),
                readOptionalNumber(input),
                type,
                sourceGrid,
                readCrs(input),
                new WarpTarget(readGrid(input), readCrs(input), RESAMPLINGS[input.readByte()], readOptionalNumber(input)),
                readWindow(input));
    }
}
