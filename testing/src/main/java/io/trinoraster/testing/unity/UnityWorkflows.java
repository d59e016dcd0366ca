package io.trinoraster.testing.unity;

import com.google.common.collect.ImmutableList;
import io.trinoraster.local.client.ResultText;
import io.trinoraster.local.client.Sql;

import java.io.IOException;
import java.io.PrintStream;

/**
 * Five jobs between Unity Catalog, as catalog {@code unity}, and catalog {@code raster}, with each statement and its result printed.
 * All coordinates are metres in UTM zone 33N.
 */
public final class UnityWorkflows
{
    private final UnityServer unity;
    private final Sql sql;
    private final PrintStream output;

    public UnityWorkflows(UnityServer unity, Sql sql, PrintStream output)
    {
        this.unity = unity;
        this.sql = sql;
        this.output = output;
    }

    public void run()
            throws IOException
    {
        prepare();
        show("1. Managed Delta into catalog raster, keeping the geometry type",
                """
                CREATE OR REPLACE TABLE raster.default.well_zones AS
                SELECT name, CAST(ST_Buffer(ST_GeomFromWKB(wkb, 32633), 100) AS geometry(32633)) zone FROM unity.geo.wells\
                """);
        showAreas("raster.default.well_zones", "zone");

        for (String run : ImmutableList.of("2. Managed Delta into an external Delta table", "   and once more, which replaces it")) {
            show(run,
                    """
                    CREATE OR REPLACE TABLE unity.geo.well_zones WITH (type = 'DELTA', location = '%s') AS
                    SELECT name, ST_AsBinary(ST_Buffer(ST_GeomFromWKB(wkb, 32633), 100)) wkb FROM unity.geo.wells\
                    """.formatted(UnityServer.location("well_zones")));
        }
        showAreas("unity.geo.well_zones", "ST_GeomFromWKB(wkb)");

        show("3. Managed Iceberg into catalog raster",
                """
                CREATE OR REPLACE TABLE raster.default.road_zones AS
                SELECT name, CAST(ST_Buffer(ST_GeomFromWKB(wkb, 32633), 100) AS geometry(32633)) zone FROM unity.geo.roads\
                """);
        showAreas("raster.default.road_zones", "zone");

        show("4. Managed Iceberg into a new managed Iceberg table",
                """
                CREATE TABLE unity.geo.road_zones AS
                SELECT name, ST_AsBinary(ST_Buffer(ST_GeomFromWKB(wkb, 32633), 100)) wkb FROM unity.geo.roads\
                """);
        showAreas("unity.geo.road_zones", "ST_GeomFromWKB(wkb)");

        show("5. Zones from a Delta table, joined with rasters; the statistics go back to Unity Catalog",
                """
                CREATE TABLE unity.geo.well_heights AS
                SELECT name, RS_ZonalStats(rast, zone, 1, 'count') pixels, RS_ZonalStats(rast, zone, 1, 'mean') height
                FROM (SELECT name, ST_GeomFromWKB(wkb, 32633) zone FROM unity.geo.well_zones)
                JOIN raster.default.terrain ON RS_Intersects(rast, zone)\
                """);
        show("", "SELECT name, pixels, round(height, 1) height FROM unity.geo.well_heights ORDER BY name");
    }

    private void prepare()
            throws IOException
    {
        output.println("Making a managed Delta table of wells, a managed Iceberg table of roads, and a raster of the terrain...");
        sql.execute("CREATE SCHEMA unity.geo");
        sql.execute("CREATE TABLE unity.geo.seed (name varchar, wkb varbinary) WITH (type = 'DELTA', location = '%s')".formatted(UnityServer.location("seed")));
        sql.execute(
                """
                INSERT INTO unity.geo.seed SELECT name, ST_AsBinary(ST_Point(x, y))
                FROM (VALUES ('north', 500500, 5001500), ('east', 501500, 5001000), ('south', 501000, 5000300)) wells (name, x, y)
                """);
        ManagedDeltaTables.copy(unity, unity.folder(UnityServer.location("seed")), "geo", "wells");
        sql.execute("DROP TABLE unity.geo.seed");
        sql.execute(
                """
                CREATE TABLE unity.geo.roads AS SELECT name, ST_AsBinary(ST_GeomFromText(wkt)) wkb
                FROM (VALUES ('high street', 'LINESTRING (500200 5000200, 501200 5000200)'), ('lane', 'LINESTRING (500200 5000400, 500200 5000900)')) roads (name, wkt)
                """);
        // A plane of 10-metre pixels that rises by one for each column
        sql.execute("CREATE TABLE raster.default.terrain AS SELECT RS_MapAlgebra(RS_MakeEmptyRaster(1, 'D', 200, 200, 500000, 5002000, 10, -10, 0, 0, 32633), 'D', 'out = x();') rast");
    }

    private void showAreas(String table, String geometry)
    {
        show("", "SELECT name, round(ST_Area(%s)) square_metres FROM %s ORDER BY name".formatted(geometry, table));
    }

    private void show(String title, String statement)
    {
        output.printf("%s%s;%n", title.isEmpty() ? "" : "%n-- %s%n".formatted(title), statement);
        Sql.Result result = sql.execute(statement);
        if (result.columns().isEmpty()) {
            output.printf("  %s rows%n", result.updateCount());
        }
        result.rows().forEach(row -> output.println("  " + ResultText.row(row)));
    }
}
