package io.trinoraster.core.grids;

import com.google.common.collect.ImmutableList;
import io.trinoraster.core.crs.CoordinateSystems;
import io.trinoraster.core.crs.CrsTransform;
import io.trinoraster.core.crs.Footprints;
import io.trinoraster.core.crs.GeometryPlacement;
import io.trinoraster.core.model.Cancellation;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Geolocation;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.model.Window;
import io.trinoraster.core.warp.ProjectedGrid;
import io.trinoraster.core.warp.Warp;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryCollection;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.Point;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static java.lang.Double.isFinite;
import static java.lang.Double.isNaN;
import static java.lang.Math.ceilDiv;
import static java.lang.Math.clamp;
import static java.lang.Math.max;
import static java.lang.Math.min;

/**
 * Puts what is to be covered with tiles into a grid's CRS, as points, lines and polygons. They may lie in any turn of the Earth.
 */
final class GridShapes
{
    static final GeometryFactory FACTORY = new GeometryFactory();

    // What a curved outline may bulge between its sample points, as a share of its box
    private static final double BULGE = 0.05;
    // A geometry is placed to a small fraction of the pixels of the area around it, which need not be as fine as the grid's
    private static final int GRID_PIXELS_PER_AREA_PIXEL = 10;
    private static final int MAX_AREA_SIDE = 100_000;
    private static final double LEAST_SIZE = 1e-7;
    private static final int MAX_PATCHES = 64;
    private static final int PATCH_STEPS = 4;

    private final TileGrid grid;
    private final KeyRanges keys;
    private final double period;

    /**
     * What lies outside the keys may be left out.
     */
    GridShapes(TileGrid grid, KeyRanges keys)
    {
        this.grid = grid;
        this.keys = keys;
        period = CoordinateSystems.period(grid.crs());
    }

    List<Geometry> of(Raster raster)
    {
        Warp.checkBothPlaced(raster.crs(), grid.crs());
        if (CoordinateSystems.same(raster.crs(), grid.crs())) {
            return ImmutableList.of(Footprints.convexHull(raster.grid(), raster.crs()));
        }
        return of(Footprints.outline(raster.grid(), raster.crs()));
    }

    List<Geometry> of(Geometry geometry)
    {
        return parts(geometry).flatMap(part -> parts(place(part, geometry.getSRID()))).collect(toImmutableList());
    }

    private static Stream<Geometry> parts(Geometry geometry)
    {
        if (geometry instanceof GeometryCollection) {
            return IntStream.range(0, geometry.getNumGeometries()).mapToObj(geometry::getGeometryN).flatMap(GridShapes::parts);
        }
        return geometry.isEmpty() ? Stream.empty() : Stream.of(geometry);
    }

    private Geometry place(Geometry original, int srid)
    {
        Cancellation.poll();
        // The parts of a collection need not carry its SRID
        Geometry part = original.copy();
        part.setSRID(srid);
        Crs crs = srid == 0 ? Crs.WGS84 : Crs.ofSrid(srid);
        GeometryPlacement placement = new GeometryPlacement(part);
        if (part instanceof Point point) {
            double[] position = GeometryPlacement.gridPosition(point, grid.first(), grid.crs());
            return isNaN(position[0]) ? FACTORY.createPoint() : FACTORY.createPoint(new Coordinate(grid.first().worldX(position[0], 0), grid.first().worldY(0, position[1])));
        }
        Envelope box = part.getEnvelopeInternal();
        if (!grid.crs().isNone() && !CoordinateSystems.same(crs, grid.crs())) {
            box = ProjectedGrid.box(over(box, 1, 1), crs, grid.crs());
            box.expandBy(BULGE * box.maxExtent() + LEAST_SIZE);
            box = box.intersection(wantedArea());
        }
        if (box.isNull()) {
            // Refuses coordinates that cannot be meant in their CRS
            placement.into(grid.first().crop(new Window(0, 0, 1, 1)), grid.crs());
            return FACTORY.createPoint();
        }
        return placement.into(over(box, areaSide(box.getWidth()), areaSide(box.getHeight())), grid.crs());
    }

    private Envelope wantedArea()
    {
        Grid first = grid.first();
        double highest = CoordinateSystems.isGeographic(grid.crs()) ? period / 4 : Double.MAX_VALUE;
        return new Envelope(
                period > 0 ? -2 * period : first.worldX((double) first.width() * keys.x().getFirst().first(), 0),
                period > 0 ? 2 * period : first.worldX(first.width() * (keys.x().getLast().last() + 1.0), 0),
                clamp(first.worldY(0, (double) first.height() * keys.y().getFirst().first()), -highest, highest),
                clamp(first.worldY(0, first.height() * (keys.y().getLast().last() + 1.0)), -highest, highest));
    }

    private int areaSide(double size)
    {
        return (int) clamp(size / grid.first().scaleX() / GRID_PIXELS_PER_AREA_PIXEL, 1, MAX_AREA_SIDE);
    }

    private static Grid over(Envelope box, int width, int height)
    {
        // Thin pixels would ask for a needlessly fine tolerance
        double least = max(LEAST_SIZE, box.maxExtent() / max(width, height) / 100);
        return new Grid(width, height, box.getMinX(), box.getMaxY(), max(least, box.getWidth() / width), -max(least, box.getHeight() / height), 0, 0);
    }

    /**
     * Boxes that together hold a raster which no affine grid places. Its outline would not do, since a swath or an ocean model's grid may fold around a pole.
     */
    List<Geometry> of(Grid size, Geolocation geolocation)
    {
        Warp.checkBothPlaced(geolocation.crs(), grid.crs());
        CrsTransform transform = CrsTransform.between(geolocation.crs(), grid.crs());
        int across = min(MAX_PATCHES, ceilDiv(size.width(), PATCH_STEPS));
        int down = min(MAX_PATCHES, ceilDiv(size.height(), PATCH_STEPS));
        ImmutableList.Builder<Geometry> boxes = ImmutableList.builder();
        double[] points = new double[2 * (PATCH_STEPS + 1) * (PATCH_STEPS + 1)];
        for (int patch = 0; patch < across * down; patch++) {
            Cancellation.poll();
            for (int i = 0; i < points.length / 2; i++) {
                points[2 * i] = size.width() * (patch % across + (double) (i % (PATCH_STEPS + 1)) / PATCH_STEPS) / across;
                points[2 * i + 1] = size.height() * (patch / across + (double) (i / (PATCH_STEPS + 1)) / PATCH_STEPS) / down;
            }
            geolocation.toWorld(points);
            transform.transform(points, points.length / 2);
            Envelope box = patchBox(points);
            if (!box.isNull()) {
                boxes.add(FACTORY.toGeometry(box));
            }
        }
        return boxes.build();
    }

    private Envelope patchBox(double[] points)
    {
        Envelope box = new Envelope();
        for (int i = 0; i < points.length; i += 2) {
            if (isFinite(points[i] + points[i + 1])) {
                box.expandToInclude(box.isNull() ? points[i] : CoordinateSystems.nearestCopy(points[i], box, period), points[i + 1]);
            }
        }
        // Longitudes that spread this far lie around a pole
        if (period > 0 && box.getWidth() > period / 4) {
            box.expandBy(period / 2, box.getHeight());
        }
        // A step to every side, for what lies between the last sample and missing coordinates
        box.expandBy(box.getWidth() / PATCH_STEPS + LEAST_SIZE, box.getHeight() / PATCH_STEPS + LEAST_SIZE);
        return box;
    }
}
