package io.trinoraster.testing.benchmark;

import com.google.common.collect.ImmutableList;
import io.trinoraster.local.client.Sql;
import io.trinoraster.local.server.LocalServer;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;

import static io.trinoraster.local.client.Sql.literal;
import static io.trinoraster.testing.benchmark.Inputs.DISTRICT_SRID;
import static io.trinoraster.testing.benchmark.Inputs.JP2_TILE_SIDE;
import static io.trinoraster.testing.benchmark.Inputs.NEAR_INFRARED_BAND;
import static io.trinoraster.testing.benchmark.Inputs.SCENE_SRID;
import static io.trinoraster.testing.benchmark.Inputs.TILE_SIDE;

/**
 * Our SQL for each workload, which is the manual's, with the tables that it reads in one schema.
 */
final class TrinoJobs
{
    private static final String COMPOSITE =
            """
            SELECT x, y, RS_Mosaic_Aggr(rast, 'median') rast
            FROM (SELECT x, y, RS_MapAlgebra(map_agg(asset, rast), 'F', 'out = con(scl == 4, (nir - red) / (nir + red), null);') rast
                  FROM TABLE(system.read_stac(location => %s, grid => RS_Grid(32633, 10, 256)))
                  WHERE cloud_cover < 50 AND asset IN ('red', 'nir', 'scl') GROUP BY id, x, y)
            GROUP BY x, y
            """;

    private static final String FIELD_MEANS =
            """
            SELECT count(s.mean), sum(s.mean), sum(s.count)
            FROM (SELECT name, RS_ZonalStats_Aggr(rast, geom, %s) s FROM %s JOIN %s ON RS_Intersects(rast, geom) GROUP BY name)
            """;

    private static final String MONTHLY_MEANS =
            """
            SELECT count(mean), sum(mean), sum(mean * month(month))
            FROM (SELECT name, date_trunc('month', time) month, RS_AreaStats_Aggr(rast, geom).mean mean
                  FROM TABLE(system.read_cube(%s, ARRAY['tas'])) JOIN regions ON RS_Intersects(rast, geom)
                  GROUP BY 1, 2)
            """;

    private final TrinoEngine engine;
    private final String schema;
    private final Inputs inputs;
    private final Set<String> tables = new HashSet<>();
    private RemoteTable remoteChips;

    TrinoJobs(TrinoEngine engine, String schema, Inputs inputs)
    {
        this.engine = engine;
        this.schema = schema;
        this.inputs = inputs;
    }

    Supplier<List<Double>> prepare(Workload workload)
    {
        return switch (workload) {
            case LOAD -> () -> ImmutableList.of((double) replace("chips", chipsFromFiles()));
            case NDVI -> ask(Queries.ndvi(chips()));
            case STATS -> askOf(this::chips, Queries.STATS);
            case ZONAL -> askOf(this::scene, Queries.ZONAL);
            case POINTS -> askOf(this::scene, Queries.POINTS);
            case WARP -> askOf(this::scene, Queries.WARP);
            case FIND -> ask(Queries.find(clustered()));
            case SPARSE -> ask(FIELD_MEANS.formatted(NEAR_INFRARED_BAND, clustered(), geometries("district", inputs.districtFields(), DISTRICT_SRID)));
            case SCAN -> askOf(this::scene, MapTiles.SCAN);
            case TILE -> map().middleTile();
            case FIRST_VIEW -> map()::firstView;
            case REMOTE_TABLE -> ask(Queries.ndvi(remoteChips().inNewCatalog(sql())));
            case REMOTE_ZONES -> ask(FIELD_MEANS.formatted(
                    1,
                    "TABLE(system.read_rasters(location => %s, tile_size => 1024, out_db => true))".formatted(newAddress(inputs.scene())),
                    geometries("scattered", inputs.scatteredFields(), SCENE_SRID)));
            case CUBE -> askOf(() -> geometries("regions", inputs.regions(), 4326), MONTHLY_MEANS.formatted(newLocation(inputs.cube())));
            case JP2 -> storeAndAsk(
                    "band",
                    "SELECT path, x, y, rast FROM TABLE(system.read_rasters(location => %s, tile_size => %s))".formatted(newLocation(inputs.jp2()), JP2_TILE_SIDE),
                    "SELECT s.count, s.sum FROM (SELECT RS_SummaryStats_Aggr(rast) s FROM band)");
            case SEASON -> storeAndAsk(
                    "ndvi",
                    COMPOSITE.formatted(newAddress(inputs.seasonCatalog())),
                    FIELD_MEANS.formatted(1, "ndvi", "TABLE(system.read_vectors(location => %s))".formatted(location(inputs.seasonFields()))));
        };
    }

    Sql sql()
    {
        return engine.sql(schema);
    }

    Supplier<List<Double>> ask(String query)
    {
        return () -> sql().onlyRow(query).stream().map(value -> ((Number) value).doubleValue()).toList();
    }

    double storedShareOfRawPixels()
    {
        return sql().number("SELECT sum(file_size_in_bytes) FROM \"%s$files\"".formatted(chips())) / inputs.rawChipBytes();
    }

    private Supplier<List<Double>> askOf(Runnable makeTables, String query)
    {
        makeTables.run();
        return ask(query);
    }

    private Supplier<List<Double>> storeAndAsk(String table, String rows, String query)
    {
        return () -> {
            replace(table, rows);
            return ask(query).get();
        };
    }

    private String chipsFromFiles()
    {
        return "SELECT path, RS_FromGeoTiff(content) rast FROM " + files(inputs.chips());
    }

    String chips()
    {
        return need("chips", chipsFromFiles());
    }

    private String clustered()
    {
        if (!tables.contains("clustered")) {
            replace("unsorted", "SELECT * FROM " + chips());
            sql().execute("ALTER TABLE unsorted EXECUTE create_spatial_index(column_name => 'rast')");
            sql().execute("ALTER TABLE unsorted RENAME TO clustered");
            tables.add("clustered");
        }
        return "clustered";
    }

    private RemoteTable remoteChips()
    {
        if (remoteChips == null) {
            remoteChips = new RemoteTable(sql(), engine.folder(), engine.store(), chipsFromFiles());
        }
        return remoteChips;
    }

    private MapTiles map()
    {
        scene();
        return engine.map(schema);
    }

    private void scene()
    {
        geometries("zones", inputs.zones(), SCENE_SRID);
        geometries("points", inputs.points(), SCENE_SRID);
        need("tiles",
                """
                SELECT x, y, rast, CAST(grid[3] AS double) west, CAST(grid[4] AS double) north, CAST(grid[5] AS double) cell
                FROM TABLE(system.read_rasters(location => %s, tile_size => %s))
                JOIN (SELECT split(line, ',') grid FROM %s) ON x = CAST(grid[1] AS integer) AND y = CAST(grid[2] AS integer)
                """.formatted(location(inputs.scene()), TILE_SIDE, lines(inputs.warpGrids())));
    }

    private String geometries(String table, Path file, int srid)
    {
        if (!tables.contains(table)) {
            sql().execute("CREATE OR REPLACE TABLE %s (name varchar, geom geometry(%s))".formatted(table, srid));
            sql().execute("INSERT INTO %s SELECT format('no. %%s', number), ST_GeomFromText(line, %s) FROM %s".formatted(table, srid, lines(file)));
            tables.add(table);
        }
        return table;
    }

    private String need(String table, String query)
    {
        if (!tables.contains(table)) {
            replace(table, query);
        }
        return table;
    }

    private long replace(String table, String query)
    {
        if (tables.remove(table)) {
            sql().execute("DROP TABLE " + table);
        }
        long rows = sql().update("CREATE TABLE %s AS %s".formatted(table, query));
        tables.add(table);
        return rows;
    }

    /**
     * Another name of the file, under which the server has cached none of its decoded blocks.
     */
    private static String newLocation(Path file)
    {
        try {
            Path link = Files.createLink(file.resolveSibling(UUID.randomUUID() + "-" + file.getFileName()), file);
            link.toFile().deleteOnExit();
            return location(link);
        }
        catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private String newAddress(Path file)
    {
        return literal(engine.store().newAddress(file));
    }

    private static String lines(Path file)
    {
        return files(file) + " CROSS JOIN UNNEST(split(rtrim(from_utf8(content)), chr(10))) WITH ORDINALITY lines(line, number)";
    }

    private static String files(Path path)
    {
        return "TABLE(system.read_files(location => %s))".formatted(location(path));
    }

    private static String location(Path path)
    {
        return literal(LocalServer.location(path));
    }
}
