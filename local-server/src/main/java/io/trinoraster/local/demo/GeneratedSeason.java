package io.trinoraster.local.demo;

import io.trinoraster.local.client.Sql;
import io.trinoraster.local.server.LocalServer;

import java.nio.file.Path;

import static io.trinoraster.local.client.Sql.literal;

/**
 * Imaginary scenes of a farm in UTM zone 33 as Sentinel-2 delivers them, with their STAC catalog and a GeoPackage of fields.
 * The crops grow in strips of 800 m, each greener than the one to its west. The server must be allowed to write to the folder.
 */
public final class GeneratedSeason
{
    static final String CATALOG = "catalog.json";
    static final String FIELDS = "fields.gpkg";

    private static final String FILES =
            """
            WITH scenes AS (
                SELECT format('scene-%s', pass) id, pass, DATE '2024-05-26' + pass * INTERVAL '10' DAY day, cloud_cover, 400000 - west west, 5300000 + north north
                FROM (VALUES (1, 12, 0, 0), (2, 25, 460, 140), (3, 90, 180, 620), (4, 8, 700, 300), (5, 18, 320, 40)) t (pass, cloud_cover, west, north)),
            assets AS (
                SELECT id, day, cloud_cover, asset, format('%s/%s.tif', id, asset) href, scale,
                    RS_MapAlgebra(RS_MakeEmptyRaster(1, 'B', 4200 / metres, 4200 / metres, west, north, metres, -metres, 0, 0, 32633), type, format('
                        cloud = sin(floor(worldx() / 20) / 19 + sin(floor(worldy() / 20) / 13) + %s) > cos(%s * 0.0314);
                        green = 0.23 + 0.17 * floor((worldx() - 400000) / 800) + 0.04 * sin(worldy() / 170);
                        out = %s;', pass * 1.9, cloud_cover, value), 0) rast
                FROM scenes, (VALUES
                    ('red', 10, 'US', 0.0001, 'con(cloud, 6000, round(2000 * (1 - green)))'),
                    ('nir', 10, 'US', 0.0001, 'con(cloud, 6000, round(2000 * (1 + green)))'),
                    ('scl', 20, 'B', 1, 'con(cloud, 9, 4)')) t (asset, metres, type, scale, value))
            SELECT href name, RS_AsCOG(rast) content FROM assets
            UNION ALL
            SELECT id || '.json', to_utf8(format(
                '{"type": "Feature", "stac_version": "1.0.0", "id": "%s", "geometry": null, "properties": {"datetime": "%sT10:20:00Z", "eo:cloud_cover": %s}, "links": [], "assets": {%s}}',
                id, day, cloud_cover, array_join(array_agg(format('"%s": {"href": "%s", "type": "image/tiff", "raster:bands": [{"scale": %s}]}', asset, href, scale)), ', ')))
            FROM assets GROUP BY id, day, cloud_cover
            UNION ALL
            SELECT 'catalog.json', to_utf8(format(
                '{"type": "Catalog", "stac_version": "1.0.0", "id": "season", "description": "Generated scenes", "links": [%s]}',
                array_join(array_agg(format('{"rel": "item", "href": "%s.json"}', id) ORDER BY id), ', ')))
            FROM scenes
            """;
    private static final String OUTLINES =
            """
            SELECT name, ST_GeomFromText(format('POLYGON ((%1$s %2$s, %3$s %2$s, %3$s %4$s, %1$s %4$s, %1$s %2$s))', west, north, west + 600, north - 900), 32633) geom
            FROM (VALUES ('Brook', 400100, 5299500), ('Church', 400900, 5298800), ('Long Acre', 401700, 5297700), ('Mill', 402500, 5299100)) t (name, west, north)
            """;

    private GeneratedSeason() {}

    public static void write(Sql sql, Path folder)
    {
        sql.execute("SELECT count(*) FROM TABLE(system.write_files(input => TABLE(%s), location => %s))".formatted(FILES, literal(location(folder, ""))));
        sql.execute("SELECT * FROM TABLE(system.write_vectors(input => TABLE(%s), location => %s))".formatted(OUTLINES, literal(location(folder, FIELDS))));
    }

    static String location(Path folder, String name)
    {
        return LocalServer.location(folder.resolve(name));
    }
}
