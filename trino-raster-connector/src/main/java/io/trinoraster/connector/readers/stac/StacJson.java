package io.trinoraster.connector.readers.stac;

import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.google.common.base.Ascii;
import com.google.common.primitives.Doubles;

import java.util.Optional;
import java.util.stream.Stream;

import static io.trinoraster.core.model.RasterException.invalid;

/**
 * Reading the JSON of STAC, in which a missing field and a null mean the same.
 */
final class StacJson
{
    // Python writes a bare NaN for the nodata value of floats
    static final JsonMapper JSON = JsonMapper.builder().enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS).build();

    private StacJson() {}

    static Optional<String> text(JsonNode node)
    {
        return node.isValueNode() && !node.isNull() ? Optional.of(node.asText()) : Optional.empty();
    }

    static Optional<Double> number(JsonNode node, String name)
    {
        if (node.isNumber()) {
            return Optional.of(node.doubleValue());
        }
        if (node.isMissingNode() || node.isNull()) {
            return Optional.empty();
        }
        Double value = switch (Ascii.toLowerCase(node.asText())) {
            case "nan" -> (Double) Double.NaN;
            case "inf" -> (Double) Double.POSITIVE_INFINITY;
            case "-inf" -> (Double) Double.NEGATIVE_INFINITY;
            default -> Doubles.tryParse(node.asText());
        };
        if (value == null) {
            throw invalid("its %s is not a number", name);
        }
        return Optional.of(value);
    }

    /**
     * A field from the first of the objects that has it.
     */
    static JsonNode inherited(String name, JsonNode... objects)
    {
        return Stream.of(objects).filter(object -> object.hasNonNull(name)).findFirst().map(object -> object.get(name)).orElse(MissingNode.getInstance());
    }

    static Stream<JsonNode> links(JsonNode document, String relation)
    {
        return document.path("links").valueStream().filter(link -> link.path("rel").asText().equals(relation) && link.path("href").isTextual());
    }
}
