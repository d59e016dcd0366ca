package io.trinoraster.testing.changes;

import com.google.common.collect.ImmutableList;
import io.trinoraster.local.client.Sql;

import java.util.List;

/**
 * Tables {@code (id, part, rast)} of 2x2 rasters. Raster {@code id} lies in a scattered cell of a 32x32 grid of degrees, and its pixels hold one value.
 */
final class Cells
{
    static final String VALUE = "CAST(RS_Value(rast, 1, 1, 1) AS bigint)";
    static final List<String> MODES = ImmutableList.of("merge-on-read", "copy-on-write");

    private Cells() {}

    static long west(long id)
    {
        return id * 389 % 1024 % 32;
    }

    static String raster(String id, String value)
    {
        return "RS_MakeRaster(RS_MakeEmptyRaster(1, 'I', 2, 2, CAST((%1$s) * 389 %% 1024 %% 32 AS double), CAST((%1$s) * 389 %% 1024 / 32 + 1 AS double), 0.5e0, -0.5e0, 0e0, 0e0, 4326), 'I', repeat(CAST(%2$s AS double), 4))"
                .formatted(id, value);
    }

    /**
     * Rows whose value is their id.
     */
    static String select(long firstId, long lastId)
    {
        return "SELECT id, id %% 3 part, %s rast FROM UNNEST(sequence(%s, %s)) ids(id)".formatted(raster("id", "id"), firstId, lastId);
    }

    /**
     * Picks the rasters whose {@link #west} is below the given degree.
     */
    static String westOf(int degree)
    {
        return "RS_Intersects(rast, ST_GeomFromText('POLYGON ((-1 -1, %1$s -1, %1$s 40, -1 40, -1 -1))'))".formatted(degree - 0.5);
    }

    static String increment(String table, String condition)
    {
        return "UPDATE %s SET rast = %s WHERE %s".formatted(table, raster("id", VALUE + " + 1"), condition);
    }

    static String index(String table)
    {
        return "ALTER TABLE %s EXECUTE create_spatial_index(column_name => 'rast')".formatted(table);
    }

    static List<Object> deleteFiles(Sql sql, String table)
    {
        return sql.column("SELECT file_path FROM \"%s$files\" WHERE content <> 0".formatted(table));
    }

    static Object property(Sql sql, String table, String key)
    {
        return sql.value("SELECT max(value) FROM \"%s$properties\" WHERE key = '%s'".formatted(table, key));
    }
}
