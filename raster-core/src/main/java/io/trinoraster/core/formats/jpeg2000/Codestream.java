package io.trinoraster.core.formats.jpeg2000;

import com.google.common.collect.ImmutableList;
import io.trinoraster.core.io.ByteSource;
import io.trinoraster.core.model.Cancellation;
import io.trinoraster.core.model.Raster;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.trinoraster.core.formats.jpeg2000.Jpeg2000Exception.damaged;
import static io.trinoraster.core.formats.jpeg2000.Jpeg2000Exception.unsupported;
import static java.lang.Math.ceilDiv;
import static java.lang.Math.min;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

/**
 * The main header of a codestream (ITU-T T.800, annex A).
 *
 * @param listedParts the tile parts that the header lists, if it does
 */
record Codestream(Area image, Area firstTile, List<Component> components, Parameters parameters, long tilesStart, long end, List<TilePart> listedParts)
{
    static final String SIGNATURE = "\377\117\377\121";

    private static final int TILE_LENGTHS = 0xFF55;
    private static final int MAX_COORDINATE = 1 << 29;
    private static final int MAX_TILES = 65_535;
    private static final int MAX_PRECISION = 32;
    private static final int MAX_PARTS = 1 << 20;
    private static final int SHORTEST_PART = 14;
    private static final int START_OF_TILE_BYTES = 12;

    record Component(int precision, boolean signed) {}

    record TilePart(int tile, long start, long end) {}

    static Codestream read(ByteSource source, long start, long end)
    {
        if (end - start < SIGNATURE.length() || !new String(source.read(start, SIGNATURE.length()), ISO_8859_1).equals(SIGNATURE)) {
            throw damaged("its codestream has no signature");
        }
        Markers markers = new Markers(source, start + 2, end);
        markers.nextBefore(Markers.START_OF_TILE);
        ByteBuffer size = markers.segment();
        size.getChar();
        int endX = coordinate(size);
        int endY = coordinate(size);
        Area image = new Area(coordinate(size), coordinate(size), endX, endY);
        long tileWidth = Integer.toUnsignedLong(size.getInt());
        long tileHeight = Integer.toUnsignedLong(size.getInt());
        int tileX = coordinate(size);
        int tileY = coordinate(size);
        Area firstTile = new Area(tileX, tileY, (int) min(tileX + tileWidth, endX), (int) min(tileY + tileHeight, endY));
        if (firstTile.intersect(image).isEmpty() || tileX > image.x() || tileY > image.y()) {
            throw damaged("its first tile misses the image");
        }
        List<Component> components = readComponents(size);

        Parameters parameters = new Parameters(components.size());
        List<TilePart> listed = new ArrayList<>();
        while (markers.nextBefore(Markers.START_OF_TILE)) {
            parameters.accept(markers.marker(), markers.segment());
            if (markers.marker() == TILE_LENGTHS) {
                readLengths(markers.segment(), listed);
            }
        }
        Codestream stream = new Codestream(image, firstTile, components, parameters, markers.position(), end, ImmutableList.copyOf(listed));
        long tiles = (long) stream.tilesAcross() * ceilDiv(endY - tileY, firstTile.height());
        if (tiles > MAX_TILES || tiles * SHORTEST_PART > end - stream.tilesStart()) {
            throw damaged("it declares %s tiles", tiles);
        }
        return stream;
    }

    private static int coordinate(ByteBuffer segment)
    {
        int value = segment.getInt();
        if (value < 0 || value > MAX_COORDINATE) {
            throw unsupported("more than %s pixels a side", MAX_COORDINATE);
        }
        return value;
    }

    private static List<Component> readComponents(ByteBuffer size)
    {
        int count = size.getChar();
        if (count < 1 || count > Raster.MAX_BANDS) {
            throw unsupported("%s bands", count);
        }
        ImmutableList.Builder<Component> components = ImmutableList.builder();
        for (int index = 0; index < count; index++) {
            byte depth = size.get();
            int precision = (depth & 127) + 1;
            if (size.get() != 1 || size.get() != 1) {
                throw unsupported("subsampled bands");
            }
            if (precision > MAX_PRECISION) {
                throw unsupported("%s bits a sample", precision);
            }
            components.add(new Component(precision, depth < 0));
        }
        return components.build();
    }

    // Positions count from the first tile part, which is not yet known
    private static void readLengths(ByteBuffer segment, List<TilePart> parts)
    {
        segment.get();
        int sizes = segment.get();
        while (segment.hasRemaining()) {
            int tile = switch (sizes >> 4 & 3) {
                case 0 -> parts.size();
                case 1 -> Byte.toUnsignedInt(segment.get());
                default -> segment.getChar();
            };
            long start = parts.isEmpty() ? 0 : parts.getLast().end();
            add(parts, new TilePart(tile, start, start + ((sizes & 64) == 0 ? segment.getChar() : Integer.toUnsignedLong(segment.getInt()))));
        }
    }

    private static void add(List<TilePart> parts, TilePart part)
    {
        if (parts.size() == MAX_PARTS) {
            throw unsupported("more than %s tile parts", MAX_PARTS);
        }
        parts.add(part);
    }

    /**
     * Where every tile's parts lie. Without a list in the header, that takes a short read for each.
     */
    List<TilePart> findParts(ByteSource source)
    {
        long listedEnd = listedParts.isEmpty() ? 0 : tilesStart + listedParts.getLast().end();
        // A list that does not lead to the end is incomplete or wrong
        if (listedEnd == end - 2) {
            return listedParts.stream().map(part -> new TilePart(part.tile(), tilesStart + part.start(), tilesStart + part.end())).collect(toImmutableList());
        }
        List<TilePart> parts = new ArrayList<>();
        long position = tilesStart;
        while (position + SHORTEST_PART <= end) {
            Cancellation.poll();
            ByteBuffer header = ByteBuffer.wrap(source.read(position, START_OF_TILE_BYTES));
            if (header.getChar(0) != Markers.START_OF_TILE) {
                break;
            }
            long length = header.getInt(6) == 0 ? end - position : Integer.toUnsignedLong(header.getInt(6));
            if (length < START_OF_TILE_BYTES || position + length > end) {
                throw damaged("tile %s ends beyond the file", (int) header.getChar(4));
            }
            add(parts, new TilePart(header.getChar(4), position, position + length));
            position += length;
        }
        return parts;
    }

    int tilesAcross()
    {
        return ceilDiv(image.endX() - firstTile.x(), firstTile.width());
    }

    /**
     * The columns and rows of the tiles under a part of the image.
     */
    Area tilesUnder(Area area)
    {
        return new Area(
                (area.x() - firstTile.x()) / firstTile.width(),
                (area.y() - firstTile.y()) / firstTile.height(),
                ceilDiv(area.endX() - firstTile.x(), firstTile.width()),
                ceilDiv(area.endY() - firstTile.y(), firstTile.height()));
    }

    Area tile(int number)
    {
        int x = firstTile.x() + number % tilesAcross() * firstTile.width();
        int y = firstTile.y() + number / tilesAcross() * firstTile.height();
        return image.intersect(new Area(x, y, x + firstTile.width(), y + firstTile.height()));
    }
}
