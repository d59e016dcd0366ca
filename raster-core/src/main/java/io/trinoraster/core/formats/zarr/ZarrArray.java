package io.trinoraster.core.formats.zarr;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.CharMatcher;
import com.google.common.collect.Streams;
import io.trinoraster.core.cubes.arrays.Attributes;
import io.trinoraster.core.cubes.arrays.Dimension;
import io.trinoraster.core.cubes.arrays.NumberType;
import io.trinoraster.core.cubes.arrays.Variable;
import io.trinoraster.core.io.NumberText;

import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.ByteOrder.LITTLE_ENDIAN;

/**
 * The metadata of one array, in either format.
 *
 * @param prefix what the keys of its chunks start with
 */
record ZarrArray(ZarrStore store, String prefix, boolean version3, JsonNode metadata)
{
    private static final int MAX_DIMENSIONS = 32;
    private static final Pattern NUMPY_TIME = Pattern.compile("[<>]M8\\[(\\w+)]");
    private static final String FILL_VALUE = "_FillValue";

    Variable toVariable(String name, JsonNode own, JsonNode group)
    {
        int[] shape = lengths(metadata.required("shape"));
        JsonNode names = dimensionNames(own);
        List<Dimension> dimensions = IntStream.range(0, shape.length).mapToObj(i -> new Dimension(names.path(i).asText("").isEmpty() ? "dimension_" + i : names.path(i).asText(), shape[i])).toList();
        Attributes attributes = ZarrAttributes.of(own);
        ZarrAttributes.inherit(attributes, own, group);
        timeUnit().ifPresent(unit -> {
            attributes.put("units", unit + " since 1970-01-01");
            attributes.put("calendar", "proleptic_gregorian");
        });
        Optional<NumberType> type = type();
        type.ifPresent(number -> noData(number, own.path(FILL_VALUE)).ifPresent(value -> attributes.put(FILL_VALUE, number, value)));
        return new Variable(name, dimensions, type, typeName(), attributes, () -> new ZarrChunks(this, type.orElseThrow(), shape.length));
    }

    boolean namesDimensions(JsonNode own)
    {
        return Streams.stream(dimensionNames(own)).anyMatch(name -> !name.asText("").isEmpty());
    }

    private JsonNode dimensionNames(JsonNode own)
    {
        return metadata.hasNonNull("dimension_names") ? metadata.get("dimension_names") : own.path("_ARRAY_DIMENSIONS");
    }

    static int[] lengths(JsonNode array)
    {
        checkArgument(array.isArray() && array.size() <= MAX_DIMENSIONS, "a shape is no list of at most %s numbers", MAX_DIMENSIONS);
        checkArgument(Streams.stream(array).allMatch(length -> length.isInt() && length.asInt() >= 0), "%s is no list of lengths below 2^31", array);
        return Streams.stream(array).mapToInt(JsonNode::asInt).toArray();
    }

    private Optional<String> timeUnit()
    {
        JsonNode type = metadata.path("data_type");
        if (type.path("name").asText().equals("numpy.datetime64") && type.path("configuration").path("scale_factor").asInt(1) == 1) {
            return Optional.of(type.path("configuration").path("unit").asText()).map(ZarrArray::spelledOut);
        }
        return Optional.of(NUMPY_TIME.matcher(metadata.path("dtype").asText())).filter(Matcher::matches).map(matcher -> spelledOut(matcher.group(1)));
    }

    private static String spelledOut(String numpyUnit)
    {
        return switch (numpyUnit) {
            case "Y" -> "years";
            case "M" -> "months";
            case "W" -> "weeks";
            case "m" -> "minutes";
            default -> numpyUnit;
        };
    }

    private String typeName()
    {
        JsonNode type = metadata.path(version3 ? "data_type" : "dtype");
        return type.isTextual() ? type.asText() : type.path("name").asText("structured");
    }

    private Optional<NumberType> type()
    {
        if (timeUnit().isPresent()) {
            return Optional.of(NumberType.LONG);
        }
        return Optional.ofNullable(switch (CharMatcher.anyOf("<>|").trimLeadingFrom(typeName())) {
            case "int8", "i1" -> NumberType.BYTE;
            case "uint8", "u1", "bool", "b1" -> NumberType.UNSIGNED_BYTE;
            case "int16", "i2" -> NumberType.SHORT;
            case "uint16", "u2" -> NumberType.UNSIGNED_SHORT;
            case "int32", "i4" -> NumberType.INT;
            case "uint32", "u4" -> NumberType.UNSIGNED_INT;
            case "int64", "i8" -> NumberType.LONG;
            case "uint64", "u8" -> NumberType.UNSIGNED_LONG;
            case "float16", "f2" -> NumberType.HALF;
            case "float32", "f4" -> NumberType.FLOAT;
            case "float64", "f8" -> NumberType.DOUBLE;
            default -> null;
        });
    }

    /**
     * The value of chunks that were never written. It is 0 where the array states none, as in GDAL and Python.
     */
    double fill(NumberType type)
    {
        JsonNode value = metadata.path("fill_value");
        if (!value.isTextual()) {
            return value.asDouble(0);
        }
        if (value.asText().startsWith("0x")) {
            return type.read(ByteBuffer.wrap(HexFormat.of().parseHex(value.asText().substring(2))), 0);
        }
        return value.asText().equals("NaT") ? Long.MIN_VALUE : NumberText.parse(value.asText()).orElseThrow(() -> new IllegalArgumentException("the fill value %s is no number".formatted(value)));
    }

    /**
     * Format 2 keeps nodata in the fill value. Format 3 must have a fill value, so there the default of 0 says nothing.
     */
    private OptionalDouble noData(NumberType type, JsonNode attribute)
    {
        if (attribute.isTextual() && NumberText.parse(attribute.asText()).isEmpty()) {
            // As xarray writes a float into format 3
            return OptionalDouble.of(ByteBuffer.wrap(Base64.getDecoder().decode(attribute.asText())).order(LITTLE_ENDIAN).getDouble());
        }
        JsonNode value = metadata.path("fill_value");
        if (attribute.isNumber() || attribute.isTextual() || value.isNull() || value.isMissingNode() || value.isBoolean() || (version3 && fill(type) == 0)) {
            return OptionalDouble.empty();
        }
        return OptionalDouble.of(fill(type));
    }
}
