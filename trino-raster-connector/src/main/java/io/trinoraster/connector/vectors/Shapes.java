package io.trinoraster.connector.vectors;

import io.trinoraster.core.crs.CrsTransform;
import io.trinoraster.core.crs.GeometryFormats;
import io.trinoraster.core.model.RasterException;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.CoordinateList;
import org.locationtech.jts.geom.CoordinateSequence;
import org.locationtech.jts.geom.CoordinateSequenceFilter;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.LineString;
import org.locationtech.jts.geom.LinearRing;
import org.locationtech.jts.geom.Polygon;

import java.util.List;
import java.util.regex.Pattern;

import static io.trinoraster.core.model.RasterException.invalid;
import static java.lang.Double.isNaN;

/**
 * Builds geometries from the vertices in files, and moves them between systems.
 */
public final class Shapes
{
    public static final GeometryFactory GEOMETRIES = new GeometryFactory();
    // Grids overhang the pole a little, and some count longitude from 0 to 360
    public static final Envelope LON_LAT = new Envelope(-361, 361, -91, 91);
    public static final String CURVES = "curves and surfaces are not supported. Turn them into lines and polygons with ogr2ogr -nlt CONVERT_TO_LINEAR";
    private static final Pattern CURVE_IN_WKB = Pattern.compile("unknown geometry type ([123]00[89]|[89]|([123]0)?1[0-7])$");

    private Shapes() {}

    public static Geometry fromBinary(byte[] bytes)
    {
        try {
            return GeometryFormats.fromBinary(bytes);
        }
        catch (RasterException e) {
            throw CURVE_IN_WKB.matcher(e.getMessage()).find() ? invalid(CURVES) : e;
        }
    }

    /**
     * A line of one vertex, which GDAL reads and JTS refuses, gets it twice.
     */
    public static LineString line(Coordinate[] vertices)
    {
        return GEOMETRIES.createLineString(vertices.length == 1 ? new Coordinate[] {vertices[0], vertices[0].copy()} : vertices);
    }

    /**
     * Closes a ring that its writer left open.
     */
    public static LinearRing ring(Coordinate[] vertices)
    {
        CoordinateList closed = new CoordinateList(vertices);
        closed.closeRing();
        while (!closed.isEmpty() && closed.size() < 4) {
            closed.add(vertices[0].copy(), true);
        }
        return GEOMETRIES.createLinearRing(closed.toCoordinateArray());
    }

    public static Polygon polygon(List<LinearRing> rings)
    {
        return rings.isEmpty() ? GEOMETRIES.createPolygon() : GEOMETRIES.createPolygon(rings.getFirst(), rings.subList(1, rings.size()).toArray(LinearRing[]::new));
    }

    /**
     * Moves x and y in place. No vertex may be shared.
     */
    public static void move(Geometry geometry, CrsTransform transform, int srid)
    {
        double[] xy = new double[2];
        geometry.apply(new CoordinateSequenceFilter()
        {
            @Override
            public void filter(CoordinateSequence vertices, int index)
            {
                xy[0] = vertices.getX(index);
                xy[1] = vertices.getY(index);
                transform.transform(xy, 1);
                if (isNaN(xy[0])) {
                    throw invalid("The point (%s, %s) has no place in EPSG:%s", vertices.getX(index), vertices.getY(index), srid);
                }
                vertices.setOrdinate(index, CoordinateSequence.X, xy[0]);
                vertices.setOrdinate(index, CoordinateSequence.Y, xy[1]);
            }

            @Override
            public boolean isDone()
            {
                return false;
            }

            @Override
            public boolean isGeometryChanged()
            {
                return true;
            }
        });
    }
}
