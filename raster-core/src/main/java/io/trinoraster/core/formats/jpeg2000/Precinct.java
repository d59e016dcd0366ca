package io.trinoraster.core.formats.jpeg2000;

import java.util.ArrayList;
import java.util.List;

import static com.google.common.collect.ImmutableList.toImmutableList;

/**
 * The code blocks of one component at one resolution and place, which share a packet in each layer (ITU-T T.800, B.6 and B.9).
 */
final class Precinct
{
    private static final int MAX_ZERO_PLANES = 80;

    private final int component;
    private final int resolution;
    private final Coding coding;
    private final Area area;
    private final long position;
    // Made at the first packet that holds anything
    private List<Band> bands;

    /**
     * @param area on the resolution's grid
     * @param position sorts by row and then column on the image's grid
     */
    Precinct(int component, int resolution, Coding coding, Area area, long position)
    {
        this.component = component;
        this.resolution = resolution;
        this.coding = coding;
        this.area = area;
        this.position = position;
    }

    int component()
    {
        return component;
    }

    int resolution()
    {
        return resolution;
    }

    long position()
    {
        return position;
    }

    /**
     * Whether an image that is halved this many times needs it.
     */
    boolean shows(int reduction)
    {
        return resolution <= coding.levels() - reduction;
    }

    long blockCount()
    {
        return subbands().stream().map(this::cells).mapToLong(cells -> (long) cells.width() * cells.height()).sum();
    }

    /**
     * @return how many pieces of code blocks the packet holds
     */
    int readPacket(PacketInput input, int layer, List<CodeBlock> newBlocks)
    {
        List<CodeBlock.Announced> announced = new ArrayList<>();
        input.startHeader();
        if (input.bit()) {
            if (bands == null) {
                bands = subbands().stream().filter(subband -> !cells(subband).isEmpty()).map(Band::new).collect(toImmutableList());
            }
            bands.forEach(band -> band.readHeader(input, layer, newBlocks, announced));
        }
        input.endHeader();
        announced.forEach(piece -> piece.placeAt(input.skip(piece.length())));
        return announced.size();
    }

    private List<Subband> subbands()
    {
        return resolution == 0 ? List.of(Subband.LL) : Subband.DETAILS;
    }

    private Area area(Subband subband)
    {
        return resolution == 0 ? area : area.of(subband);
    }

    // A precinct that is smaller than a code block lies in one cell, and cuts it
    private Area cells(Subband subband)
    {
        return area(subband).cells(coding.blockWidthBits(), coding.blockHeightBits());
    }

    private final class Band
    {
        private final Subband subband;
        private final Area cells;
        private final TagTree firstLayers;
        private final TagTree zeroPlanes;
        private final CodeBlock[] blocks;

        private Band(Subband subband)
        {
            this.subband = subband;
            cells = cells(subband);
            firstLayers = new TagTree(cells.width(), cells.height());
            zeroPlanes = new TagTree(cells.width(), cells.height());
            blocks = new CodeBlock[cells.width() * cells.height()];
        }

        private void readHeader(PacketInput input, int layer, List<CodeBlock> newBlocks, List<CodeBlock.Announced> announced)
        {
            for (int index = 0; index < blocks.length; index++) {
                int column = index % cells.width();
                int row = index / cells.width();
                if (blocks[index] == null ? firstLayers.read(input, column, row, layer + 1) > layer : !input.bit()) {
                    continue;
                }
                if (blocks[index] == null) {
                    Area place = area(subband).inCell(cells.x() + column, cells.y() + row, coding.blockWidthBits(), coding.blockHeightBits());
                    blocks[index] = new CodeBlock(subband, place, zeroPlanes.read(input, column, row, MAX_ZERO_PLANES));
                    newBlocks.add(blocks[index]);
                }
                blocks[index].readContribution(input, coding, announced);
            }
        }
    }
}
