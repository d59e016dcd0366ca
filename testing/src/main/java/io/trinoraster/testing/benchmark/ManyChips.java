package io.trinoraster.testing.benchmark;

import io.trinoraster.local.client.Sql;

import java.io.PrintStream;
import java.util.function.UnaryOperator;

import static io.trinoraster.testing.benchmark.Inputs.CHIP_ZONES;

/**
 * How our times grow with ten times the chips, on the same server. The copies lie in other UTM zones,
 * so that a search finds the same chips, and the join has ten times the matches among a hundred times the pairs.
 */
final class ManyChips
{
    private static final int FACTOR = 10;

    private ManyChips() {}

    static void print(TrinoEngine engine, Meter meter, PrintStream output)
    {
        Sql sql = engine.jobs().sql();
        String chips = engine.jobs().chips();
        for (int copies : new int[] {1, FACTOR}) {
            String table = table(copies);
            sql.execute("CREATE TABLE %s (rast raster)".formatted(table));
            for (int copy = 0; copy < copies; copy++) {
                sql.execute("INSERT INTO %s SELECT RS_SetSRID(rast, RS_SRID(rast) + %s) FROM %s".formatted(table, copy * CHIP_ZONES, chips));
            }
            sql.execute("ALTER TABLE %s EXECUTE create_spatial_index(column_name => 'rast')".formatted(table));
            sql.execute("CREATE TABLE %1$s_centres AS SELECT ST_Centroid(RS_Footprint(rast)) geom FROM %1$s".formatted(table));
        }
        output.printf("%n%-8s %10s %10s %8s %14s%n", "growth", "1x (s)", "10x (s)", "ratio", "answer at 10x");
        print(engine, meter, output, "ndvi", Queries::ndvi);
        print(engine, meter, output, "find", Queries::find);
        print(engine, meter, output, "join", "SELECT count(*) FROM %1$s JOIN %1$s_centres ON ST_Intersects(RS_SearchBox(rast), RS_SearchBox(geom)) AND RS_Intersects(rast, geom)"::formatted);
    }

    private static void print(TrinoEngine engine, Meter meter, PrintStream output, String name, UnaryOperator<String> queryOfTable)
    {
        Measurement small = warm(engine, meter, queryOfTable.apply(table(1)));
        Measurement large = warm(engine, meter, queryOfTable.apply(table(FACTOR)));
        output.printf("%-8s %10.3f %10.3f %8.1f %14.6g%n", name, small.seconds(), large.seconds(), large.seconds() / small.seconds(), large.answer().getFirst());
    }

    private static Measurement warm(TrinoEngine engine, Meter meter, String query)
    {
        return meter.warm(() -> meter.once(engine.process(), engine.jobs().ask(query)), Contestant.OURS.longRuns());
    }

    private static String table(int copies)
    {
        return "clustered_" + copies;
    }
}
