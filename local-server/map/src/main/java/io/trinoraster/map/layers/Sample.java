package io.trinoraster.map.layers;

import io.trinoraster.map.trino.Job;
import io.trinoraster.map.trino.Trino;

import java.sql.SQLException;
import java.util.List;

import static io.trinoraster.map.trino.SqlText.literal;
import static java.util.stream.Collectors.joining;

/**
 * Finds the range of a layer's pixels from a few of them. Shrinking the rasters first lets out-db ones use their overviews.
 *
 * @param raster SQL for a row's raster
 * @param pixels what reading all rows costs
 */
record Sample(Source source, String raster, long rows, double pixels)
{
    private static final double ROWS = 48;
    // Also where there are far more rows than expected
    private static final int MOST_ROWS = 100;
    private static final int LONGEST_SIDE = 100;

    private static final double WIDE_ROWS = 10_000;
    private static final double WIDE_READ_PIXELS = 32e6;
    private static final double WIDE_VALUES = 4e6;
    // The most that min_by keeps
    private static final int WIDE_KEPT_VALUES = 10_000;

    /**
     * An aggregate over {@code shape} and {@code chance}: evenly spaced values of a few rows from all over the layer.
     */
    static String aggregate(double rows, List<Integer> bands, String condition)
    {
        String side = String.valueOf((int) Math.min(LONGEST_SIDE, Math.sqrt(Range.SAMPLE_SIZE / Math.clamp(rows, 1, ROWS))));
        // Once it has met a NULL, Trino's min_by gives NULL for other values too
        return "flatten(min_by(IF(chance < %s AND %s, %s, ARRAY[]), chance, %s))".formatted(literal(ROWS / rows), condition, values(bands, side, side), MOST_ROWS);
    }

    Range range(Trino trino, Job job, List<Integer> bands)
            throws SQLException
    {
        if (rows == 0) {
            return Range.UNIT;
        }
        return range(trino, job, bands, trino.query(job, "SELECT %s FROM %s".formatted(aggregate(rows, bands, "true"), shapes())).first().list(0));
    }

    /**
     * Where few of the values are valid, looks at many more rows and pixels and keeps only the valid ones.
     *
     * @param values the result of {@link #aggregate}
     */
    Range range(Trino trino, Job job, List<Integer> bands, List<?> values)
            throws SQLException
    {
        if (values.stream().filter(value -> value instanceof Double number && Double.isFinite(number)).count() > values.size() / 4) {
            return Range.of(values);
        }
        double wideRows = Math.min(rows, Math.clamp(rows * WIDE_READ_PIXELS / pixels, ROWS, WIDE_ROWS));
        int side = (int) Math.sqrt(WIDE_VALUES / wideRows / bands.size());
        String sql = "SELECT min_by(value, rand(), %s) FROM (SELECT %s pixels FROM %s WHERE chance < %s) CROSS JOIN UNNEST(pixels) pixel (value) WHERE is_finite(value)".formatted(
                WIDE_KEPT_VALUES,
                values(bands, "least(RS_Width(shape), %s)".formatted(side), "least(RS_Height(shape), %s)".formatted(side)),
                shapes(),
                literal(wideRows / rows));
        List<?> valid = trino.query(job, sql).first().list(0);
        return Range.of(valid.isEmpty() ? values : valid);
    }

    private String shapes()
    {
        return "(SELECT shape, rand() chance FROM (SELECT %s shape FROM %s) WHERE shape IS NOT NULL)".formatted(raster, source.relation());
    }

    private static String values(List<Integer> bands, String width, String height)
    {
        return bands.stream()
                .map(band -> "RS_Resample(RS_Band(shape, ARRAY[%s]), %s, %s, false, 'NearestNeighbor')".formatted(band, width, height))
                .map("RS_BandAsArray(RS_MapAlgebra(%s, 'D', 'out = rast[0];', nan()), 1)"::formatted)
                .collect(joining(" || "));
    }
}
