package io.trinoraster.core.crs;

import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.Raster;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.Point;
import org.locationtech.jts.geom.util.GeometryFixer;

import java.util.Arrays;
import java.util.Optional;

import static io.trinoraster.core.crs.Geometries.FACTORY;
import static java.lang.Double.isNaN;

/**
 * Hands out points and polygons that were drawn in a raster's CRS. A geometry names its CRS only by a code,
 * so where the CRS has none they move to EPSG:4326. Where it cannot be transformed either, they keep their coordinates and SRID 0.
 */
public final class GeometryExport
{
    private static final double EARTH_MARGIN_IN_PIXELS = 1e-2;

    private final Grid grid;
    private final Crs crs;
    // Absent where the coordinates stay as they are
    private final Optional<ReferenceSystem> system;

    public GeometryExport(Raster raster)
    {
        grid = raster.grid();
        crs = raster.crs();
        system = crs.srid() == 0 ? ReferenceSystem.find(crs) : Optional.empty();
    }

    /**
     * Takes over the geometry. What lies off the Earth is cut away, and a polygon across the antimeridian is cut in two.
     */
    public Geometry export(Geometry geometry)
    {
        Geometry result = system.isEmpty() || geometry.isEmpty() ? geometry : toLonLat(geometry);
        result.setSRID(system.isEmpty() ? crs.srid() : Crs.WGS84.srid());
        return result;
    }

    private Geometry toLonLat(Geometry geometry)
    {
        if (geometry instanceof Point point) {
            double[] xy = lonLat(point.getCoordinate());
            return isNaN(xy[0]) ? FACTORY.createPoint() : FACTORY.createPoint(new Coordinate(Longitudes.wrap(xy[0]), xy[1]));
        }
        boolean onEarth = Arrays.stream(geometry.getCoordinates()).noneMatch(vertex -> isNaN(lonLat(vertex)[0]));
        Geometry result = LonLatShapes.of(onEarth ? geometry : partOnEarth(geometry), crs);
        return result.isEmpty() ? FACTORY.createPolygon() : Longitudes.wrap(result);
    }

    private Geometry partOnEarth(Geometry polygon)
    {
        // Around the polygon, and at the raster's resolution, which decides how closely the edge of the Earth is followed
        double pixel = Footprints.pixelSize(grid);
        Envelope box = polygon.getEnvelopeInternal();
        Grid around = new Grid((int) (box.getWidth() / pixel + 3), (int) (box.getHeight() / pixel + 3), box.getMinX() - pixel, box.getMaxY() + pixel, pixel, -pixel, 0, 0);
        Geometry earth = new GeometryPlacement(Footprints.outline(around, crs)).into(around, crs);
        return Geometries.intersection(polygon, GeometryFixer.fix(earth).buffer(-EARTH_MARGIN_IN_PIXELS * pixel));
    }

    private double[] lonLat(Coordinate vertex)
    {
        double[] xy = {vertex.x, vertex.y};
        system.orElseThrow().toLonLat(xy, 0);
        return xy;
    }
}
