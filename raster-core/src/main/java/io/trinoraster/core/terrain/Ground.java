package io.trinoraster.core.terrain;

import io.trinoraster.core.crs.CoordinateSystems;
import io.trinoraster.core.crs.GroundScale;
import io.trinoraster.core.crs.projection.Ellipsoid;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Grid;

import java.util.OptionalDouble;

import static io.trinoraster.core.crs.GroundScale.NEGLIGIBLE_DISTORTION;
import static java.lang.Double.isFinite;
import static java.lang.Math.clamp;
import static java.lang.Math.hypot;
import static java.lang.Math.min;
import static java.lang.Math.toRadians;

/**
 * Turns rises per unit of a grid's CRS into rises per unit of ground.
 * That unit is the metre on longitude and latitude, and otherwise the CRS's own.
 */
final class Ground
{
    // The scale is measured this often along a row, and is linear in between
    private static final double MEASURE_METRES = 10_000;
    private static final int MEASURE_PIXELS = 128;

    private final Grid grid;
    private final Crs crs;
    private final boolean geographic;

    Ground(Grid grid, Crs crs)
    {
        this.grid = grid;
        this.crs = crs;
        geographic = CoordinateSystems.isGeographic(crs);
    }

    /**
     * Empty without a CRS.
     */
    OptionalDouble unitInMetres()
    {
        if (crs.isNone()) {
            return OptionalDouble.empty();
        }
        return OptionalDouble.of(geographic ? 1 : CoordinateSystems.unitInMetres(crs));
    }

    /**
     * Converts a run of a row in place.
     */
    void convert(int firstColumn, int row, double[] east, double[] north)
    {
        if (geographic) {
            fromAngles(firstColumn, row, east, north);
        }
        else if (!crs.isNone()) {
            fromProjection(firstColumn, row, east, north);
        }
    }

    private void fromAngles(int firstColumn, int row, double[] east, double[] north)
    {
        Ellipsoid ellipsoid = CoordinateSystems.ellipsoid(crs);
        double unitInRadians = toRadians(CoordinateSystems.unitInDegrees(crs));
        double eastMetres = 0;
        double northMetres = 0;
        for (int i = 0; i < east.length; i++) {
            if (i == 0 || grid.skewY() != 0) {
                double latitude = unitInRadians * grid.worldY(firstColumn + i + 0.5, row + 0.5);
                eastMetres = unitInRadians * ellipsoid.parallelRadius(latitude);
                northMetres = unitInRadians * ellipsoid.meridianRadius(latitude);
            }
            east[i] /= eastMetres;
            north[i] /= northMetres;
        }
    }

    private void fromProjection(int firstColumn, int row, double[] east, double[] north)
    {
        double unit = CoordinateSystems.unitInMetres(crs);
        int run = (int) clamp(MEASURE_METRES / unit / hypot(grid.scaleX(), grid.skewY()), 1, MEASURE_PIXELS);
        GroundScale next = scaleAt(firstColumn, row);
        for (int start = 0; start < east.length; start += run) {
            int length = min(run, east.length - start);
            GroundScale first = next;
            next = scaleAt(firstColumn + start + length, row);
            if (first.departureFrom(unit) <= NEGLIGIBLE_DISTORTION && next.departureFrom(unit) <= NEGLIGIBLE_DISTORTION) {
                continue;
            }
            boolean linear = isFinite(first.eastPerX() + next.eastPerX());
            for (int i = start; i < start + length; i++) {
                GroundScale scale = linear ? first.toward(next, (double) (i - start) / length) : scaleAt(firstColumn + i, row);
                if (scale.departureFrom(unit) > NEGLIGIBLE_DISTORTION) {
                    north[i] *= unit / scale.northPerY();
                    east[i] = (east[i] * unit - north[i] * scale.northPerX()) / scale.eastPerX();
                }
            }
        }
    }

    private GroundScale scaleAt(int column, int row)
    {
        return GroundScale.at(crs, grid.worldX(column + 0.5, row + 0.5), grid.worldY(column + 0.5, row + 0.5));
    }
}
