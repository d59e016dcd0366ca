package io.trinoraster.core.vectorize;

import io.trinoraster.core.memory.Limits;
import io.trinoraster.core.memory.MemoryBudget;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.Cancellation;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Raster;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.LinearRing;
import org.locationtech.jts.geom.Polygon;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

import static com.google.common.collect.ImmutableList.toImmutableList;

/**
 * Outlines each of a band's {@link Regions} as a valid polygon. Where a region touches itself at a corner the outline
 * stays with the pixel outside, so no ring touches itself: rings only touch each other, at single points.
 */
public final class Polygonizer
{
    // Directions run clockwise from east. Going that way from a corner, the pixel on the right lies at this offset
    private static final int[] STEP_X = {1, 0, -1, 0};
    private static final int[] STEP_Y = {0, 1, 0, -1};
    private static final int[] RIGHT_X = {0, -1, -1, 0};
    private static final int[] RIGHT_Y = {0, 0, -1, -1};
    private static final int EAST = 0;

    // Of JTS objects, and of their copy in the result
    private static final int POINT_BYTES = 64;
    private static final int RING_BYTES = 256;

    public record ValuedPolygon(Geometry polygon, double value) {}

    private final PixelGeometry geometry;
    private final Pixels pixels;
    private final Regions regions;
    private final BitSet tracedTops = new BitSet();
    private long resultBytes;

    private Polygonizer(Raster raster, Band band)
    {
        geometry = new PixelGeometry(raster);
        pixels = Limits.readWhole(raster, band);
        regions = new Regions(pixels, Connectedness.EDGES);
    }

    /**
     * In the row-major order of the regions' first pixels.
     */
    public static List<ValuedPolygon> polygonize(Raster raster, Band band)
    {
        return new Polygonizer(raster, band).polygons();
    }

    private List<ValuedPolygon> polygons()
    {
        // A region's first pixel lies on its shell, so the shell is traced before the holes
        Map<Integer, List<LinearRing>> rings = new LinkedHashMap<>();
        for (int row = 0; row < pixels.height(); row++) {
            Cancellation.poll();
            for (int column = 0; column < pixels.width(); column++) {
                int region = regions.at(column, row);
                if (region != Regions.NONE && regions.at(column, row - 1) != region && !tracedTops.get(row * pixels.width() + column)) {
                    rings.computeIfAbsent(region, _ -> new ArrayList<>(1)).add(trace(region, column, row));
                }
            }
        }
        return rings.entrySet().stream()
                .map(entry -> new ValuedPolygon(export(toPolygon(entry.getValue())), pixels.value(entry.getKey())))
                .filter(region -> !region.polygon().isEmpty())
                .collect(toImmutableList());
    }

    private Geometry export(Polygon polygon)
    {
        Geometry exported = geometry.export(polygon);
        for (int added = polygon.getNumPoints(); added < exported.getNumPoints(); added++) {
            reserve(POINT_BYTES);
        }
        return exported;
    }

    private Polygon toPolygon(List<LinearRing> rings)
    {
        return geometry.factory().createPolygon(rings.getFirst(), rings.subList(1, rings.size()).toArray(LinearRing[]::new));
    }

    /**
     * Walks with the region on the right, from a pixel's upper left corner, which is always a corner of the ring too.
     */
    private LinearRing trace(int region, int startX, int startY)
    {
        reserve(RING_BYTES);
        List<Coordinate> corners = new ArrayList<>();
        corners.add(geometry.coordinate(startX, startY));
        int x = startX;
        int y = startY;
        int direction = EAST;
        do {
            if (direction == EAST) {
                tracedTops.set(y * pixels.width() + x);
            }
            x += STEP_X[direction];
            y += STEP_Y[direction];
            int next = nextDirection(region, x, y, direction);
            if (next != direction) {
                reserve(POINT_BYTES);
                corners.add(geometry.coordinate(x, y));
                direction = next;
            }
        }
        while (x != startX || y != startY);
        return geometry.factory().createLinearRing(corners.toArray(Coordinate[]::new));
    }

    private int nextDirection(int region, int x, int y, int direction)
    {
        int left = (direction + 3) % 4;
        if (regions.at(x + RIGHT_X[left], y + RIGHT_Y[left]) == region) {
            return left;
        }
        if (regions.at(x + RIGHT_X[direction], y + RIGHT_Y[direction]) == region) {
            return direction;
        }
        return (direction + 1) % 4;
    }

    private void reserve(int bytes)
    {
        // In whole steps, since the budget takes a lock
        long step = 1 << 16;
        if ((resultBytes + bytes) / step > resultBytes / step) {
            MemoryBudget.reserve(step);
        }
        resultBytes += bytes;
        Limits.checkValueSize("The first part of the array of polygons", resultBytes);
    }
}
