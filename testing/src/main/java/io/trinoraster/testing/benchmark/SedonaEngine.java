package io.trinoraster.testing.benchmark;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import io.trinoraster.local.server.ChildProcess;
import io.trinoraster.testing.Service;

import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

import static io.trinoraster.prerequisites.Prerequisites.projectRoot;
import static io.trinoraster.testing.benchmark.Inputs.DISTRICT_SRID;
import static io.trinoraster.testing.benchmark.Inputs.NEAR_INFRARED_BAND;
import static io.trinoraster.testing.benchmark.Inputs.SCENE_SRID;
import static io.trinoraster.testing.benchmark.Inputs.SEARCH_AREA;
import static io.trinoraster.testing.benchmark.Inputs.SEARCH_BOX;
import static io.trinoraster.testing.benchmark.Inputs.TILE_SIDE;

/**
 * Sedona on Spark, with its rasters in Parquet.
 */
final class SedonaEngine
        extends Peer
{
    // Sedona decodes a raster for each joined row, which this plan pays only once a tile for the values
    private static final String POINTS_BY_TILE =
            """
            WITH places AS (
                SELECT /*+ BROADCAST(points) */ x, y, collect_list(geom) geoms
                FROM tiles JOIN points ON RS_Intersects(rast, geom)
                GROUP BY x, y)
            SELECT count(v), sum(v) FROM (SELECT /*+ BROADCAST(places) */ explode(RS_Values(rast, geoms, 1)) v FROM tiles JOIN places USING (x, y))
            """;

    // Parquet's statistics of the bounds let Spark skip the files that lie elsewhere
    private static final String CLUSTERED =
            """
            SELECT /*+ REPARTITION_BY_RANGE(16, geohash) */ *
            FROM (
                SELECT *, ST_GeoHash(footprint, 8) geohash, ST_XMin(footprint) west, ST_XMax(footprint) east, ST_YMin(footprint) south, ST_YMax(footprint) north
                FROM (SELECT *, ST_Transform(RS_ConvexHull(rast), 'EPSG:4326') footprint FROM chips))
            SORT BY geohash
            """;

    // A join on the footprints decodes only the rasters that match
    private static final String SPARSE =
            """
            SELECT count(*), sum(total / pixels), sum(pixels)
            FROM (
                SELECT sum(s.sum) total, sum(s.count) pixels
                FROM (SELECT /*+ BROADCAST(district) */ id, RS_ZonalStatsAll(rast, geom, %s) s FROM clustered JOIN district ON ST_Intersects(footprint, degrees))
                GROUP BY id)
            WHERE pixels > 0
            """.formatted(NEAR_INFRARED_BAND);

    private final Inputs inputs;
    private final Path folder;
    private final Set<String> tables = new HashSet<>();
    private String fasterPoints;

    SedonaEngine(Inputs inputs, Path folder)
    {
        this.inputs = inputs;
        this.folder = folder;
        // Any download is no part of the start-up time
        Service.SEDONA.classpath();
    }

    @Override
    ChildProcess launch(int port)
    {
        String program = projectRoot().resolve("testing/services/sedona/io/trinoraster/sedona/SedonaPeer.java").toString();
        return Service.SEDONA.start(folder, ImmutableMap.of(), ImmutableList.of("-Xms" + BenchCommand.HEAP, "-Xmx" + BenchCommand.HEAP, "-Dspark.local.dir=" + folder, program, String.valueOf(port)));
    }

    @Override
    public Supplier<List<Double>> prepare(Workload workload)
    {
        return switch (workload) {
            case LOAD -> () -> save("chips", chipsFromFiles());
            case NDVI -> askOf(this::needChips, Queries.ndvi("chips"));
            case STATS -> askOf(this::needChips, Queries.STATS);
            case ZONAL -> askOf(this::needScene, Queries.ZONAL);
            case POINTS -> askOf(this::needScene, fasterPoints());
            case WARP -> askOf(this::needScene, Queries.WARP);
            case FIND -> askOf(this::needClustered, find());
            case SPARSE -> askOf(this::needClustered, SPARSE);
            default -> throw new IllegalArgumentException("Sedona does not run " + workload.label());
        };
    }

    private Supplier<List<Double>> askOf(Runnable makeTables, String query)
    {
        makeTables.run();
        return () -> ask(query);
    }

    private String fasterPoints()
    {
        if (fasterPoints == null) {
            needScene();
            // Warms up what the two plans share
            ask(POINTS_BY_TILE);
            fasterPoints = nanoseconds(Queries.POINTS) < nanoseconds(POINTS_BY_TILE) ? Queries.POINTS : POINTS_BY_TILE;
        }
        return fasterPoints;
    }

    private long nanoseconds(String query)
    {
        long start = System.nanoTime();
        ask(query);
        return System.nanoTime() - start;
    }

    private static String find()
    {
        return "SELECT count(*) FROM clustered WHERE east >= %sD AND west <= %sD AND north >= %sD AND south <= %sD AND ST_Intersects(footprint, ST_GeomFromText('%s'))"
                .formatted(SEARCH_BOX.getMinX(), SEARCH_BOX.getMaxX(), SEARCH_BOX.getMinY(), SEARCH_BOX.getMaxY(), SEARCH_AREA);
    }

    private String chipsFromFiles()
    {
        return "SELECT path, RS_FromGeoTiff(content) rast FROM binaryFile.`%s`".formatted(inputs.chips());
    }

    private void needChips()
    {
        need("chips", chipsFromFiles());
    }

    private void needClustered()
    {
        needChips();
        need("clustered", CLUSTERED);
        need("district", "SELECT monotonically_increasing_id() id, geom, ST_Transform(geom, 'EPSG:4326') degrees FROM (%s)".formatted(geometries(inputs.districtFields(), DISTRICT_SRID)));
    }

    private void needScene()
    {
        need("zones", geometries(inputs.zones(), SCENE_SRID));
        need("points", geometries(inputs.points(), SCENE_SRID));
        need("tiles",
                """
                SELECT /*+ BROADCAST(grids), REPARTITION(4) */ x, y, tile rast, double(_c2) west, double(_c3) north, double(_c4) cell
                FROM (SELECT RS_TileExplode(RS_FromGeoTiff(content), %1$s, %1$s) FROM binaryFile.`%2$s`) JOIN csv.`%3$s` grids ON x = int(_c0) AND y = int(_c1)
                """.formatted(TILE_SIDE, inputs.scene(), inputs.warpGrids()));
    }

    private static String geometries(Path file, int srid)
    {
        return "SELECT ST_GeomFromText(value, %s) geom FROM text.`%s`".formatted(srid, file);
    }

    private void need(String table, String query)
    {
        if (!tables.contains(table)) {
            save(table, query);
        }
    }

    private List<Double> save(String table, String query)
    {
        tables.remove(table);
        List<Double> rows = ask("SAVE %s %s".formatted(table, query));
        tables.add(table);
        return rows;
    }
}
