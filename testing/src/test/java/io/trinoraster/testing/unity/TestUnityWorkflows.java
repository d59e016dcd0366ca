package io.trinoraster.testing.unity;

import com.fasterxml.jackson.databind.JsonNode;
import io.trinoraster.local.client.Sql;
import org.junit.jupiter.api.Test;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.util.Map;

import static io.trinoraster.local.client.Sql.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

final class TestUnityWorkflows
{
    @Test
    void testFiveWorkflows()
            throws IOException
    {
        UnityFixture fixture = UnityFixture.shared();
        try (Sql sql = fixture.trino().connect("test", "raster", "default")) {
            ByteArrayOutputStream printed = new ByteArrayOutputStream();
            new UnityWorkflows(fixture.unity(), sql, new PrintStream(printed, true, UTF_8)).run();
            assertThat(printed.toString(UTF_8)).contains("-- 1.", "-- 5.", "high street");

            // The wells are in a commit that only the catalog knows
            JsonNode wells = fixture.unity().call("GET", "tables/main.geo.wells", Map.of());
            assertThat(wells.path("table_type").asText()).isEqualTo("MANAGED");
            assertThat(fixture.unity().folder(wells.path("storage_location").asText()).resolve("_delta_log/00000000000000000001.json")).doesNotExist();

            // A buffer's circle is a polygon of 32 sides
            double circle = 16 * 100 * 100 * Math.sin(Math.PI / 16);
            assertAreas(sql, "SELECT ST_Area(zone) FROM well_zones", circle, circle, circle);
            assertAreas(sql, "SELECT ST_Area(ST_GeomFromWKB(wkb)) FROM unity.geo.well_zones", circle, circle, circle);
            assertAreas(sql, "SELECT ST_Area(zone) FROM road_zones", circle + 200 * 1000, circle + 200 * 500);
            assertAreas(sql, "SELECT ST_Area(ST_GeomFromWKB(wkb)) FROM unity.geo.road_zones", circle + 200 * 1000, circle + 200 * 500);
            assertThat(sql.rows("SELECT DISTINCT ST_SRID(zone) FROM well_zones")).containsExactly(row(32633));
            assertThat((String) sql.value("SHOW CREATE TABLE well_zones")).containsIgnoringCase("geometry(32633)");

            JsonNode roadZones = fixture.unity().call("GET", "tables/main.geo.road_zones", Map.of());
            assertThat(roadZones.path("table_type").asText()).isEqualTo("MANAGED");
            assertThat(roadZones.path("data_source_format").asText()).isEqualTo("ICEBERG");

            // Each circle is centred on a pixel corner, so its mean is that of the two columns beside the centre
            assertThat(sql.rows("SELECT name, round(height, 6) FROM unity.geo.well_heights ORDER BY name"))
                    .containsExactly(row("east", 149.5), row("north", 49.5), row("south", 99.5));
            assertThat(sql.number("SELECT avg(pixels) FROM unity.geo.well_heights")).isCloseTo(circle / 100, within(5.0));
        }
    }

    private static void assertAreas(Sql sql, String query, double... expected)
    {
        assertThat(sql.column(query + " ORDER BY name").stream().mapToDouble(Double.class::cast).toArray()).containsExactly(expected, within(0.01));
    }
}
