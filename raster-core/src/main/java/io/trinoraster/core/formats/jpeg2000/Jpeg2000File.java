package io.trinoraster.core.formats.jpeg2000;

import com.google.common.base.Suppliers;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import io.trinoraster.core.io.FileAccess;
import io.trinoraster.core.io.Masks;
import io.trinoraster.core.io.OtherPlacement;
import io.trinoraster.core.io.OutsideFile;
import io.trinoraster.core.io.RasterFile;
import io.trinoraster.core.model.BandInfo;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Window;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.trinoraster.core.formats.jpeg2000.Jpeg2000Exception.damaged;
import static java.lang.Math.max;
import static java.lang.Math.min;

/**
 * Decodes and caches a file by its tiles, and large tiles by cells. Each resolution level is an overview.
 */
record Jpeg2000File(OutsideFile file, FileAccess access, Header header)
        implements RasterFile
{
    private static final int CELL_BITS = 10;
    private static final int LARGEST_WHOLE_TILE = 1280;
    // The coefficients of three colours, and of the resolutions below
    private static final long WORKING_BYTES_PER_PIXEL = 4 * Double.BYTES;
    private static final int WHOLE_TILE_BYTES = 4 << 20;
    private static final int PARTIAL_FETCH_BYTES = 256 << 10;

    private record Parts(ListMultimap<Integer, Codestream.TilePart> byTile) {}

    private record IndexKey(int tile, int reduction) {}

    private record CellKey(int tile, int reduction, Area cell, int firstComponent) {}

    private record Cell(List<Pixels> components) {}

    @Override
    public String name()
    {
        return file.name();
    }

    @Override
    public Crs crs()
    {
        return header.crs();
    }

    @Override
    public Optional<OtherPlacement> otherPlacement()
    {
        return header.otherPlacement();
    }

    @Override
    public int overviewCount()
    {
        return header.overviews();
    }

    @Override
    public Grid grid(int overview)
    {
        Area image = header.stream().image().reduce(overview);
        return overview == 0 ? header.grid() : RasterFile.overviewGrid(header.grid(), image.width(), image.height());
    }

    @Override
    public int blockWidth()
    {
        return min(header.stream().firstTile().width(), LARGEST_WHOLE_TILE);
    }

    @Override
    public long workingBytes()
    {
        return WORKING_BYTES_PER_PIXEL * blockWidth() * min(header.stream().firstTile().height(), LARGEST_WHOLE_TILE) / (header.bands().size() < 3 ? 2 : 1);
    }

    @Override
    public PixelType storedType()
    {
        return header.type();
    }

    @Override
    public List<BandInfo> storedBands()
    {
        return header.bands();
    }

    @Override
    public List<Pixels> readStored(int overview, List<Integer> bands, Window window)
    {
        return Jpeg2000Exception.naming(name(), () -> {
            List<Pixels> samples = readSamples(overview, bands, window);
            if (header.alpha().isEmpty()) {
                return samples;
            }
            int alpha = header.alpha().orElseThrow();
            boolean[] valid = Masks.nonZero(readSamples(overview, List.of(alpha), window).getFirst());
            return IntStream.range(0, bands.size()).mapToObj(index -> bands.get(index) == alpha ? samples.get(index) : Masks.apply(samples.get(index), valid)).collect(toImmutableList());
        });
    }

    private List<Pixels> readSamples(int reduction, List<Integer> bands, Window window)
    {
        Codestream stream = header.stream();
        Area image = stream.image().reduce(reduction);
        Area wanted = new Area(image.x() + window.x(), image.y() + window.y(), image.x() + window.endX(), image.y() + window.endY());
        List<Pixels> results = bands.stream().map(_ -> Pixels.allocate(header.type(), window.width(), window.height())).collect(toImmutableList());
        Parts parts = access.block(file, Parts.class, Parts.class, this::findParts, found -> 64L * found.byTile().size());
        Area tiles = stream.tilesUnder(new Area(wanted.x() << reduction, wanted.y() << reduction, (wanted.endX() - 1 << reduction) + 1, (wanted.endY() - 1 << reduction) + 1));
        for (int row = tiles.y(); row < tiles.endY(); row++) {
            for (int column = tiles.x(); column < tiles.endX(); column++) {
                int tile = row * stream.tilesAcross() + column;
                readTile(tile, parts.byTile().get(tile), reduction, bands, wanted, results);
            }
        }
        return results;
    }

    private Parts findParts()
    {
        return new Parts(Multimaps.index(header.stream().findParts(file), Codestream.TilePart::tile));
    }

    private void readTile(int tile, List<Codestream.TilePart> parts, int reduction, List<Integer> bands, Area wanted, List<Pixels> results)
    {
        if (parts.isEmpty()) {
            throw damaged("tile %s is missing", tile);
        }
        // Fetches nothing until a tile is found missing in the cache
        long span = parts.getLast().end() - parts.getFirst().start();
        FileBuffer buffer = new FileBuffer(file, parts.getLast().end(), span <= WHOLE_TILE_BYTES ? max(WHOLE_TILE_BYTES >> 2 * reduction, 16 << 10) : PARTIAL_FETCH_BYTES);
        Supplier<TileIndex> index = Suppliers.memoize(() ->
                access.block(file, new IndexKey(tile, reduction), TileIndex.class, () -> new TileIndex(header.stream(), tile, parts, buffer, reduction), TileIndex::retainedBytes));

        for (Area cell : cells(header.stream().tile(tile).reduce(reduction), wanted)) {
            Area part = cell.intersect(wanted);
            Cell colors = null;
            for (int number = 0; number < bands.size(); number++) {
                int band = bands.get(number);
                boolean mixed = band < 3 && header.bands().size() >= 3 && index.get().parameters().packets().mixesColors();
                int first = mixed ? 0 : band;
                Cell decoded = mixed && colors != null ? colors : access.block(
                        file,
                        new CellKey(tile, reduction, cell, first),
                        Cell.class,
                        () -> new Cell(new TileDecoder(header.stream().components(), index.get(), buffer).decode(first, mixed ? 3 : 1, reduction, cell, header.type())),
                        made -> made.components().stream().mapToLong(Pixels::sizeInBytes).sum());
                colors = mixed ? decoded : colors;
                Window source = new Window(part.x() - cell.x(), part.y() - cell.y(), part.width(), part.height());
                results.get(number).paste(decoded.components().get(band - first), source, part.x() - wanted.x(), part.y() - wanted.y());
            }
        }
    }

    private static List<Area> cells(Area tile, Area wanted)
    {
        Area part = tile.intersect(wanted);
        if (max(tile.width(), tile.height()) <= LARGEST_WHOLE_TILE) {
            return part.isEmpty() ? List.of() : List.of(tile);
        }
        List<Area> cells = new ArrayList<>();
        Area numbers = part.cells(CELL_BITS, CELL_BITS);
        for (int row = numbers.y(); row < numbers.endY(); row++) {
            for (int column = numbers.x(); column < numbers.endX(); column++) {
                cells.add(tile.inCell(column, row, CELL_BITS, CELL_BITS));
            }
        }
        return cells;
    }
}
