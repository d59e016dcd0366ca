package io.trinoraster.testing.benchmark;

import com.google.common.collect.ImmutableList;
import io.trinoraster.local.client.Sql;
import io.trinoraster.map.MapSettings;
import io.trinoraster.testing.MapClient;

import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;

import static java.nio.charset.StandardCharsets.UTF_8;

/**
 * The map on the scene's table, through its HTTP server. The peers have no map, so the yardsticks are our own queries.
 */
final class MapTiles
        implements AutoCloseable
{
    static final String SCAN = "SELECT RS_SummaryStats_Aggr(rast, 1).count FROM tiles";

    private static final String QUERY = "SELECT * FROM tiles";
    // Pixels of 6 m at the scene's latitude
    private static final int FULL_RESOLUTION_ZOOM = 14;
    // The page's, on a laptop
    private static final int VIEW_PIXELS = 640;
    private static final int VIEW_TILE_SIZE = 512;
    private static final int VIEW_REQUESTS = 4;

    private final MapClient map;
    private MapClient.Shown shown;

    MapTiles(Sql sql)
    {
        map = new MapClient(sql, MapSettings.DEFAULT);
    }

    /**
     * Shows the layer if need be, and gives the request for one tile at full resolution.
     */
    Supplier<List<Double>> middleTile()
    {
        if (shown == null) {
            shown = map.show(QUERY);
        }
        MapClient.Shown layer = shown;
        int x = (int) (east((layer.bound(0) + layer.bound(2)) / 2) * (1 << FULL_RESOLUTION_ZOOM));
        int y = (int) (south((layer.bound(1) + layer.bound(3)) / 2) * (1 << FULL_RESOLUTION_ZOOM));
        return () -> ImmutableList.of((double) imageryBytes(layer.tile(FULL_RESOLUTION_ZOOM, x, y)));
    }

    /**
     * From the click on the table to the last tile: its extent, stretch and rows too.
     */
    List<Double> firstView()
    {
        MapClient.Shown layer = map.show(QUERY);
        double height = south(layer.bound(1)) - south(layer.bound(3));
        int zoom = (int) Math.round(Math.log(VIEW_PIXELS / height / VIEW_TILE_SIZE) / Math.log(2));
        int count = 1 << zoom;
        List<CompletableFuture<Integer>> tiles = new ArrayList<>();
        try (ExecutorService requests = Executors.newFixedThreadPool(VIEW_REQUESTS)) {
            for (int y = (int) (south(layer.bound(3)) * count); y < south(layer.bound(1)) * count; y++) {
                for (int x = (int) (east(layer.bound(0)) * count); x < east(layer.bound(2)) * count; x++) {
                    String address = layer.tile(zoom, x, y) + "?size=" + VIEW_TILE_SIZE;
                    tiles.add(CompletableFuture.supplyAsync(() -> imageryBytes(address), requests));
                }
            }
        }
        return ImmutableList.of(tiles.stream().mapToDouble(CompletableFuture::join).sum());
    }

    @Override
    public void close()
    {
        map.close();
    }

    private int imageryBytes(String address)
    {
        HttpResponse<byte[]> response = map.send(map.get(address));
        if (response.statusCode() != 200 || response.headers().firstValue("Map-Notice").isPresent()) {
            throw new IllegalStateException("The map drew no imagery: " + response.headers().firstValue("Map-Notice").orElseGet(() -> new String(response.body(), UTF_8)));
        }
        return response.body().length;
    }

    /**
     * As a share of the web map's world.
     */
    private static double east(double longitude)
    {
        return longitude / 360 + 0.5;
    }

    private static double south(double latitude)
    {
        return 0.5 - Math.log(Math.tan(Math.PI / 4 + Math.toRadians(latitude) / 2)) / (2 * Math.PI);
    }
}
