package io.trinoraster.core.proximity;

import com.google.common.collect.ImmutableList;
import io.trinoraster.core.crs.BlockPlaces;
import io.trinoraster.core.crs.CoordinateSystems;
import io.trinoraster.core.crs.GroundSurface;
import io.trinoraster.core.lookup.BandRows;
import io.trinoraster.core.memory.Limits;
import io.trinoraster.core.memory.MemoryBudget;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Raster;
import org.locationtech.jts.math.Vector3D;

import java.util.BitSet;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;

import static io.trinoraster.core.model.PixelType.FLOAT32;
import static io.trinoraster.core.model.RasterException.invalid;
import static java.lang.Double.isNaN;
import static java.lang.Math.PI;
import static java.lang.Math.abs;
import static java.lang.Math.hypot;
import static java.lang.Math.pow;
import static java.lang.Math.sin;

/**
 * The metres from each pixel's centre to that of the nearest target, which is a valid pixel that is not 0.
 */
public final class Proximity
{
    private final Raster raster;
    private final Grid grid;
    private final Band band;
    private final double maxDistance;
    private final float[] distances;

    private Proximity(Raster raster, Band band, double maxDistance)
    {
        this.raster = raster;
        this.grid = raster.grid();
        this.band = band;
        this.maxDistance = maxDistance;
        Limits.reserveResult(grid.width(), grid.height(), 1, FLOAT32);
        distances = new float[(int) grid.size()];
    }

    public static Raster compute(Raster raster, Band band, double maxDistance)
    {
        if (!(maxDistance >= 0)) {
            throw invalid("maxDistance must be 0 or more metres, not %s", maxDistance);
        }
        Proximity proximity = new Proximity(raster, band, maxDistance);
        proximity.measure();
        float[] distances = proximity.distances;
        for (int index = 0; index < distances.length; index++) {
            if (distances[index] > (float) maxDistance) {
                distances[index] = Float.NaN;
            }
        }
        return raster.withBands(FLOAT32, ImmutableList.of(Band.of(Pixels.wrap(FLOAT32, raster.grid().width(), raster.grid().height(), distances, null))));
    }

    static boolean isTarget(double value)
    {
        return abs(value) > 0;
    }

    private void measure()
    {
        Crs crs = raster.crs();
        if (crs.isNone()) {
            onPlane(1);
            return;
        }
        GroundSurface surface = new GroundSurface(grid, crs);
        BitSet trueToScale = surface.isCylindrical() || CoordinateSystems.isGeographic(crs) ? new BitSet() : TrueScale.pixelsOf(grid, crs);
        if (trueToScale.cardinality() == distances.length) {
            onPlane(CoordinateSystems.unitInMetres(crs));
            return;
        }
        onEllipsoid(surface);
        if (!trueToScale.isEmpty()) {
            Proximity flat = new Proximity(raster, band, maxDistance);
            flat.onPlane(CoordinateSystems.unitInMetres(crs));
            trueToScale.stream().forEach(pixel -> distances[pixel] = flat.distances[pixel]);
        }
    }

    private void onPlane(double unit)
    {
        double across = unit * hypot(grid.scaleX(), grid.skewY());
        double down = unit * hypot(grid.skewX(), grid.scaleY());
        boolean sheared = abs(grid.scaleX() * grid.skewX() + grid.skewY() * grid.scaleY()) > 1e-9 * abs(grid.determinant());
        if (sheared) {
            search((column, row) -> new Vector3D(unit * (column * grid.scaleX() + row * grid.skewX()), unit * (column * grid.skewY() + row * grid.scaleY()), 0), Metric.FLAT);
            return;
        }
        MemoryBudget.reserve(RowSweep.workBytes(grid));
        new RowSweep(table(grid.height(), _ -> 1), table(grid.height(), row -> row * down), table(grid.width(), gap -> pow(gap * across, 2)), Metric.FLAT)
                .fill(new BandRows(raster, band), distances);
    }

    private void onEllipsoid(GroundSurface surface)
    {
        Metric metric = Metric.on(surface.ellipsoid());
        BlockPlaces.Exact places = (column, row) -> {
            double[] place = surface.geocentric(grid.worldX(column, row), grid.worldY(column, row));
            return new Vector3D(place[0], place[1], place[2]);
        };
        double turnsPerColumn = abs(grid.scaleX()) / CoordinateSystems.period(raster.crs());
        boolean rowsAreParallels = surface.isCylindrical() && !grid.isSkewed() && turnsPerColumn * (grid.width() - 1) <= 1 + 1e-9;
        if (!rowsAreParallels || isNaN(places.at(0.5, 0.5).getX() + places.at(0.5, grid.height() - 0.5).getX())) {
            search(places, metric);
            return;
        }
        MemoryBudget.reserve(RowSweep.workBytes(grid));
        double[] radii = new double[grid.height()];
        double[] heights = new double[grid.height()];
        for (int row = 0; row < grid.height(); row++) {
            Vector3D place = places.at(0.5, row + 0.5);
            radii[row] = hypot(place.getX(), place.getY());
            heights[row] = place.getZ();
        }
        new RowSweep(radii, heights, table(grid.width(), gap -> pow(2 * sin(PI * gap * turnsPerColumn), 2)), metric).fill(new BandRows(raster, band), distances);
    }

    private void search(BlockPlaces.Exact places, Metric metric)
    {
        TreeDescent.fill(new TargetTree(Limits.readWhole(raster, band), places), metric, maxDistance, distances);
    }

    private static double[] table(int length, DoubleUnaryOperator entry)
    {
        return IntStream.range(0, length).asDoubleStream().map(entry).toArray();
    }
}
