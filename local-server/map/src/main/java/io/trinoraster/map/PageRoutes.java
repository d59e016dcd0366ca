package io.trinoraster.map;

import io.trinoraster.map.layers.ColorRamps;
import io.trinoraster.map.layers.Layer;
import io.trinoraster.map.layers.LayerDescription;
import io.trinoraster.map.layers.Statements;
import io.trinoraster.map.layers.Style;
import io.trinoraster.map.layers.Tables;
import io.trinoraster.map.trino.Job;
import io.trinoraster.map.trino.Trino;

import java.io.IOException;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

import static java.util.stream.Collectors.joining;

/**
 * What the holder of the token may ask for.
 */
final class PageRoutes
{
    private final Trino trino;
    private final MapSettings settings;
    private final Recent<Layer> layers;
    private final ColorRamps ramps;

    PageRoutes(Trino trino, MapSettings settings, Recent<Layer> layers)
    {
        this.trino = trino;
        this.settings = settings;
        this.layers = layers;
        ramps = new ColorRamps(trino);
    }

    Response answer(Request request, Job job)
            throws IOException, SQLException
    {
        String path = request.path().stream().skip(1).collect(joining("/"));
        return switch (request.method() + " " + path) {
            case "GET settings" -> Response.json(settings);
            case "GET catalogs" -> Response.json(Tables.catalogs(trino, job));
            case "GET tables" -> Response.json(Tables.in(trino, job, request.parameter("catalog")));
            case "POST run" -> run(job, request.body());
            case "GET progress" -> Response.json(job.progress());
            case "POST cancel" -> {
                job.cancel();
                yield Response.json(job.progress());
            }
            case "GET ramp" -> Response.of("image/png", ramps.png(job, request.parameter("colors")));
            case "GET variable" -> Response.json(remember(List.of(layer(request).variable(job, Integer.parseInt(request.parameter("index"))))));
            case "GET range" -> Response.json(layer(request).range(job, Style.parse(request.parameters()).bands()));
            case "GET inspect" -> Response.json(layer(request).inspect(
                    job,
                    Double.parseDouble(request.parameter("longitude")),
                    Double.parseDouble(request.parameter("latitude")),
                    Integer.parseInt(request.parameter("zoom")),
                    Style.parse(request.parameters())));
            default -> request.method().equals("GET") ? PageFiles.serve(path) : Response.notFound();
        };
    }

    private Response run(Job job, String sql)
            throws IOException, SQLException
    {
        Statements.Outcome outcome = new Statements(trino).run(job, sql);
        return Response.json(Map.of("table", outcome.table(), "updateCount", outcome.updateCount(), "layers", remember(outcome.layers())));
    }

    /**
     * Gives the layers' descriptions by their new keys.
     */
    private Map<String, LayerDescription> remember(List<Layer> added)
    {
        Map<String, LayerDescription> descriptions = new LinkedHashMap<>();
        for (Layer layer : added) {
            String key = Guard.newSecret();
            descriptions.put(key, layers.findOrAdd(key, () -> layer).description());
        }
        return descriptions;
    }

    private Layer layer(Request request)
    {
        return layers.find(request.parameter("layer")).orElseThrow(() -> new IllegalArgumentException("This layer has been forgotten. Run its query again"));
    }
}
