package io.trinoraster.map.layers;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

import static java.util.stream.Collectors.joining;

/**
 * How a layer is drawn. All of it is in a tile's address.
 *
 * @param bands one band, or three for red, green and blue; of geometries, the position of the column that colours them, or none
 * @param colors a colour map of RS_AsPNG, or {@value #COLOR_TABLE}
 * @param time empty to draw the rows of all times
 */
public record Style(List<Integer> bands, String colors, double min, double max, Optional<String> time)
{
    static final String COLOR_TABLE = "table";
    static final String DEFAULT_COLORS = "viridis";

    public static Style parse(Map<String, String> parameters)
    {
        return new Style(
                Stream.of(parameters.getOrDefault("bands", "").split(",")).filter(band -> !band.isEmpty()).map(Integer::valueOf).toList(),
                parameters.getOrDefault("colors", DEFAULT_COLORS),
                Double.parseDouble(parameters.getOrDefault("min", "0")),
                Double.parseDouble(parameters.getOrDefault("max", "1")),
                Optional.ofNullable(parameters.get("time")).filter(time -> !time.isEmpty()));
    }

    public Map<String, String> parameters()
    {
        return Map.of("bands", bands.stream().map(String::valueOf).collect(joining(",")), "colors", colors, "min", String.valueOf(min), "max", String.valueOf(max), "time", time.orElse(""));
    }
}
