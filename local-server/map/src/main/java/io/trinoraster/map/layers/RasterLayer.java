package io.trinoraster.map.layers;

import io.trinoraster.map.trino.Job;
import io.trinoraster.map.trino.Rows;
import io.trinoraster.map.trino.Trino;

import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.IntStream;

import static io.trinoraster.map.trino.SqlText.literal;
import static java.util.stream.Collectors.joining;

/**
 * Rasters as imagery. Trino warps and paints them.
 */
final class RasterLayer
        implements Layer
{
    private static final double SAMPLED_ROWS = 48;
    // Also where there are far more rows than expected
    private static final int MOST_SAMPLED_ROWS = 100;
    private static final int LONGEST_SAMPLE_SIDE = 100;
    private static final int MOST_LIGHT_TILES = 10_000;
    // An out-db raster is read from its overviews, at about the cost of a small tile
    private static final String PIXELS = "IF(RS_BandPath(%1$s) IS NULL, 1e0 * RS_Width(%1$s) * RS_Height(%1$s), 128e0 * 128)";

    private final Trino trino;
    private final Source source;
    private final String raster;
    private final double pixels;
    private final LayerDescription description;
    private final Set<TileAtTime> lightTiles = ConcurrentHashMap.newKeySet();
    private final TileBatches batches = new TileBatches(this::paint);

    private RasterLayer(Trino trino, Source source, String raster, double pixels, LayerDescription description)
    {
        this.trino = trino;
        this.source = source;
        this.raster = raster;
        this.pixels = pixels;
        this.description = description;
    }

    static Layer survey(Trino trino, Job job, Source source, int column)
            throws SQLException
    {
        String raster = Source.name(column);
        // With so few bands the first is shown, and an estimate of the rows lets the same query sample it
        String earlySample = source.expectedRows() >= 1 ? sample(source.expectedRows(), List.of(1), "RS_NumBands(shape) < " + FirstBands.COLORS) : "NULL";
        Survey survey = Survey.take(trino, job, source, raster,
                """
                sum(%s), any_value(RS_BandPixelType(shape)), any_value(RS_BandColorTable(shape)),
                min_by(transform(sequence(1, RS_NumBands(shape)), band -> coalesce(RS_BandName(shape, band), 'Band ' || CAST(band AS varchar))), RS_NumBands(shape)), %s
                """.formatted(PIXELS.formatted("shape"), earlySample));
        List<?> colorTable = survey.extras().list(2);
        List<?> names = survey.extras().list(3);
        List<LayerDescription.Band> bands = IntStream.range(0, names.size()).mapToObj(band -> new LayerDescription.Band(band + 1, (String) names.get(band))).toList();
        List<Integer> shown = colorTable.isEmpty() ? FirstBands.choose(bands, survey.extras().text(1)) : List.of(1);
        boolean sampled = bands.size() < FirstBands.COLORS && survey.rows() > source.expectedRows() / 2 && survey.rows() < source.expectedRows() * 2;
        Range range = sampled ? Range.of(survey.extras().list(4)) : range(trino, job, source, raster, survey.rows(), shown);
        Style style = new Style(shown, colorTable.isEmpty() ? Style.DEFAULT_COLORS : Style.COLOR_TABLE, range.min(), range.max(), survey.firstTime());
        return new RasterLayer(trino, source, raster, survey.extras().number(0), new LayerDescription(
                source.columns().get(column).name(), true, survey.rows(), survey.bounds(), survey.times(), bands, colorTable, range.classes(), style.parameters()));
    }

    @Override
    public LayerDescription description()
    {
        return description;
    }

    @Override
    public Range range(Job job, List<Integer> bands)
            throws SQLException
    {
        return range(trino, job, source, raster, description.rows(), bands);
    }

    private static Range range(Trino trino, Job job, Source source, String raster, long rows, List<Integer> bands)
            throws SQLException
    {
        if (rows == 0) {
            return Range.UNIT;
        }
        return Range.of(trino.query(job, "SELECT %s FROM (SELECT %s shape, rand() chance FROM %s)".formatted(sample(rows, bands, "true"), raster, source.relation())).first().list(0));
    }

    @Override
    public TileImage draw(Job job, Tile tile, Style style, long maxPixels)
            throws SQLException
    {
        String rows = rowsUnder(tile.cell(), style);
        if (pixels > maxPixels && !isLight(job, new TileAtTime(tile, style.time()), rows, maxPixels)) {
            Outlines footprints = new Outlines(tile);
            footprints.draw(trino, job, "RS_Footprint(%s)".formatted(raster), rows);
            return new TileImage(footprints.png(), Optional.of("Too many pixels for this view, so these are footprints. Zoom in, or select fewer rows."));
        }
        return new TileImage(batches.draw(job, tile, style), Optional.empty());
    }

    private List<byte[]> paint(Job job, TileBlock block, Style style)
            throws SQLException
    {
        List<Tile> tiles = block.tiles();
        String pictures = tiles.stream()
                .map(tile -> "RS_AsPNG(%s%s)".formatted(tiles.size() == 1 ? "warped" : "RS_ReprojectMatch(warped, %s, 'NearestNeighbor')".formatted(tile.cell()), paintArguments(style)))
                .collect(joining(", "));
        String rows = block.contains(description.bounds()) ? "%s WHERE %s".formatted(source.relation(), source.atTime(style.time())) : rowsUnder(block.cell(), style);
        if (block.hasGaps()) {
            // A gap may be a tile with too many pixels
            rows += tiles.stream().map(tile -> "RS_Intersects(%s, %s)".formatted(raster, tile.cell())).collect(joining(" OR ", " AND (", ")"));
        }
        Rows.Row row = trino.query(job, "SELECT %s FROM (SELECT RS_Warp_Aggr(RS_Band(%s, ARRAY%s), %s) warped FROM %s)"
                .formatted(pictures, raster, style.bands(), block.cell(), rows)).first();
        if (row.get(0) == null) {
            return Collections.nCopies(tiles.size(), new Outlines(tiles.getFirst()).png());
        }
        return row.values().stream().map(byte[].class::cast).toList();
    }

    private String rowsUnder(String cell, Style style)
    {
        return "%s WHERE RS_Intersects(%s, %s) AND %s".formatted(source.relation(), raster, cell, source.atTime(style.time()));
    }

    @Override
    public Inspection inspect(Job job, double longitude, double latitude, int zoom, Style style)
            throws SQLException
    {
        String point = "ST_Point(%s, %s)".formatted(literal(longitude), literal(latitude));
        String here = "RS_Intersects(%s, %s)".formatted(raster, point);
        Function<Integer, String> value = band -> "RS_Value(%s, %s, %s)".formatted(raster, point, band);
        // As in the picture, a row that is invalid here does not hide the others
        String shown = "%s AND %s AND %s IS NOT NULL".formatted(here, source.atTime(style.time()), value.apply(style.bands().isEmpty() ? 1 : style.bands().getFirst()));
        Rows values = trino.query(job, "SELECT transform(sequence(1, %s), band -> RS_Value(%s, %s, band)) FROM %s WHERE %s LIMIT 1"
                .formatted(description.bands().size(), raster, point, source.relation(), shown));
        return new Inspection(
                values.rows().isEmpty() ? List.of() : values.first().list(0),
                source.attributes(trino, job, shown, Inspection.MOST_ROWS),
                Inspection.series(trino, job, source, here, style.bands().stream().map(value).toList()));
    }

    /**
     * Whether few enough pixels lie under a tile. Those inside a light tile are light, so zooming in asks Trino no more.
     */
    private boolean isLight(Job job, TileAtTime wanted, String rows, long maxPixels)
            throws SQLException
    {
        if (IntStream.rangeClosed(0, wanted.tile().z()).anyMatch(zoom -> lightTiles.contains(new TileAtTime(wanted.tile().ancestor(zoom), wanted.time())))) {
            return true;
        }
        // However far one zooms in, four rasters can meet in a tile
        String sql = "SELECT coalesce(sum(least(%s, %s)), 0) FROM %s".formatted(PIXELS.formatted(raster), maxPixels / 4, rows);
        boolean light = trino.query(job, sql).first().number(0) <= maxPixels;
        if (light && lightTiles.size() < MOST_LIGHT_TILES) {
            lightTiles.add(wanted);
        }
        return light;
    }

    private static String paintArguments(Style style)
    {
        if (style.bands().size() == 1 && style.colors().equals(Style.COLOR_TABLE)) {
            return "";
        }
        return ", %s, %s, %s".formatted(style.bands().size() == 1 ? literal(style.colors()) : "ARRAY[1, 2, 3]", literal(style.min()), literal(style.max()));
    }

    /**
     * An aggregate over {@code shape} and {@code chance}: evenly spaced values of a few rows from all over the layer.
     * Shrinking the rasters first lets out-db ones use their overviews.
     */
    private static String sample(double rows, List<Integer> bands, String condition)
    {
        int side = (int) Math.min(LONGEST_SAMPLE_SIDE, Math.sqrt(Range.SAMPLE_SIZE / Math.clamp(rows, 1, SAMPLED_ROWS)));
        String values = bands.stream()
                .map(band -> "RS_Resample(RS_Band(shape, ARRAY[%1$s]), %2$s, %2$s, false, 'NearestNeighbor')".formatted(band, side))
                .map("RS_BandAsArray(RS_MapAlgebra(%s, 'D', 'out = rast[0];', nan()), 1)"::formatted)
                .collect(joining(" || "));
        // Once it has met a NULL, Trino's min_by gives NULL for other values too
        return "flatten(min_by(IF(chance < %s AND %s, %s, ARRAY[]), chance, %s))".formatted(literal(SAMPLED_ROWS / rows), condition, values, MOST_SAMPLED_ROWS);
    }

    private record TileAtTime(Tile tile, Optional<String> time) {}
}
