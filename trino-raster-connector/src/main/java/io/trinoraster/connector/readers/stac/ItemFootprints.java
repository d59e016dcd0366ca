package io.trinoraster.connector.readers.stac;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BinaryNode;
import io.trinoraster.core.crs.GeometryFormats;
import io.trinoraster.core.model.Crs;
import org.locationtech.jts.geom.CoordinateFilter;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.Polygon;
import org.locationtech.jts.geom.util.AffineTransformation;
import org.locationtech.jts.geom.util.GeometryFixer;
import org.locationtech.jts.io.geojson.GeoJsonReader;

import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Pattern;

import static io.trinoraster.connector.readers.stac.StacJson.text;

final class ItemFootprints
{
    private static final GeometryFactory GEOMETRIES = new GeometryFactory();
    private static final Pattern UTM = Pattern.compile("(EPSG:)?32[67](0[1-9]|[1-5]\\d|60)");

    private ItemFootprints() {}

    static Optional<Geometry> of(JsonNode item)
    {
        JsonNode geometry = item.path("geometry");
        Geometry footprint;
        if (geometry.isObject()) {
            footprint = GeometryFormats.read("geometry", () -> new GeoJsonReader(GEOMETRIES).read(geometry.toString()));
        }
        else if (geometry instanceof BinaryNode binary) {
            footprint = GeometryFormats.fromBinary(binary.binaryValue());
        }
        else {
            return Optional.empty();
        }
        if (footprint.getEnvelopeInternal().getWidth() > 180 && crossesAntimeridian(item)) {
            footprint = cutAtAntimeridian(footprint);
        }
        footprint.setSRID(Crs.WGS84.srid());
        return Optional.of(footprint);
    }

    // No scene in a UTM zone is half as wide as the Earth, whatever its box says
    private static boolean crossesAntimeridian(JsonNode item)
    {
        JsonNode box = item.path("bbox");
        JsonNode properties = item.path("properties");
        return (box.isArray() && box.path(0).asDouble() > box.path(box.size() / 2).asDouble()) ||
                UTM.matcher(text(properties.path("proj:code")).orElse(properties.path("proj:epsg").asText())).matches();
    }

    // Producers leave such a footprint in one piece, which then goes the long way round
    private static Geometry cutAtAntimeridian(Geometry footprint)
    {
        if (!(footprint instanceof Polygon) || Arrays.stream(footprint.getCoordinates()).anyMatch(vertex -> Math.abs(vertex.getY()) == 90)) {
            return footprint;
        }
        Geometry whole = footprint.copy();
        whole.apply((CoordinateFilter) vertex -> vertex.setX(vertex.getX() < 0 ? vertex.getX() + 360 : vertex.getX()));
        whole.geometryChanged();
        whole = GeometryFixer.fix(whole);
        Geometry west = whole.intersection(GEOMETRIES.toGeometry(new Envelope(0, 180, -90, 90)));
        Geometry east = whole.intersection(GEOMETRIES.toGeometry(new Envelope(180, 360, -90, 90)));
        return west.union(AffineTransformation.translationInstance(-360, 0).transform(east));
    }
}
