package io.trinoraster.connector.vectors.geojson;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.google.common.collect.ImmutableList;
import io.trino.spi.type.Type;
import io.trinoraster.connector.vectors.AttributeValues;
import io.trinoraster.connector.vectors.FeatureStream;
import io.trinoraster.connector.vectors.VectorFile;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;

import java.io.IOException;
import java.io.InputStreamReader;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

import static com.fasterxml.jackson.core.JsonToken.END_ARRAY;
import static com.fasterxml.jackson.core.JsonToken.START_ARRAY;
import static com.fasterxml.jackson.core.JsonToken.START_OBJECT;
import static com.fasterxml.jackson.core.JsonToken.VALUE_NULL;
import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.BooleanType.BOOLEAN;
import static io.trino.spi.type.DoubleType.DOUBLE;
import static io.trino.spi.type.VarcharType.VARCHAR;
import static io.trinoraster.connector.vectors.Shapes.GEOMETRIES;
import static java.util.Objects.requireNonNullElse;

/**
 * Streams the features of GeoJSON text: any sequence or array of collections, features and bare geometries, with members in any order.
 */
final class GeoJsonParser
{
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_RS_CONTROL_CHAR, JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS, JsonReadFeature.ALLOW_TRAILING_COMMA, JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS)
            .streamReadConstraints(StreamReadConstraints.builder().maxNestingDepth(100).build())
            .build();

    /**
     * A number or nested value as the file spells it, so that a column of text loses no digit.
     */
    record Literal(Type type, String text) {}

    /**
     * The members of an object, which may be any of the three kinds until it has ended.
     */
    private static final class Members
    {
        private final Map<String, Literal> properties = new LinkedHashMap<>();
        private String type = "";
        private Literal id;
        private Members geometry;
        private List<Members> geometries = ImmutableList.of();
        private Object coordinates;
        private boolean isCollection;
        private boolean isFeature;
    }

    private final FeatureStream stream;
    private final JsonParser parser;
    private final Set<String> crsNames = new LinkedHashSet<>();
    private Members collection;
    private Members feature;

    GeoJsonParser(VectorFile file)
            throws IOException
    {
        stream = new FeatureStream(file);
        parser = file.encoding().isPresent() ? FACTORY.createParser(new InputStreamReader(stream, file.encoding().orElseThrow().newDecoder())) : FACTORY.createParser(stream);
    }

    boolean next()
            throws IOException
    {
        while (true) {
            stream.startFeature();
            JsonToken token = parser.nextToken();
            if (token == null) {
                return false;
            }
            if (collection != null && token == END_ARRAY) {
                Members ended = collection;
                collection = null;
                readMembers(ended);
            }
            else if (token == START_OBJECT) {
                feature = readMembers(new Members());
                if (!feature.isCollection) {
                    checkFeature();
                    return true;
                }
            }
            else if (token != VALUE_NULL && (collection != null || (token != START_ARRAY && token != END_ARRAY))) {
                throw new JsonParseException(parser, "a feature must be an object");
            }
        }
    }

    Map<String, Literal> properties()
    {
        return feature.properties;
    }

    Geometry geometry()
    {
        Members geometry = feature.isFeature ? feature.geometry : feature;
        return geometry == null ? null : build(geometry);
    }

    /**
     * From the {@code crs} members so far, of which the last may follow the features.
     */
    Set<String> crsNames()
    {
        return crsNames;
    }

    private void checkFeature()
            throws JsonParseException
    {
        feature.isFeature |= feature.type.equalsIgnoreCase("Feature");
        if (!feature.isFeature && feature.coordinates == null && !feature.type.equalsIgnoreCase("GeometryCollection")) {
            throw new JsonParseException(parser, "this is not GeoJSON: an object is no feature, collection or geometry");
        }
        if (feature.id != null && feature.properties.keySet().stream().noneMatch("id"::equalsIgnoreCase)) {
            feature.properties.put("id", feature.id);
        }
    }

    /**
     * Reads to the end of the object, or to the start of its features.
     */
    private Members readMembers(Members members)
            throws IOException
    {
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
            JsonToken token = parser.nextToken();
            members.isFeature |= name.equals("geometry");
            if (token == VALUE_NULL) {
                continue;
            }
            switch (name) {
                case "type" -> members.type = readLiteral().text();
                case "id" -> members.id = readLiteral();
                case "coordinates" -> members.coordinates = readCoordinates();
                case "crs" -> readCrs();
                case "geometry" -> members.geometry = readObject();
                case "geometries" -> {
                    expect(START_ARRAY, "geometries must be an array");
                    members.geometries = new ArrayList<>();
                    while (parser.nextToken() != END_ARRAY) {
                        members.geometries.add(readObject());
                    }
                }
                case "properties" -> readProperties(members);
                case "features" -> {
                    if (collection != null || !isOutermost()) {
                        parser.skipChildren();
                        continue;
                    }
                    expect(START_ARRAY, "features must be an array");
                    members.isCollection = true;
                    collection = members;
                    return members;
                }
                default -> parser.skipChildren();
            }
        }
        return members;
    }

    private boolean isOutermost()
    {
        // The array of features, its object, and perhaps an array around that
        int depth = parser.getParsingContext().getNestingDepth();
        return depth <= 2 || (depth == 3 && parser.getParsingContext().getParent().getParent().inArray());
    }

    private Members readObject()
            throws IOException
    {
        expect(START_OBJECT, "a geometry must be an object");
        return readMembers(new Members());
    }

    private void readProperties(Members members)
            throws IOException
    {
        // PHP writes an empty object as an array
        if (parser.currentToken() != START_OBJECT) {
            parser.skipChildren();
            return;
        }
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
            members.properties.put(name, parser.nextToken() == VALUE_NULL ? null : readLiteral());
        }
    }

    private void readCrs()
            throws IOException
    {
        if (parser.currentToken() != START_OBJECT) {
            crsNames.add(readLiteral().text());
            return;
        }
        Map<String, Literal> properties = readMembers(new Members()).properties;
        crsNames.add(Stream.of("name", "code", "urn", "href").map(properties::get).filter(Objects::nonNull).map(Literal::text).findFirst().orElse(""));
        if (crsNames.size() > 2) {
            throw new JsonParseException(parser, "its features are in different systems, " + crsNames);
        }
    }

    private Literal readLiteral()
            throws IOException
    {
        JsonToken token = parser.currentToken();
        if (token.isStructStart()) {
            StringWriter text = new StringWriter();
            try (JsonGenerator generator = FACTORY.createGenerator(text)) {
                generator.copyCurrentStructure(parser);
            }
            return new Literal(VARCHAR, text.toString());
        }
        String text = parser.getText();
        Type type = switch (token) {
            // As a double, a longer key would lose digits
            case VALUE_NUMBER_INT -> parser.getNumberType() == JsonParser.NumberType.BIG_INTEGER ? VARCHAR : BIGINT;
            case VALUE_NUMBER_FLOAT -> DOUBLE;
            case VALUE_TRUE, VALUE_FALSE -> BOOLEAN;
            default -> AttributeValues.typeOfText(text);
        };
        return new Literal(type, text);
    }

    /**
     * A position, or a list of what this returns.
     */
    private Object readCoordinates()
            throws IOException
    {
        expect(START_ARRAY, "coordinates must be arrays of numbers");
        if (parser.nextToken().isNumeric()) {
            double x = parser.getDoubleValue();
            parser.nextToken();
            Coordinate position = new Coordinate(x, parser.getDoubleValue());
            if (!position.isValid()) {
                throw new JsonParseException(parser, "coordinates must be finite");
            }
            for (int index = 2; parser.nextToken() != END_ARRAY; index++) {
                if (index == 2 && parser.currentToken() != VALUE_NULL) {
                    position.setZ(parser.getDoubleValue());
                }
                parser.skipChildren();
            }
            return position;
        }
        List<Object> parts = new ArrayList<>();
        for (; parser.currentToken() != END_ARRAY; parser.nextToken()) {
            parts.add(readCoordinates());
        }
        return parts;
    }

    private void expect(JsonToken token, String rule)
            throws JsonParseException
    {
        if (parser.currentToken() != token) {
            throw new JsonParseException(parser, rule);
        }
    }

    private static Geometry build(Members geometry)
    {
        if (geometry.type.equalsIgnoreCase("GeometryCollection")) {
            return GEOMETRIES.createGeometryCollection(geometry.geometries.stream().map(GeoJsonParser::build).toArray(Geometry[]::new));
        }
        return GeoJsonShapes.build(geometry.type, requireNonNullElse(geometry.coordinates, ImmutableList.of()));
    }
}
