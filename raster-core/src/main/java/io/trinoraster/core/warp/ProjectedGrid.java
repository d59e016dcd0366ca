package io.trinoraster.core.warp;

import io.trinoraster.core.crs.CoordinateSystems;
import io.trinoraster.core.crs.CrsTransform;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Grid;
import org.locationtech.jts.geom.Envelope;

import static io.trinoraster.core.model.RasterException.invalid;
import static java.lang.Math.abs;
import static java.lang.Math.clamp;
import static java.lang.Math.hypot;
import static java.lang.Math.min;
import static java.lang.Math.rint;

/**
 * Chooses a raster's grid in another CRS as gdalwarp does: north up, over the box of its outline,
 * with square pixels that keep the number of pixels along its diagonal.
 */
public final class ProjectedGrid
{
    private static final int PIXELS_PER_STEP = 50;
    private static final int FEWEST_STEPS = 20;
    private static final int MOST_STEPS = 100;
    private static final int PROBE_STEPS = 4;
    private static final double NEGLIGIBLE = 1e-9;

    private final Grid grid;
    private final Crs from;
    private final Crs to;

    private ProjectedGrid(Grid grid, Crs from, Crs to)
    {
        this.grid = grid;
        this.from = from;
        this.to = to;
    }

    static Grid choose(Grid grid, Crs from, Crs to)
    {
        return new ProjectedGrid(grid, from, to).choose();
    }

    /**
     * About the box of a grid in another CRS, which is null if that shows none of it. It may pass the antimeridian.
     */
    public static Envelope box(Grid grid, Crs from, Crs to)
    {
        ProjectedGrid projected = new ProjectedGrid(grid, from, to);
        return projected.extent(projected.project(SamplePoints.outline(grid, FEWEST_STEPS)));
    }

    private Grid choose()
    {
        int steps = clamp(Math.round((double) min(grid.width(), grid.height()) / PIXELS_PER_STEP), FEWEST_STEPS, MOST_STEPS);
        double[] outline = project(SamplePoints.outline(grid, steps));
        Envelope box = extent(outline);
        if (box.getArea() == 0) {
            throw invalid("The raster lies outside the area that %s can show", to);
        }
        double across = abs(outline[4 * steps] - outline[0]);
        double down = abs(outline[4 * steps + 1] - outline[1]);
        boolean cornersApart = across > NEGLIGIBLE * box.getWidth() && down > NEGLIGIBLE * box.getHeight();
        double pixel = (cornersApart ? hypot(across, down) : box.getDiameter()) / hypot(grid.width(), grid.height());
        return new Grid(ResampledGrids.side(rint(box.getWidth() / pixel)), ResampledGrids.side(rint(box.getHeight() / pixel)), box.getMinX(), box.getMaxY(), pixel, -pixel, 0, 0);
    }

    private Envelope extent(double[] outline)
    {
        double period = CoordinateSystems.period(to);
        if (crossesSeam(outline, period)) {
            // A small raster on the antimeridian stays in one piece, where gdalwarp would spread its pixels over the globe
            double[] unwrapped = outline.clone();
            for (int i = 0; i < unwrapped.length; i += 2) {
                unwrapped[i] += unwrapped[i] < 0 ? period : 0;
            }
            if (SamplePoints.box(unwrapped).getWidth() < period / 2) {
                System.arraycopy(unwrapped, 0, outline, 0, outline.length);
                return SamplePoints.box(outline);
            }
        }

        Envelope box = SamplePoints.box(outline);
        Envelope nearby = box.copy();
        nearby.expandBy(NEGLIGIBLE * box.getDiameter());
        if (!SamplePoints.allFinite(outline) || !nearby.covers(SamplePoints.box(project(SamplePoints.mesh(grid, PROBE_STEPS))))) {
            box.expandToInclude(SamplePoints.box(project(SamplePoints.mesh(grid, MOST_STEPS))));
        }
        if (crossesSeam(outline, period)) {
            box.init(-period / 2, period / 2, box.getMinY(), box.getMaxY());
            if (CoordinateSystems.isGeographic(to)) {
                includePole(box, period / 4);
                includePole(box, -period / 4);
            }
        }
        return box;
    }

    private static boolean crossesSeam(double[] outline, double period)
    {
        for (int i = 2; i < outline.length; i += 2) {
            if (period > 0 && abs(outline[i] - outline[i - 2]) > period / 2) {
                return true;
            }
        }
        return false;
    }

    private void includePole(Envelope box, double latitude)
    {
        GridMapping mapping = new GridMapping(Grid.unreferenced(1, 1), to, grid, from);
        double[] pole = mapping.map(0, latitude);
        if (mapping.isInside(pole[0], pole[1])) {
            box.expandToInclude(0, latitude);
        }
    }

    private double[] project(double[] points)
    {
        GridMapping.toWorld(grid, points);
        CrsTransform.between(from, to).transform(points, points.length / 2);
        return points;
    }
}
