package io.trinoraster.map.layers;

import io.trinoraster.map.trino.Rows;

import java.util.List;
import java.util.stream.IntStream;

/**
 * What a column's rasters hold.
 *
 * @param colorTable empty unless all have one
 * @param bands those of the raster that has the fewest
 * @param namesDiffer whether the first bands' names do
 */
record BandSurvey(double inDbPixels, long outDbRows, long rowsWithoutCrs, String pixelType, List<?> colorTable, List<LayerDescription.Band> bands, boolean namesDiffer)
{
    static final String AGGREGATE = "RS_SurveyBands(shape)";

    /**
     * @param survey whose first extra is {@link #AGGREGATE}
     */
    static BandSurvey of(Survey survey)
    {
        Rows.Row row = survey.extras().row(0);
        List<?> names = row.list(5);
        List<LayerDescription.Band> bands = IntStream.rangeClosed(1, names.size())
                .mapToObj(band -> new LayerDescription.Band(band, names.get(band - 1) instanceof String name && !name.isEmpty() ? name : "Band " + band))
                .toList();
        return new BandSurvey(row.number(0), (long) row.number(1), (long) row.number(2), row.text(3), row.list(4), bands, Boolean.TRUE.equals(row.get(6)));
    }
}
