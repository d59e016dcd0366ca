package io.trinoraster.core.formats.jpeg2000;

import com.google.common.collect.Lists;
import com.google.common.collect.Multimaps;
import io.trinoraster.core.memory.MemoryBudget;
import io.trinoraster.core.model.Cancellation;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.trinoraster.core.formats.jpeg2000.Jpeg2000Exception.checkSize;
import static io.trinoraster.core.formats.jpeg2000.Jpeg2000Exception.damaged;
import static io.trinoraster.core.formats.jpeg2000.Jpeg2000Exception.unsupported;
import static java.lang.Math.max;
import static java.lang.Math.min;
import static java.util.Comparator.comparingInt;
import static java.util.Comparator.comparingLong;

/**
 * Where the code blocks of one tile lie in the file, down to some resolution. Making it reads the headers of the packets and skips their data.
 */
final class TileIndex
{
    private static final int MAX_BLOCKS = 1 << 22;
    private static final int MAX_PRECINCTS = 1 << 20;
    private static final long MAX_BLOCKS_IN_ALL_LAYERS = 1 << 27;
    private static final int BLOCK_BYTES = 128;
    private static final int UNUSED_BLOCK_BYTES = 20;
    private static final int PIECE_BYTES = 40;

    private final Area area;
    private final Parameters parameters;
    private final Map<Level, List<CodeBlock>> blocks = new HashMap<>();
    private long retainedBytes;

    private record Level(int component, int resolution) {}

    TileIndex(Codestream stream, int tile, List<Codestream.TilePart> parts, FileBuffer file, int reduction)
    {
        area = stream.tile(tile);
        parameters = new Parameters(stream.parameters());
        List<Codestream.TilePart> bodies = parts.stream().map(part -> readHeader(file, part)).collect(toImmutableList());
        long bytes = bodies.stream().mapToLong(body -> body.end() - body.start()).sum();
        int layers = parameters.packets().layers();
        // A packet takes a byte at least
        List<Precinct> precincts = precincts(stream.components().size(), reduction, bytes / layers);

        PacketInput input = new PacketInput(file, bodies);
        long wanted = precincts.stream().filter(precinct -> precinct.shows(reduction)).count() * layers;
        for (List<Precinct> group : groupsInOrder(precincts)) {
            for (int layer = 0; layer < layers; layer++) {
                for (Precinct precinct : group) {
                    if (wanted == 0) {
                        return;
                    }
                    readPacket(precinct, input, layer);
                    wanted -= precinct.shows(reduction) ? 1 : 0;
                }
            }
        }
    }

    private Codestream.TilePart readHeader(FileBuffer file, Codestream.TilePart part)
    {
        Markers markers = new Markers(file, part.start(), part.end());
        if (!markers.nextBefore(Markers.START_OF_DATA) || markers.marker() != Markers.START_OF_TILE || markers.segment().getChar() != part.tile()) {
            throw damaged("tile %s is not where its header says", part.tile());
        }
        while (markers.position() < part.end() && markers.nextBefore(Markers.START_OF_DATA)) {
            parameters.accept(markers.marker(), markers.segment());
        }
        return new Codestream.TilePart(part.tile(), min(markers.position() + 2, part.end()), part.end());
    }

    private List<Precinct> precincts(int components, int reduction, long mostPresent)
    {
        List<Precinct> precincts = new ArrayList<>();
        for (int component = 0; component < components; component++) {
            Coding coding = parameters.coding(component);
            if (coding.levels() < reduction) {
                throw unsupported("tiles that have fewer resolutions than the image");
            }
            for (int resolution = 0; resolution <= coding.levels(); resolution++) {
                int halvings = coding.levels() - resolution;
                int widthBits = coding.precinctWidthBits(resolution);
                int heightBits = coding.precinctHeightBits(resolution);
                Area reduced = area.reduce(halvings);
                Area cells = reduced.cells(widthBits, heightBits);
                long count = precincts.size() + (long) cells.width() * cells.height();
                if (count > mostPresent) {
                    throw damaged("a tile lacks some of its packets");
                }
                if (count > MAX_PRECINCTS) {
                    throw unsupported("more than %s precincts in a tile", MAX_PRECINCTS);
                }
                MemoryBudget.reserve((count - precincts.size()) * BLOCK_BYTES);
                for (int row = cells.y(); row < cells.endY(); row++) {
                    for (int column = cells.x(); column < cells.endX(); column++) {
                        long y = max(area.y(), (long) row << heightBits + halvings);
                        long x = max(area.x(), (long) column << widthBits + halvings);
                        precincts.add(new Precinct(component, resolution, coding, reduced.inCell(column, row, widthBits, heightBits), y << Integer.SIZE | x));
                    }
                }
            }
        }
        long blockCount = precincts.stream().mapToLong(Precinct::blockCount).sum();
        if (blockCount > MAX_BLOCKS || blockCount * parameters.packets().layers() > MAX_BLOCKS_IN_ALL_LAYERS) {
            throw unsupported("%s code blocks in %s layer(s) of one tile", blockCount, parameters.packets().layers());
        }
        checkSize("a tile's index", blockCount * UNUSED_BLOCK_BYTES);
        MemoryBudget.reserveCopies(blockCount * UNUSED_BLOCK_BYTES);
        return precincts;
    }

    /**
     * Each group has all of its layers before the next starts (ITU-T T.800, B.12.1).
     */
    private List<List<Precinct>> groupsInOrder(List<Precinct> precincts)
    {
        Comparator<Precinct> resolution = comparingInt(Precinct::resolution);
        Comparator<Precinct> component = comparingInt(Precinct::component);
        Comparator<Precinct> position = comparingLong(Precinct::position);
        Parameters.Order order = parameters.packets().order();
        precincts.sort(switch (order) {
            case LRCP, RLCP -> resolution.thenComparing(component).thenComparing(position);
            case RPCL -> resolution.thenComparing(position).thenComparing(component);
            case PCRL -> position.thenComparing(component).thenComparing(resolution);
            case CPRL -> component.thenComparing(position).thenComparing(resolution);
        });
        return switch (order) {
            case LRCP -> List.of(precincts);
            case RLCP -> List.copyOf(Multimaps.asMap(Multimaps.index(precincts, Precinct::resolution)).values());
            case RPCL, PCRL, CPRL -> Lists.partition(precincts, 1);
        };
    }

    private void readPacket(Precinct precinct, PacketInput input, int layer)
    {
        Cancellation.poll();
        List<CodeBlock> level = blocks.computeIfAbsent(new Level(precinct.component(), precinct.resolution()), _ -> new ArrayList<>());
        int known = level.size();
        long pieceBytes = (long) PIECE_BYTES * precinct.readPacket(input, layer, level);
        retainedBytes += pieceBytes + (long) BLOCK_BYTES * (level.size() - known);
        checkSize("a tile's index", retainedBytes);
    }

    Area area()
    {
        return area;
    }

    Parameters parameters()
    {
        return parameters;
    }

    List<CodeBlock> blocks(int component, int resolution)
    {
        return blocks.getOrDefault(new Level(component, resolution), List.of());
    }

    long retainedBytes()
    {
        return retainedBytes;
    }
}
