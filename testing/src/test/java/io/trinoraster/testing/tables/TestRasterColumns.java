package io.trinoraster.testing.tables;

import com.google.common.collect.Lists;
import io.trinoraster.local.client.Sql;
import io.trinoraster.testing.TestServer;
import org.junit.jupiter.api.Test;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

import static io.trinoraster.local.client.Sql.row;
import static io.trinoraster.testing.tables.Chips.sum;
import static io.trinoraster.testing.tables.Chips.sumOf;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

final class TestRasterColumns
{
    private final Sql sql = TestServer.shared().newSchema();

    @Test
    void testTypeIsShown()
    {
        sql.execute("CREATE TABLE shown (id bigint, rast raster, many array(raster), named map(varchar, raster), pair row(label varchar, rast raster))");
        List<String> types = List.of("bigint", "raster", "array(raster)", "map(varchar, raster)", "row(\"label\" varchar, \"rast\" raster)");
        assertThat(Lists.transform(sql.rows("DESCRIBE shown"), column -> column.get(1))).isEqualTo(types);
        assertThat(sql.column("SELECT data_type FROM information_schema.columns WHERE table_schema = current_schema AND table_name = 'shown' ORDER BY ordinal_position")).isEqualTo(types);

        String statement = (String) sql.value("SHOW CREATE TABLE shown");
        assertThat(statement).contains("rast raster,", "format_version = 3");
        sql.execute("DROP TABLE shown");
        sql.execute(statement);
        assertThat(sql.value("SHOW CREATE TABLE shown")).isEqualTo(statement);
    }

    @Test
    void testJdbc()
            throws SQLException
    {
        sql.execute("CREATE TABLE driven AS " + Chips.select(1, 1));
        try (ResultSet columns = sql.connection().getMetaData().getColumns("raster", sql.schema(), "driven", "rast")) {
            assertThat(columns.next()).isTrue();
            assertThat(columns.getString("TYPE_NAME")).isEqualTo("raster");
        }
        try (Statement statement = sql.connection().createStatement(); ResultSet rows = statement.executeQuery("SELECT * FROM driven")) {
            assertThat(rows.getMetaData().getColumnTypeName(3)).isEqualTo("raster");
            assertThat(rows.next()).isTrue();
            assertThat(rows.getString("name")).isEqualTo("chip 1");
            assertThat((byte[]) rows.getObject("rast")).asString(UTF_8).startsWith("32 x 32, 8 uint16 bands");
        }
    }

    @Test
    void testNestedRasters()
    {
        sql.execute("CREATE TABLE nested (id bigint, many array(raster), named map(varchar, raster), pair row(label varchar, rast raster))");
        sql.execute("INSERT INTO nested SELECT id, ARRAY[NULL, rast], MAP(ARRAY['a', 'b'], ARRAY[rast, NULL]), ROW(name, rast) FROM (%s)".formatted(Chips.select(1, 3)));
        sql.execute("INSERT INTO nested VALUES (4, NULL, NULL, NULL), (5, ARRAY[], MAP(), ROW('none', NULL))");
        sql.execute("ALTER TABLE nested EXECUTE optimize");

        assertThat(sql.onlyRow("SELECT many[1] IS NULL, %s, %s, named['b'] IS NULL, pair.label, %s FROM nested WHERE id = 2".formatted(sumOf("many[2]", 1), sumOf("named['a']", 2), sumOf("pair.rast", 3))))
                .containsExactly(true, sum(2, 1), sum(2, 2), true, "chip 2", sum(2, 3));
        assertThat(sql.rows("SELECT cardinality(many), cardinality(named), pair IS NULL, pair.rast IS NULL FROM nested WHERE id > 3 ORDER BY id"))
                .containsExactly(row(null, null, true, true), row(0L, 0L, false, true));
        assertThat(sql.column("SELECT id FROM nested WHERE RS_Intersects(pair.rast, %s)".formatted(Chips.centre(3)))).containsExactly(3L);
    }

    @Test
    void testEveryFileFormatAndVersion()
    {
        for (String properties : List.of("format_version = 2", "format = 'ORC'", "format = 'AVRO'")) {
            sql.execute("CREATE OR REPLACE TABLE formats WITH (%s) AS %s".formatted(properties, Chips.select(1, 3)));
            sql.execute("INSERT INTO formats VALUES (4, 'none', NULL)");
            assertThat(sql.value("SELECT %s FROM formats WHERE RS_Intersects(rast, %s)".formatted(sumOf("rast", 8), Chips.centre(2)))).as(properties).isEqualTo(sum(2, 8));
            assertThat(sql.column("SELECT id FROM formats WHERE rast IS NULL")).as(properties).containsExactly(4L);
        }
    }

    @Test
    void testBandsPastTheSixteenth()
    {
        sql.execute("CREATE TABLE spectra AS SELECT RS_MakeRaster(RS_MakeEmptyRaster(1, 1, 1, 0e0, 0e0, 1e0), 'S', CAST(sequence(101, 140) AS array(double))) rast");
        assertThat(sql.onlyRow("SELECT RS_NumBands(rast), %s, %s, %s FROM spectra".formatted(sumOf("rast", 16), sumOf("rast", 17), sumOf("rast", 40)))).containsExactly(40, 116.0, 117.0, 140.0);
    }

    @Test
    void testView()
    {
        sql.execute("CREATE TABLE viewed AS " + Chips.select(1, 3));
        sql.execute("CREATE VIEW seen AS SELECT id, rast, ARRAY[rast] many FROM viewed");
        assertThat(Lists.transform(sql.rows("DESCRIBE seen"), column -> column.get(1))).containsExactly("bigint", "raster", "array(raster)");
        assertThat(sql.value("SELECT %s FROM seen WHERE id = 3".formatted(sumOf("many[1]", 2)))).isEqualTo(sum(3, 2));
    }

    @Test
    void testRasterCannotBeForgedOrRetyped()
    {
        sql.assertFails("CREATE TABLE forged (value row(raster_format_version integer))", "NOT_SUPPORTED", "reserved");
        sql.execute("CREATE TABLE kept (rast raster, pair row(a integer))");
        sql.assertFails("ALTER TABLE kept ADD COLUMN pair.raster_format_version integer", "NOT_SUPPORTED", "reserved");
        sql.assertFails("ALTER TABLE kept ALTER COLUMN rast SET DATA TYPE row(width integer)", "NOT_SUPPORTED", "raster");
        sql.assertFails("ALTER TABLE kept ALTER COLUMN pair SET DATA TYPE raster", "NOT_SUPPORTED", "raster");
    }
}
