package io.trinoraster.map;

import io.trinoraster.map.layers.Layer;
import io.trinoraster.map.layers.LayerDescription;
import io.trinoraster.map.layers.Style;
import io.trinoraster.map.layers.Tile;
import io.trinoraster.map.layers.TileImage;
import io.trinoraster.map.trino.Job;

import java.io.IOException;
import java.net.URLEncoder;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

/**
 * A layer's XYZ and TileJSON addresses. They hold the layer's own secret and not the token, so they show its pictures and allow nothing else.
 */
final class TileRoutes
{
    static final String PREFIX = "tiles";

    private static final Pattern ADDRESS = Pattern.compile(PREFIX + "/(\\w+)/(?:tiles\\.json|(\\d{1,2})/(\\d{1,9})/(\\d{1,9})\\.png)");
    private static final double LAST_LATITUDE = 85.051129;

    private final Recent<Layer> layers;
    private final long maxPixels;

    TileRoutes(Recent<Layer> layers, long maxPixels)
    {
        this.layers = layers;
        this.maxPixels = maxPixels;
    }

    Response answer(Request request, Job job)
            throws IOException, SQLException
    {
        Matcher address = ADDRESS.matcher(String.join("/", request.path()));
        Optional<Layer> layer = request.method().equals("GET") && address.matches() ? layers.find(address.group(1)) : Optional.empty();
        if (layer.isEmpty()) {
            return Response.notFound();
        }
        Map<String, String> parameters = new HashMap<>(layer.get().description().style());
        parameters.putAll(request.parameters());
        Style style = Style.parse(parameters);
        Response response;
        if (address.group(2) == null) {
            response = tileJson(layer.get().description(), "%s/%s/%s".formatted(Guard.ownOrigin(request), PREFIX, address.group(1)), style);
        }
        else {
            int size = Integer.parseInt(parameters.getOrDefault("size", "256"));
            Tile tile = new Tile(Integer.parseInt(address.group(2)), Integer.parseInt(address.group(3)), Integer.parseInt(address.group(4)), size);
            TileImage image = layer.get().draw(job, tile, style, maxPixels);
            Response picture = Response.of("image/png", image.png());
            response = image.notice().map(notice -> picture.with("Map-Notice", notice)).orElse(picture);
        }
        // Dashboards are pages of other origins
        return response.with("Access-Control-Allow-Origin", "*").with("Cache-Control", "private, max-age=300");
    }

    private static Response tileJson(LayerDescription layer, String address, Style style)
            throws IOException
    {
        String query = style.parameters().entrySet().stream().map(entry -> entry.getKey() + "=" + URLEncoder.encode(entry.getValue(), UTF_8)).sorted().collect(joining("&"));
        return Response.json(Map.of(
                "tilejson", "3.0.0",
                "name", layer.column(),
                "tiles", List.of(address + "/{z}/{x}/{y}.png?" + query),
                "minzoom", 0,
                "maxzoom", Tile.DEEPEST_ZOOM,
                "bounds", tileJsonBounds(layer.bounds())));
    }

    /**
     * TileJSON's bounds may not cross the antimeridian.
     */
    private static List<Double> tileJsonBounds(List<Double> bounds)
    {
        if (bounds.isEmpty()) {
            return List.of(-180.0, -LAST_LATITUDE, 180.0, LAST_LATITUDE);
        }
        boolean crosses = bounds.get(2) > 180;
        return List.of(
                crosses ? -180 : bounds.get(0),
                Math.clamp(bounds.get(1), -LAST_LATITUDE, LAST_LATITUDE),
                crosses ? 180 : bounds.get(2),
                Math.clamp(bounds.get(3), -LAST_LATITUDE, LAST_LATITUDE));
    }
}
