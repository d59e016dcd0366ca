package io.trinoraster.testing.cluster;

import io.trinoraster.local.client.Sql;
import io.trinoraster.testing.files.PatternTiff;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

import static io.trinoraster.local.client.Sql.row;
import static io.trinoraster.testing.files.PatternTiff.Encoding.RAW;

/**
 * A folder of files on S3, read as numbered tiles whose sums follow from arithmetic.
 */
final class Tiles
{
    static final int COUNT = 256;

    private static final int SIDE = 64;
    private static final int ACROSS = 8;
    private static final int PER_FILE = ACROSS * ACROSS;

    private final String folder;

    Tiles(S3Cluster cluster, String folder)
    {
        this.folder = folder;
        for (int file = 0; file < COUNT / PER_FILE; file++) {
            cluster.upload(tiff(file), "%s/%s.tif".formatted(folder, file));
        }
    }

    /**
     * A query with the columns {@code id} and {@code rast}.
     */
    String select()
    {
        return select("");
    }

    String selectReferences()
    {
        return select(", out_db => true");
    }

    private String select(String options)
    {
        return """
               SELECT CAST(regexp_extract(path, '(\\d+).tif', 1) AS bigint) * %s + y * %s + x id, rast
               FROM TABLE(system.read_rasters(location => 's3://images/%s', tile_size => %s%s))
               """.formatted(PER_FILE, ACROSS, folder, SIDE, options);
    }

    static List<List<Object>> contents(Sql sql, String table)
    {
        return sql.rows("SELECT id, RS_SummaryStats(rast, 'sum') FROM %s ORDER BY id".formatted(table));
    }

    static List<List<Object>> expected(LongStream ids)
    {
        return ids.mapToObj(id -> row(id, sum(id))).toList();
    }

    static double sum(long id)
    {
        PatternTiff tiff = tiff((int) id / PER_FILE);
        int left = (int) id % ACROSS * SIDE;
        int top = (int) id % PER_FILE / ACROSS * SIDE;
        return IntStream.range(0, SIDE * SIDE).mapToDouble(pixel -> tiff.value(left + pixel % SIDE, top + pixel / SIDE)).sum();
    }

    private static PatternTiff tiff(int file)
    {
        return PatternTiff.tiled(ACROSS * SIDE, 2 * SIDE, RAW).withBase(file);
    }
}
