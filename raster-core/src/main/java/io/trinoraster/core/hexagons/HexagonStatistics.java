package io.trinoraster.core.hexagons;

import io.trinoraster.core.crs.BlockPlaces;
import io.trinoraster.core.crs.CrsTransform;
import io.trinoraster.core.crs.Footprints;
import io.trinoraster.core.crs.GreatCircles;
import io.trinoraster.core.memory.GrowingResult;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.Cancellation;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.Pieces;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.model.Window;
import org.elasticsearch.h3.H3;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.trinoraster.core.model.RasterException.invalid;
import static java.lang.Double.isNaN;
import static java.lang.Math.PI;
import static java.lang.Math.abs;
import static java.lang.Math.clamp;
import static java.lang.Math.min;
import static java.lang.Math.pow;
import static java.lang.Math.sqrt;

/**
 * Sums pixels by the H3 cell of their centres. The library is asked only for a pixel that is not clearly inside a cell met shortly before,
 * so the result is that of asking for each.
 */
public final class HexagonStatistics
{
    private record KnownCell(CellOutline outline, CellTotals totals) {}

    private static final int BLOCK_SIDE = 32;
    private static final int KNOWN_CELLS = 10;
    // Below this, an outline costs more than it saves
    private static final int MIN_PIXELS_PER_CELL = 16;
    private static final int CELL_BYTES = 128;

    private final Grid grid;
    private final CrsTransform toLonLat;
    private final int resolution;
    private final double cellArea;
    private final Map<Long, CellTotals> cells = new HashMap<>();
    private final GrowingResult size = new GrowingResult("The array of H3 cells");
    // The latest first
    private final List<KnownCell> known = new ArrayList<>();

    private HexagonStatistics(Raster raster, int resolution)
    {
        this.grid = raster.grid();
        this.toLonLat = CrsTransform.between(raster.crs(), Crs.WGS84);
        this.resolution = resolution;
        cellArea = 4 * PI / (120 * pow(7, resolution));
    }

    /**
     * The cells that hold a valid pixel, in the order of their numbers.
     */
    public static List<CellTotals> compute(Raster raster, Band band, long resolution)
    {
        if (resolution < 0 || resolution > H3.MAX_H3_RES) {
            throw invalid("The H3 resolution must be 0 to %s, not %s", H3.MAX_H3_RES, resolution);
        }
        Footprints.checkFitsEarth(raster.grid(), raster.crs());
        HexagonStatistics statistics = new HexagonStatistics(raster, (int) resolution);
        for (Window piece : Pieces.of(raster.grid().window())) {
            Pixels pixels = band.read(piece);
            for (int y = piece.y(); y < piece.endY(); y += BLOCK_SIDE) {
                for (int x = piece.x(); x < piece.endX(); x += BLOCK_SIDE) {
                    Cancellation.poll();
                    statistics.addBlock(pixels, piece, new Window(x, y, min(BLOCK_SIDE, piece.endX() - x), min(BLOCK_SIDE, piece.endY() - y)));
                }
            }
        }
        return statistics.cells.values().stream().sorted(Comparator.comparingLong(CellTotals::cell)).collect(toImmutableList());
    }

    private void addBlock(Pixels pixels, Window piece, Window block)
    {
        BlockPlaces directions = new BlockPlaces(block, (column, row) -> {
            double[] place = lonLat(column, row);
            return GreatCircles.direction(place[0], place[1]);
        });
        boolean useOutlines = cellArea > MIN_PIXELS_PER_CELL * directions.pixelArea() && directions.error() < sqrt(cellArea) / 4;
        double[] values = new double[block.width()];
        for (int row = block.y(); row < block.endY(); row++) {
            pixels.readValues((row - piece.y()) * piece.width() + block.x() - piece.x(), values.length, values, 0);
            directions.moveTo(row + 0.5);
            double step = directions.longestStep();
            int index = 0;
            while (index < values.length) {
                if (isNaN(values[index])) {
                    index++;
                    continue;
                }
                double column = block.x() + index + 0.5;
                double clearance = useOutlines ? findKnown(directions, column) : 0;
                int length = 1 + (int) min(values.length - index - 1, clearance / step);
                if (clearance > 0) {
                    known.getFirst().totals().add(values, index, index + length);
                }
                else if (lookUp(column, row + 0.5) instanceof CellTotals totals) {
                    totals.add(values, index, index + 1);
                    if (useOutlines) {
                        remember(totals);
                    }
                }
                index += length;
            }
        }
    }

    /**
     * Moves the known cell that surely holds a pixel to the front, and gives the pixel's clearance in it, or else 0.
     */
    private double findKnown(BlockPlaces directions, double column)
    {
        double x = directions.along(0, column);
        double y = directions.along(1, column);
        double z = directions.along(2, column);
        for (int index = 0; index < known.size(); index++) {
            double clearance = known.get(index).outline().clearance(x, y, z) - directions.error();
            if (clearance > 0) {
                if (index > 0) {
                    known.addFirst(known.remove(index));
                }
                return clearance;
            }
        }
        return 0;
    }

    private void remember(CellTotals totals)
    {
        for (KnownCell cell : known) {
            if (cell.totals() == totals) {
                return;
            }
        }
        if (known.size() == KNOWN_CELLS) {
            known.removeLast();
        }
        known.addFirst(new KnownCell(new CellOutline(totals.cell()), totals));
    }

    /**
     * Null off the Earth.
     */
    private CellTotals lookUp(double column, double row)
    {
        double[] place = lonLat(column, row);
        if (!(abs(place[1]) <= 90 + 1e-7)) {
            return null;
        }
        return cells.computeIfAbsent(H3.geoToH3(clamp(place[1], -90, 90), Math.IEEEremainder(place[0], 360), resolution), cell -> {
            size.add(CELL_BYTES);
            return new CellTotals(cell);
        });
    }

    private double[] lonLat(double column, double row)
    {
        double[] place = {grid.worldX(column, row), grid.worldY(column, row)};
        toLonLat.transform(place, 1);
        return place;
    }
}
