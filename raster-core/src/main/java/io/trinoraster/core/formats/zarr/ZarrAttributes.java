package io.trinoraster.core.formats.zarr;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Streams;
import io.trinoraster.core.cubes.arrays.Attributes;
import io.trinoraster.core.cubes.arrays.NumberType;

import java.util.List;

import static java.util.stream.Collectors.joining;

/**
 * Attributes from JSON. The members of an object get names such as {@code _CRS.wkt}.
 */
final class ZarrAttributes
{
    private ZarrAttributes() {}

    static Attributes of(JsonNode object)
    {
        Attributes attributes = new Attributes();
        object.properties().forEach(member -> put(attributes, member.getKey(), member.getValue()));
        return attributes;
    }

    /**
     * GeoZarr lets a group state the CRS or the transform of all its arrays.
     */
    static void inherit(Attributes attributes, JsonNode own, JsonNode group)
    {
        boolean ownCrs = attributes.has("grid_mapping") || Streams.stream(own.fieldNames()).anyMatch(name -> name.startsWith("proj:"));
        group.properties().stream()
                .filter(member -> !own.has(member.getKey()) && (member.getKey().startsWith("spatial:") || (member.getKey().startsWith("proj:") && !ownCrs)))
                .forEach(member -> put(attributes, member.getKey(), member.getValue()));
    }

    private static void put(Attributes attributes, String name, JsonNode value)
    {
        if (value.isObject()) {
            value.properties().stream().filter(member -> !member.getValue().isObject()).forEach(member -> put(attributes, name + "." + member.getKey(), member.getValue()));
            return;
        }
        List<JsonNode> values = value.isArray() ? ImmutableList.copyOf(value) : ImmutableList.of(value);
        if (values.stream().allMatch(JsonNode::isNumber)) {
            NumberType type = values.stream().allMatch(JsonNode::isIntegralNumber) ? NumberType.LONG : NumberType.DOUBLE;
            attributes.put(name, type, values.stream().mapToDouble(JsonNode::asDouble).toArray());
        }
        else if (!value.isNull()) {
            attributes.put(name, values.stream().map(JsonNode::asText).collect(joining(",")));
        }
    }
}
