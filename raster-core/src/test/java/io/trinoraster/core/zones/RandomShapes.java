package io.trinoraster.core.zones;

import io.trinoraster.core.model.Grid;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.LinearRing;
import org.locationtech.jts.geom.Polygon;

import java.util.Random;
import java.util.stream.Stream;

/**
 * Seeded grids, and geometries that lie around and across them.
 */
final class RandomShapes
{
    private static final GeometryFactory FACTORY = new GeometryFactory();

    private final Random random;
    private final Grid grid;
    // Vertices snap to this share of a pixel, which provokes ties; 0 leaves them free
    private final double step;

    private RandomShapes(Random random, Grid grid, double step)
    {
        this.random = random;
        this.grid = grid;
        this.step = step;
    }

    /**
     * Pixels that are not square, north-up, south-up or rotated.
     */
    static RandomShapes free(Random random)
    {
        double width = random.nextDouble(0.1, 30);
        double height = random.nextDouble(0.1, 30) * (random.nextInt(4) == 0 ? 1 : -1);
        double angle = random.nextBoolean() ? 0 : random.nextDouble(2 * Math.PI);
        Grid grid = new Grid(
                random.nextInt(1, 70),
                random.nextInt(1, 70),
                random.nextDouble(-1e5, 1e5),
                random.nextDouble(-1e5, 1e5),
                width * Math.cos(angle),
                height * Math.cos(angle),
                -height * Math.sin(angle),
                width * Math.sin(angle));
        return new RandomShapes(random, grid, 0);
    }

    /**
     * Vertices on corners, edges and centres of pixels, in coordinates that doubles hold exactly.
     */
    static RandomShapes snapped(Random random)
    {
        return new RandomShapes(random, new Grid(random.nextInt(1, 30), random.nextInt(1, 30), 128, 64, 2, random.nextBoolean() ? 4 : -4, 0, 0), 0.5);
    }

    Grid grid()
    {
        return grid;
    }

    /**
     * With holes and parts, which may overlap.
     */
    Geometry polygons()
    {
        Polygon[] parts = Stream.generate(this::polygon).limit(random.nextInt(1, 4)).toArray(Polygon[]::new);
        return parts.length == 1 ? parts[0] : FACTORY.createMultiPolygon(parts);
    }

    Geometry line()
    {
        return FACTORY.createLineString(Stream.generate(this::anywhere).limit(random.nextInt(2, 6)).toArray(Coordinate[]::new));
    }

    Geometry points()
    {
        return FACTORY.createMultiPointFromCoords(Stream.generate(this::anywhere).limit(random.nextInt(1, 9)).toArray(Coordinate[]::new));
    }

    Geometry collection()
    {
        return FACTORY.createGeometryCollection(new Geometry[] {points(), line(), polygons()});
    }

    Geometry rectangle()
    {
        return FACTORY.toGeometry(new Envelope(anywhere(), anywhere()));
    }

    private Polygon polygon()
    {
        double column = random.nextDouble(grid.width());
        double row = random.nextDouble(grid.height());
        double radius = random.nextDouble(0.3, 2 + Math.max(grid.width(), grid.height()) * 0.6);
        LinearRing[] holes = random.nextBoolean() ? new LinearRing[] {ring(column, row, radius / 4)} : null;
        return FACTORY.createPolygon(ring(column, row, radius), holes);
    }

    private LinearRing ring(double column, double row, double radius)
    {
        int corners = random.nextInt(3, 25);
        double turn = (random.nextBoolean() ? 2 : -2) * Math.PI / corners;
        Coordinate[] points = new Coordinate[corners + 1];
        for (int i = 0; i < corners; i++) {
            double angle = turn * (i + random.nextDouble(0.4));
            double distance = radius * random.nextDouble(0.4, 1);
            points[i] = world(column + distance * Math.cos(angle), row + distance * Math.sin(angle));
        }
        points[corners] = points[0];
        return FACTORY.createLinearRing(points);
    }

    private Coordinate anywhere()
    {
        return world(random.nextDouble(-4, grid.width() + 4), random.nextDouble(-4, grid.height() + 4));
    }

    private Coordinate world(double column, double row)
    {
        return new Coordinate(grid.worldX(snap(column), snap(row)), grid.worldY(snap(column), snap(row)));
    }

    private double snap(double position)
    {
        return step == 0 ? position : Math.rint(position / step) * step;
    }
}
