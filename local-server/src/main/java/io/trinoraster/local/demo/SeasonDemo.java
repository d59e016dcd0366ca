package io.trinoraster.local.demo;

import io.trinoraster.local.client.Sql;

import java.io.PrintStream;
import java.nio.file.Path;

import static io.trinoraster.local.client.Sql.literal;

/**
 * From a STAC catalog and a file of fields to each field's NDVI over a season, on what {@link GeneratedSeason} wrote.
 */
public final class SeasonDemo
{
    private SeasonDemo() {}

    public static void run(Sql sql, PrintStream output, Path folder)
    {
        Transcript transcript = new Transcript(sql, output);
        String catalog = literal(GeneratedSeason.location(folder, GeneratedSeason.CATALOG));
        transcript.show(
                "A season's scenes as delivered: one file a band, at 10 and 20 m, with extents that shift",
                """
                SELECT id, cloud_cover, asset, RS_ScaleX(rast) metres, RS_UpperLeftX(rast) west
                FROM TABLE(system.read_stac(location => %s))
                ORDER BY id, asset LIMIT 6\
                """.formatted(catalog));
        transcript.show(
                "Put them on one grid, mask the clouds, and take each pixel's median NDVI",
                """
                CREATE TABLE ndvi AS
                SELECT x, y, RS_Mosaic_Aggr(rast, 'median') rast
                FROM (SELECT x, y, RS_MapAlgebra(map_agg(asset, rast), 'F', 'out = con(scl == 4, (nir - red) / (nir + red), null);') rast
                      FROM TABLE(system.read_stac(location => %s, grid => RS_Grid(32633, 10, 256)))
                      WHERE cloud_cover < 50 AND asset IN ('red', 'nir', 'scl') GROUP BY id, x, y)
                GROUP BY x, y\
                """.formatted(catalog));
        transcript.show(
                "Its mean in each field",
                """
                SELECT name, round(RS_ZonalStats_Aggr(rast, geom).mean, 3) ndvi
                FROM ndvi JOIN TABLE(system.read_vectors(location => %s)) ON RS_Intersects(rast, geom)
                GROUP BY name ORDER BY name\
                """.formatted(literal(GeneratedSeason.location(folder, GeneratedSeason.FIELDS))));
    }
}
