package io.trinoraster.testing.changes;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import io.trinoraster.local.client.Sql;
import io.trinoraster.prerequisites.Prerequisites;
import io.trinoraster.testing.Service;
import io.trinoraster.testing.TestServer;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.LongStream;

import static io.trinoraster.local.client.Sql.row;
import static io.trinoraster.prerequisites.Prerequisites.projectRoot;
import static io.trinoraster.testing.changes.Cells.deleteFiles;
import static org.assertj.core.api.Assertions.assertThat;

/**
 * Spark runs once, with plain Iceberg, on the catalog of the shared server. The checks follow when it has ended.
 */
final class TestChangesWithSpark
{
    private static final String LINEAGE = ", _row_id, _last_updated_sequence_number";

    private final List<String> statements = new ArrayList<>();
    private final List<DynamicTest> checks = new ArrayList<>();
    private final Path folder = TestServer.shared().newFolder();
    private final Sql sql = TestServer.shared().newSchema();

    @TestFactory
    List<DynamicTest> testAgainstSpark()
            throws IOException
    {
        Prerequisites.java17();
        for (String mode : Cells.MODES) {
            readsChangedTable(2, mode);
            readsChangedTable(3, mode);
        }
        filtersOnBounds();
        compacts();
        deletesFromSeveralFiles();
        for (String copied : ImmutableList.of("delete", "update", "merge")) {
            setsOneMode(copied);
        }

        Files.write(folder.resolve("statements"), statements);
        String program = projectRoot().resolve("testing/services/spark-iceberg/io/trinoraster/services/IcebergJobs.java").toString();
        Service.SPARK_ICEBERG.start(folder, ImmutableMap.of(), ImmutableList.of("-Xmx1g", "-XX:TieredStopAtLevel=1", program, TestServer.shared().cluster().catalogFile().toString())).awaitSuccess();
        return checks;
    }

    private void readsChangedTable(int formatVersion, String mode)
    {
        String table = "v%s_%s".formatted(formatVersion, mode.replace('-', '_'));
        createChanged(table, "format_version = %s, row_change_mode = '%s'".formatted(formatVersion, mode));
        String lineage = formatVersion == 3 ? LINEAGE : "";
        spark("reads " + table, "SELECT id, part, rast.upper_left_x, rast.width%s FROM %s ORDER BY id".formatted(lineage, inSpark(table)), rows -> assertThat(rows)
                .hasSize(91)
                .isEqualTo(text("SELECT id, part, RS_UpperLeftX(rast), RS_Width(rast)%s FROM %s ORDER BY id".formatted(lineage, table))));
    }

    private void createChanged(String table, String properties)
    {
        sql.execute("CREATE TABLE %s WITH (%s) AS %s".formatted(table, properties, Cells.select(0, 99)));
        sql.execute("UPDATE %s SET part = 7, rast = %s WHERE %s".formatted(table, Cells.raster("id + 1", "id"), Cells.westOf(8)));
        sql.execute(Cells.index(table));
        sql.execute("DELETE FROM %s WHERE id %% 10 = 0".formatted(table));
        sql.execute("MERGE INTO %s t USING (%s) s ON t.id = s.id WHEN MATCHED AND s.id = 99 THEN DELETE WHEN MATCHED THEN UPDATE SET part = 8 WHEN NOT MATCHED THEN INSERT VALUES (s.id, s.part, s.rast)".formatted(table, Cells.select(97, 101)));
    }

    private void filtersOnBounds()
    {
        sql.execute("CREATE TABLE indexed AS " + Cells.select(0, 1023));
        sql.execute("ALTER TABLE indexed EXECUTE create_spatial_index('rast', '16kB')");
        spark("filters on the bounds", "SELECT id FROM %s WHERE rast.min_lon <= 2.5 AND rast.max_lon >= -1 ORDER BY id".formatted(inSpark("indexed")), rows -> assertThat(rows)
                .isEqualTo(LongStream.range(0, 1024).filter(id -> Cells.west(id) < 3).mapToObj("[%s]"::formatted).toList()));
        spark("sees bounds that skip files",
                "SELECT count_if(readable_metrics.`rast.min_lon`.lower_bound <= 0.5 AND readable_metrics.`rast.min_lat`.lower_bound <= 0.5) BETWEEN 1 AND count(*) / 2 FROM %s.files".formatted(inSpark("indexed")),
                rows -> assertThat(rows).containsExactly("[true]"));
    }

    private void compacts()
    {
        createChanged("compacted", "format_version = 3");
        String all = "SELECT id, part, %s, RS_UpperLeftX(rast), RS_SRID(rast)%s FROM compacted ORDER BY id".formatted(Cells.VALUE, LINEAGE);
        String west = "SELECT id FROM compacted WHERE %s ORDER BY id".formatted(Cells.westOf(10));
        List<String> allBefore = text(all);
        List<String> westBefore = text(west);
        spark("compacts", "CALL raster.system.rewrite_data_files(table => '%s.compacted', options => map('rewrite-all', 'true'))".formatted(sql.schema()), _ -> {
            assertThat(sql.number("SELECT count(*) FROM \"compacted$files\" WHERE content = 0")).isEqualTo(1);
            assertThat(text(all)).isEqualTo(allBefore);
            assertThat(text(west)).isNotEmpty().isEqualTo(westBefore);
            sql.execute(Cells.index("compacted"));
            assertThat(text(all)).isEqualTo(allBefore);
        });
    }

    private void deletesFromSeveralFiles()
    {
        sql.execute("CREATE TABLE shared WITH (format_version = 2, row_change_mode = 'merge-on-read') AS " + Cells.select(1, 10));
        sql.execute("INSERT INTO shared " + Cells.select(11, 20));
        statements.add("ALTER TABLE %s SET TBLPROPERTIES ('write.delete.granularity' = 'partition')".formatted(inSpark("shared")));
        spark("a delete file stays while a data file needs it", "DELETE FROM %s WHERE id IN (1, 11)".formatted(inSpark("shared")), _ -> {
            assertThat(deleteFiles(sql, "shared")).hasSize(1);
            sql.execute("ALTER TABLE shared SET PROPERTIES row_change_mode = 'copy-on-write'");
            sql.execute("DELETE FROM shared WHERE id = 2");
            assertThat(sql.onlyRow("SELECT count(*), sum(id) FROM shared")).isEqualTo(row(17L, 210L - 1 - 11 - 2));
        });
    }

    private void setsOneMode(String copied)
    {
        String table = "copied_" + copied;
        sql.execute("CREATE TABLE %s AS %s".formatted(table, Cells.select(1, 10)));
        Map<String, String> changes = ImmutableMap.of(
                "delete", "DELETE FROM %s WHERE id = 1",
                "update", "UPDATE %s SET part = 9 WHERE id = 2",
                "merge", "MERGE INTO %s USING (VALUES 3) s(wanted) ON id = wanted WHEN MATCHED THEN UPDATE SET part = 9");
        spark("sets write.%s.mode alone".formatted(copied), "ALTER TABLE %s SET TBLPROPERTIES ('write.%s.mode' = 'copy-on-write')".formatted(inSpark(table), copied), _ -> changes.forEach((kind, statement) -> {
            sql.execute(statement.formatted(table));
            assertThat(sql.value("SELECT element_at(summary, 'added-delete-files') IS NULL FROM \"%s$snapshots\" ORDER BY committed_at DESC LIMIT 1".formatted(table))).as(kind).isEqualTo(kind.equals(copied));
        }));
    }

    private void spark(String name, String statement, Consumer<List<String>> check)
    {
        Path result = folder.resolve(statements.size() + ".rows");
        statements.add(statement);
        checks.add(DynamicTest.dynamicTest(name, () -> check.accept(Files.readAllLines(result))));
    }

    private String inSpark(String table)
    {
        return "raster.%s.%s".formatted(sql.schema(), table);
    }

    private List<String> text(String query)
    {
        return sql.rows(query).stream().map(Object::toString).toList();
    }
}
