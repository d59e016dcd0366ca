package io.trinoraster.testing.benchmark;

import com.google.common.collect.ImmutableList;
import io.trinoraster.local.client.Sql;
import io.trinoraster.local.server.LocalServer;
import io.trinoraster.local.server.ServerSetup;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;

import static io.trinoraster.testing.benchmark.Inputs.SCENE_SRID;
import static io.trinoraster.testing.benchmark.Inputs.TILE_SIDE;

/**
 * This product on the local server, with its default settings, through JDBC.
 */
final class TrinoEngine
        implements Engine
{
    private final Inputs inputs;
    private final LocalServer server;
    private final Sql sql;
    private boolean hasScene;

    TrinoEngine(Inputs inputs, Path folder)
    {
        this.inputs = inputs;
        server = LocalServer.start(new ServerSetup(folder).heap(BenchCommand.HEAP).jvmOption("-Xms" + BenchCommand.HEAP).allow(inputs.folder()));
        sql = new Sql(server.uri(), "bench", "raster", "default");
    }

    @Override
    public List<Supplier<List<Double>>> plans(Workload workload)
    {
        return switch (workload) {
            case LOAD -> ImmutableList.of(this::load);
            case FIND -> ask(Queries.find("chips"));
            case NDVI -> ask(Queries.ndvi("chips"));
            case STATS -> ask(Queries.STATS);
            case ZONAL -> askOfScene(Queries.ZONAL);
            case POINTS -> askOfScene(Queries.POINTS);
            case WARP -> askOfScene(Queries.WARP);
        };
    }

    Sql sql()
    {
        return sql;
    }

    List<Supplier<List<Double>>> ask(String query)
    {
        return ImmutableList.of(() -> sql.onlyRow(query).stream().map(value -> ((Number) value).doubleValue()).toList());
    }

    double storedShareOfRawPixels()
    {
        return sql.number("SELECT sum(file_size_in_bytes) FROM \"chips$files\"") / inputs.rawChipBytes();
    }

    private List<Double> load()
    {
        sql.execute("DROP TABLE IF EXISTS chips");
        return ImmutableList.of((double) sql.update("CREATE TABLE chips AS SELECT path, RS_FromGeoTiff(content) rast FROM " + files(inputs.chips())));
    }

    List<Supplier<List<Double>>> askOfScene(String query)
    {
        if (!hasScene) {
            loadGeometries("zones", inputs.zones());
            loadGeometries("points", inputs.points());
            sql.execute(
                    """
                    CREATE TABLE tiles AS
                    SELECT x, y, rast, CAST(grid[3] AS double) west, CAST(grid[4] AS double) north, CAST(grid[5] AS double) cell
                    FROM TABLE(system.read_rasters(location => %s, tile_size => %s))
                    JOIN (SELECT split(line, ',') grid FROM %s) ON x = CAST(grid[1] AS integer) AND y = CAST(grid[2] AS integer)
                    """.formatted(Sql.literal(LocalServer.location(inputs.scene())), TILE_SIDE, lines(inputs.warpGrids())));
            hasScene = true;
        }
        return ask(query);
    }

    private void loadGeometries(String table, Path file)
    {
        sql.execute("CREATE TABLE %s (geom geometry(%s))".formatted(table, SCENE_SRID));
        sql.execute("INSERT INTO %s SELECT ST_GeomFromText(line, %s) FROM %s".formatted(table, SCENE_SRID, lines(file)));
    }

    private static String lines(Path file)
    {
        return files(file) + " CROSS JOIN UNNEST(split(rtrim(from_utf8(content)), chr(10))) lines(line)";
    }

    private static String files(Path location)
    {
        return "TABLE(system.read_files(location => %s))".formatted(Sql.literal(LocalServer.location(location)));
    }

    @Override
    public ProcessHandle process()
    {
        return server.node(0).handle();
    }

    @Override
    public void close()
    {
        sql.close();
        server.close();
    }
}
