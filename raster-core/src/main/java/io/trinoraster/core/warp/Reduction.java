package io.trinoraster.core.warp;

import io.trinoraster.core.model.Grid;
import org.locationtech.jts.geom.Envelope;

import java.util.Arrays;

import static java.lang.Double.isNaN;
import static java.lang.Math.abs;
import static java.lang.Math.clamp;
import static java.lang.Math.floor;
import static java.lang.Math.hypot;
import static java.lang.Math.max;
import static java.lang.Math.min;
import static java.lang.Math.rint;

/**
 * How many source pixels lie under one target pixel along each axis of the source, and at least 1.
 * A smooth kernel widens by this much, so that shrinking a raster does not alias.
 */
record Reduction(double across, double down)
{
    static final Reduction NONE = new Reduction(1, 1);

    private static final int OUTLINE_STEPS = 20;
    // In pixels. The very edge of a global grid could land on either side of the source's seam
    private static final double INSET = 1e-7;
    // GDAL takes a reduction this close to a whole number as that number, and widens no kernel for a scale above 0.95
    private static final double WHOLE_NUMBER_TOLERANCE = 0.05;
    private static final double SLIGHT = 1 / 0.95;
    private static final double PLAUSIBLE_RATIO = 2.5;
    // GDAL splits a larger target that the source fills thinly, and measures each part by itself
    private static final int LARGEST_UNSPLIT_SIDE = 100;

    /**
     * GDAL compares the target's size with its box in the source. That says little where the target reaches far past
     * the source, wraps around it or is a slanted sliver; there the size of a pixel in the middle decides.
     */
    static Reduction of(GridMapping mapping)
    {
        Grid target = mapping.from();
        Grid source = mapping.to();
        Reduction middle = local(mapping);
        Reduction local = new Reduction(min(middle.across, source.width()), min(middle.down, source.height()));
        double[] outline = outline(mapping);
        Envelope box = SamplePoints.box(outline);
        if (!SamplePoints.allFinite(outline)) {
            return local;
        }
        Reduction overall = rounded(
                min(box.getWidth(), source.width() - floor(max(0, box.getMinX()))) / target.width(),
                min(box.getHeight(), source.height() - floor(max(0, box.getMinY()))) / target.height());
        boolean tooNarrow = local.farExceeds(overall) && max(target.width(), target.height()) > LARGEST_UNSPLIT_SIDE;
        return tooNarrow || overall.farExceeds(local) ? local : overall;
    }

    /**
     * For a target that is one of many tiles. It does not depend on how far the source reaches, so that neighbours agree.
     */
    static Reduction ofTile(GridMapping mapping)
    {
        Grid target = mapping.from();
        double[] outline = outline(mapping);
        if (!SamplePoints.allFinite(outline)) {
            return local(mapping);
        }
        Reduction local = at(mapping, target.width() / 2.0, target.height() / 2.0);
        Envelope box = SamplePoints.box(outline);
        Reduction overall = rounded(box.getWidth() / target.width(), box.getHeight() / target.height());
        return overall.farExceeds(local) ? local : overall;
    }

    private static double[] outline(GridMapping mapping)
    {
        double[] mesh = mapInset(mapping, SamplePoints.mesh(mapping.from(), SamplePoints.FEW_STEPS));
        return SamplePoints.isNearlyStraight(mesh) ? mesh : mapInset(mapping, SamplePoints.outline(mapping.from(), OUTLINE_STEPS));
    }

    private static double[] mapInset(GridMapping mapping, double[] points)
    {
        Grid target = mapping.from();
        Arrays.setAll(points, i -> clamp(points[i], INSET, (i % 2 == 0 ? target.width() : target.height()) - INSET));
        return mapping.map(points);
    }

    private boolean farExceeds(Reduction other)
    {
        return across > PLAUSIBLE_RATIO * other.across || down > PLAUSIBLE_RATIO * other.down;
    }

    boolean isSlight()
    {
        return across <= SLIGHT && down <= SLIGHT;
    }

    private static Reduction local(GridMapping mapping)
    {
        double[] middle = mapping.inverse().map(mapping.to().width() / 2.0, mapping.to().height() / 2.0);
        double x = isNaN(middle[0]) ? mapping.from().width() / 2.0 : clamp(middle[0], 0, mapping.from().width());
        double y = isNaN(middle[1]) ? mapping.from().height() / 2.0 : clamp(middle[1], 0, mapping.from().height());
        return at(mapping, x, y);
    }

    private static Reduction at(GridMapping mapping, double x, double y)
    {
        double[] points = mapping.map(x, y, x + 1, y, x, y + 1, x - 1, y, x, y - 1);
        return rounded(pixelExtent(points, 0), pixelExtent(points, 1));
    }

    /**
     * Of the steps to either side the smaller counts, since one may cross the seam of a global grid.
     */
    private static double pixelExtent(double[] points, int axis)
    {
        double centre = points[axis];
        return hypot(min(abs(points[2 + axis] - centre), abs(points[6 + axis] - centre)), min(abs(points[4 + axis] - centre), abs(points[8 + axis] - centre)));
    }

    private static Reduction rounded(double across, double down)
    {
        return new Reduction(rounded(across), rounded(down));
    }

    private static double rounded(double reduction)
    {
        if (isNaN(reduction) || reduction < 1) {
            return 1;
        }
        return abs(reduction - rint(reduction)) < WHOLE_NUMBER_TOLERANCE ? rint(reduction) : reduction;
    }
}
