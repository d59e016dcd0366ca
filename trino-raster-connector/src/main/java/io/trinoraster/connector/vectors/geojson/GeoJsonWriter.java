package io.trinoraster.connector.vectors.geojson;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.google.common.collect.ImmutableList;
import io.trinoraster.connector.vectors.Attribute;
import io.trinoraster.connector.vectors.FeatureWriter;
import io.trinoraster.connector.vectors.Shapes;
import io.trinoraster.core.crs.CrsTransform;
import io.trinoraster.core.model.Crs;
import org.locationtech.jts.algorithm.Orientation;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.LineString;
import org.locationtech.jts.geom.LinearRing;
import org.locationtech.jts.geom.Point;
import org.locationtech.jts.geom.Polygon;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;

import static io.trinoraster.core.model.RasterException.invalid;
import static java.lang.Double.isFinite;

/**
 * Writes RFC 7946: longitude and latitude, with shells wound against the clock. Each feature has a line of its own.
 */
public final class GeoJsonWriter
        implements FeatureWriter
{
    private static final JsonFactory FACTORY = new JsonFactory();

    private final JsonGenerator json;
    private final List<Attribute> attributes;

    public GeoJsonWriter(Path file, String layer, List<Attribute> attributes)
            throws IOException
    {
        this.attributes = ImmutableList.copyOf(attributes);
        json = FACTORY.createGenerator(Files.newOutputStream(file));
        json.writeStartObject();
        json.writeStringField("type", "FeatureCollection");
        json.writeStringField("name", layer);
        json.writeArrayFieldStart("features");
    }

    @Override
    public void add(List<Object> values, Geometry geometry)
            throws IOException
    {
        json.writeStartObject();
        json.writeStringField("type", "Feature");
        json.writeObjectFieldStart("properties");
        for (int index = 0; index < values.size(); index++) {
            // JSON has no NaN or infinity
            json.writeObjectField(attributes.get(index).name(), values.get(index) instanceof Double number && !isFinite(number) ? null : values.get(index));
        }
        json.writeEndObject();
        json.writeFieldName("geometry");
        if (geometry == null || geometry.isEmpty()) {
            json.writeNull();
        }
        else {
            if (geometry.getSRID() != Crs.WGS84.srid()) {
                Shapes.move(geometry, CrsTransform.between(Crs.ofSrid(geometry.getSRID()), Crs.WGS84), Crs.WGS84.srid());
            }
            writeGeometry(geometry);
        }
        json.writeEndObject();
        json.writeRaw('\n');
    }

    @Override
    public void finish()
            throws IOException
    {
        json.writeEndArray();
        json.writeEndObject();
        json.writeRaw('\n');
    }

    @Override
    public void close()
            throws IOException
    {
        json.close();
    }

    private void writeGeometry(Geometry geometry)
            throws IOException
    {
        json.writeStartObject();
        json.writeStringField("type", geometry.getGeometryType());
        if (geometry.getGeometryType().equals(Geometry.TYPENAME_GEOMETRYCOLLECTION)) {
            json.writeArrayFieldStart("geometries");
            for (Geometry part : parts(geometry)) {
                writeGeometry(part);
            }
            json.writeEndArray();
        }
        else {
            json.writeFieldName("coordinates");
            writeCoordinates(geometry);
        }
        json.writeEndObject();
    }

    private void writeCoordinates(Geometry geometry)
            throws IOException
    {
        if (geometry instanceof Point point) {
            writePosition(point.getCoordinate());
            return;
        }
        json.writeStartArray();
        if (geometry instanceof LineString line) {
            for (Coordinate vertex : line.getCoordinates()) {
                writePosition(vertex);
            }
        }
        else if (geometry instanceof Polygon polygon) {
            for (int index = -1; index < polygon.getNumInteriorRing(); index++) {
                LinearRing ring = index < 0 ? polygon.getExteriorRing() : polygon.getInteriorRingN(index);
                writeCoordinates(Orientation.isCCWArea(ring.getCoordinates()) == (index < 0) ? ring : ring.reverse());
            }
        }
        else {
            for (Geometry part : parts(geometry)) {
                writeCoordinates(part);
            }
        }
        json.writeEndArray();
    }

    private void writePosition(Coordinate vertex)
            throws IOException
    {
        if (!Shapes.LON_LAT.covers(vertex)) {
            throw invalid("(%s, %s) is no longitude and latitude. Give the geometries their EPSG code with ST_SetSRID", vertex.x, vertex.y);
        }
        json.writeArray(new double[] {vertex.x, vertex.y, vertex.getZ()}, 0, isFinite(vertex.getZ()) ? 3 : 2);
    }

    private static List<Geometry> parts(Geometry collection)
    {
        return IntStream.range(0, collection.getNumGeometries()).mapToObj(collection::getGeometryN).filter(part -> !part.isEmpty()).toList();
    }
}
