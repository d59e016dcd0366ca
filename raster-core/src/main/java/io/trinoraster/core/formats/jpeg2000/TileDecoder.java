package io.trinoraster.core.formats.jpeg2000;

import io.trinoraster.core.model.Cancellation;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Pixels;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.trinoraster.core.formats.jpeg2000.Jpeg2000Exception.checkSize;
import static java.lang.Math.floor;
import static java.lang.Math.max;
import static java.lang.Math.min;
import static java.lang.Math.rint;
import static java.util.Comparator.comparingLong;

/**
 * Makes the samples of a part of one tile, from just the code blocks that reach it.
 */
final class TileDecoder
{
    private final List<Codestream.Component> components;
    private final TileIndex index;
    private final FileBuffer file;
    private final BlockDecoder decoder = new BlockDecoder();

    private record Plane(Area area, double[][] rows)
    {
        Plane(Area area)
        {
            this(area, new double[max(0, area.height())][max(0, area.width())]);
        }
    }

    private record Copy(CodeBlock.Piece piece, byte[] target, int offset) {}

    TileDecoder(List<Codestream.Component> components, TileIndex index, FileBuffer file)
    {
        this.components = components;
        this.index = index;
        this.file = file;
    }

    /**
     * @param wanted on the grid of the image after that many halvings
     * @param count 3 for the first three components if they are colours that were mixed, and otherwise 1
     */
    List<Pixels> decode(int first, int count, int reduction, Area wanted, PixelType type)
    {
        checkSize("a tile", (long) wanted.width() * wanted.height() * count * type.bytes());
        List<Plane> planes = IntStream.range(first, first + count)
                .mapToObj(component -> synthesize(component, index.parameters().coding(component).levels() - reduction, wanted))
                .collect(toImmutableList());
        List<Pixels> results = planes.stream().map(_ -> Pixels.allocate(type, wanted.width(), wanted.height())).collect(toImmutableList());
        double[][] rows = new double[count][wanted.width()];
        int[] factors = IntStream.range(first, first + count).map(component -> isOneBitAlpha(component) ? 255 : 1).toArray();
        for (int y = wanted.y(); y < wanted.endY(); y++) {
            for (int member = 0; member < count; member++) {
                Plane plane = planes.get(member);
                System.arraycopy(plane.rows()[y - plane.area().y()], wanted.x() - plane.area().x(), rows[member], 0, wanted.width());
            }
            if (count == 3) {
                unmixColors(rows[0], rows[1], rows[2]);
            }
            for (int member = 0; member < count; member++) {
                toSamples(rows[member], components.get(first + member), factors[member]);
                results.get(member).writeValues((y - wanted.y()) * wanted.width(), wanted.width(), rows[member], 0);
            }
        }
        return results;
    }

    private Plane synthesize(int component, int resolution, Area wanted)
    {
        Coding coding = index.parameters().coding(component);
        Wavelet wavelet = coding.reversible() ? Wavelet.REVERSIBLE : Wavelet.IRREVERSIBLE;
        Area whole = index.area().reduce(coding.levels() - resolution);
        if (resolution == 0 || wanted.isEmpty()) {
            Plane plane = new Plane(wanted);
            List<CodeBlock> blocks = index.blocks(component, resolution).stream().filter(block -> !block.area().intersect(wanted).isEmpty()).collect(toImmutableList());
            decodeBlocks(component, resolution, blocks, block -> place(block, wanted, plane, 0, stepSize(component, resolution, Subband.LL), coding));
            return plane;
        }
        Area area = wanted.grow(wavelet.reach()).intersect(whole);
        Area lowArea = area.of(Subband.LL);
        Plane low = synthesize(component, resolution - 1, lowArea);
        Plane plane = new Plane(area);
        double gain = wavelet.gain(Subband.LL, whole);
        for (int y = lowArea.y(); y < lowArea.endY() && !lowArea.isEmpty(); y++) {
            double[] source = low.rows()[y - low.area().y()];
            double[] target = plane.rows()[2 * y - area.y()];
            for (int x = lowArea.x(); x < lowArea.endX(); x++) {
                target[2 * x - area.x()] = gain * source[x - low.area().x()];
            }
        }
        List<CodeBlock> blocks = index.blocks(component, resolution).stream().filter(block -> !block.area().intersect(area.of(block.subband())).isEmpty()).collect(toImmutableList());
        decodeBlocks(component, resolution, blocks, block -> place(block, area.of(block.subband()), plane, 1, stepSize(component, resolution, block.subband()) * wavelet.gain(block.subband(), whole), coding));
        wavelet.synthesize(plane.rows(), area);
        return plane;
    }

    private double stepSize(int component, int resolution, Subband subband)
    {
        return index.parameters().coding(component).reversible() ? 1 : index.parameters().quantization(component).stepSize(resolution, subband, components.get(component).precision());
    }

    private void decodeBlocks(int component, int resolution, List<CodeBlock> blocks, Consumer<CodeBlock> whenDecoded)
    {
        List<byte[]> data = fetch(blocks);
        for (int number = 0; number < blocks.size(); number++) {
            Cancellation.poll();
            CodeBlock block = blocks.get(number);
            decoder.decode(block, data.get(number), index.parameters().coding(component), index.parameters().quantization(component).bitPlanes(resolution, block.subband()));
            whenDecoded.accept(block);
        }
    }

    // In the file's order, since layers scatter a block's pieces
    private List<byte[]> fetch(List<CodeBlock> blocks)
    {
        checkSize("a resolution's data", blocks.stream().mapToLong(TileDecoder::length).sum());
        List<byte[]> data = new ArrayList<>();
        List<Copy> copies = new ArrayList<>();
        for (CodeBlock block : blocks) {
            data.add(new byte[(int) length(block)]);
            int offset = 0;
            for (CodeBlock.Piece piece : block.pieces()) {
                copies.add(new Copy(piece, data.getLast(), offset));
                offset += piece.length();
            }
        }
        copies.sort(comparingLong(copy -> copy.piece().position()));
        copies.forEach(copy -> file.read(copy.piece().position(), copy.target(), copy.offset(), copy.piece().length()));
        return data;
    }

    private static long length(CodeBlock block)
    {
        return block.pieces().stream().mapToLong(CodeBlock.Piece::length).sum();
    }

    /**
     * @param spread 1 where subbands interleave, and 0 in the lowest resolution
     */
    private void place(CodeBlock block, Area wanted, Plane plane, int spread, double factor, Coding coding)
    {
        Area part = block.area().intersect(wanted);
        int left = block.subband().column() - plane.area().x();
        int top = block.subband().row() - plane.area().y();
        for (int y = part.y(); y < part.endY(); y++) {
            double[] row = plane.rows()[(y << spread) + top];
            for (int x = part.x(); x < part.endX(); x++) {
                int doubled = decoder.doubled(x - block.area().x(), y - block.area().y());
                row[(x << spread) + left] = factor * (coding.reversible() ? doubled / 2 : doubled * 0.5);
            }
        }
    }

    // ITU-T T.800, G.2 and G.3
    private void unmixColors(double[] first, double[] second, double[] third)
    {
        boolean reversible = index.parameters().coding(0).reversible();
        for (int i = 0; i < first.length; i++) {
            double luma = first[i];
            double blue = second[i];
            double red = third[i];
            if (reversible) {
                second[i] = luma - floor((blue + red) / 4);
                first[i] = red + second[i];
                third[i] = blue + second[i];
            }
            else {
                first[i] = luma + 1.402 * red;
                second[i] = luma - 0.34413 * blue - 0.71414 * red;
                third[i] = luma + 1.772 * blue;
            }
        }
    }

    // As in GDAL, it gets the range of the 8-bit colours beside it
    private boolean isOneBitAlpha(int component)
    {
        return component == 3 && components.size() == 4 && IntStream.range(0, 4).allMatch(index -> components.get(index).precision() == (index == 3 ? 1 : Byte.SIZE));
    }

    private static void toSamples(double[] row, Codestream.Component component, int factor)
    {
        double half = 1L << component.precision() - 1;
        double shift = component.signed() ? 0 : half;
        for (int i = 0; i < row.length; i++) {
            row[i] = (min(max(rint(row[i]), -half), half - 1) + shift) * factor;
        }
    }
}
