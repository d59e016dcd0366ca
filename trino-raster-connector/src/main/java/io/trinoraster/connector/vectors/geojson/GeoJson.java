package io.trinoraster.connector.vectors.geojson;

import com.google.common.collect.Iterables;
import io.trino.spi.type.Type;
import io.trinoraster.connector.vectors.Attribute;
import io.trinoraster.connector.vectors.AttributeValues;
import io.trinoraster.connector.vectors.Features;
import io.trinoraster.connector.vectors.LayerCrs;
import io.trinoraster.connector.vectors.LayerSchema;
import io.trinoraster.connector.vectors.VectorFile;
import io.trinoraster.connector.vectors.VectorLayer;
import org.locationtech.jts.geom.Geometry;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

import static com.google.common.collect.ImmutableSet.toImmutableSet;
import static io.trinoraster.core.model.RasterException.invalid;

/**
 * A GeoJSON file. A property's type is the one that holds all its values.
 */
public record GeoJson(VectorFile file)
        implements VectorLayer
{
    private static final int MOST_PROPERTIES = 10_000;
    // After a byte order mark, blanks or a record separator, in any Unicode encoding
    private static final Pattern START = Pattern.compile("[\\s\\x00\\x1E\\xEF\\xBB\\xBF\\xFE\\xFF]*+[{\\[]");

    public static boolean recognizes(String head)
    {
        return START.matcher(head).lookingAt();
    }

    @Override
    public String name()
    {
        return file.baseName();
    }

    @Override
    public LayerSchema describe()
            throws IOException
    {
        GeoJsonParser parser = new GeoJsonParser(file);
        Map<String, Type> types = new LinkedHashMap<>();
        long count = 0;
        for (; parser.next(); count++) {
            parser.properties().forEach((name, value) -> {
                if (value == null) {
                    types.putIfAbsent(name, null);
                }
                else {
                    types.merge(name, value.type(), (first, second) -> AttributeValues.common(first, second).orElseThrow());
                }
            });
            if (types.size() > MOST_PROPERTIES) {
                throw invalid("%s has more than %s different properties", file.name(), MOST_PROPERTIES);
            }
        }
        Set<LayerCrs> systems = parser.crsNames().stream().map(name -> LayerCrs.parse(file.name(), name)).collect(toImmutableSet());
        if (systems.size() > 1) {
            throw invalid("The features of %s are in different systems, %s", file.name(), parser.crsNames());
        }
        List<Attribute> attributes = types.entrySet().stream().map(entry -> new Attribute(entry.getKey(), Optional.ofNullable(entry.getValue()))).toList();
        return new LayerSchema(attributes, Iterables.getFirst(systems, LayerCrs.ASSUMED_LON_LAT), count);
    }

    @Override
    public Features read(LayerSchema schema)
            throws IOException
    {
        GeoJsonParser parser = new GeoJsonParser(file);
        return new Features()
        {
            @Override
            public boolean next()
                    throws IOException
            {
                return parser.next();
            }

            @Override
            public Object value(int index)
            {
                GeoJsonParser.Literal value = parser.properties().get(schema.attributes().get(index).name());
                return value == null ? null : value.text();
            }

            @Override
            public Geometry geometry()
            {
                return parser.geometry();
            }
        };
    }
}
