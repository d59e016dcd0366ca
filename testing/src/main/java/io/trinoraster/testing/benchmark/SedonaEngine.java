package io.trinoraster.testing.benchmark;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import io.trinoraster.testing.Service;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;

import static io.trinoraster.prerequisites.Prerequisites.projectRoot;
import static io.trinoraster.testing.benchmark.Inputs.SCENE_SRID;
import static io.trinoraster.testing.benchmark.Inputs.TILE_SIDE;

/**
 * Sedona on Spark, with its rasters in Parquet.
 */
final class SedonaEngine
        implements Engine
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

    private final Inputs inputs;
    private final Peer peer;
    private boolean hasScene;

    SedonaEngine(Inputs inputs, Path folder)
    {
        this.inputs = inputs;
        String program = projectRoot().resolve("testing/services/sedona/io/trinoraster/sedona/SedonaPeer.java").toString();
        peer = new Peer(port -> Service.SEDONA.start(folder, ImmutableMap.of(), ImmutableList.of("-Xms" + BenchCommand.HEAP, "-Xmx" + BenchCommand.HEAP, program, String.valueOf(port))));
    }

    @Override
    public List<Supplier<List<Double>>> plans(Workload workload)
    {
        return switch (workload) {
            case LOAD -> ask("SAVE chips SELECT path, RS_FromGeoTiff(content) rast FROM binaryFile.`%s`".formatted(inputs.chips()));
            case FIND -> ask(Queries.find("chips"));
            case NDVI -> ask(Queries.ndvi("chips"));
            case STATS -> ask(Queries.STATS);
            case ZONAL -> askOfScene(Queries.ZONAL);
            case POINTS -> askOfScene(Queries.POINTS, POINTS_BY_TILE);
            case WARP -> askOfScene(Queries.WARP);
        };
    }

    private List<Supplier<List<Double>>> askOfScene(String... statements)
    {
        if (!hasScene) {
            peer.ask("SAVE zones SELECT ST_GeomFromText(value, %s) geom FROM text.`%s`".formatted(SCENE_SRID, inputs.zones()));
            peer.ask("SAVE points SELECT ST_GeomFromText(value, %s) geom FROM text.`%s`".formatted(SCENE_SRID, inputs.points()));
            peer.ask(
                    """
                    SAVE tiles SELECT /*+ BROADCAST(grids), REPARTITION(4) */ x, y, tile rast, double(_c2) west, double(_c3) north, double(_c4) cell
                    FROM (SELECT RS_TileExplode(RS_FromGeoTiff(content), %1$s, %1$s) FROM binaryFile.`%2$s`) JOIN csv.`%3$s` grids ON x = int(_c0) AND y = int(_c1)
                    """.formatted(TILE_SIDE, inputs.scene(), inputs.warpGrids()));
            hasScene = true;
        }
        return ask(statements);
    }

    private List<Supplier<List<Double>>> ask(String... statements)
    {
        return ImmutableList.copyOf(statements).stream().<Supplier<List<Double>>>map(statement -> () -> peer.ask(statement)).toList();
    }

    @Override
    public ProcessHandle process()
    {
        return peer.process();
    }

    @Override
    public void close()
    {
        peer.close();
    }
}
