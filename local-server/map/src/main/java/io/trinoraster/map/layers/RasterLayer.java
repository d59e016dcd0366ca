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
    private static final int MOST_LIGHT_TILES = 10_000;
    // An out-db raster is read from its overviews, at about the cost of a small tile
    private static final int OUT_DB_PIXELS = 128 * 128;
    private static final String PIXELS = "IF(RS_BandPath(%1$s) IS NULL, 1e0 * RS_Width(%1$s) * RS_Height(%1$s), " + OUT_DB_PIXELS + ")";
    private static final String HAS_CRS = "(RS_SRID(%1$s) <> 0 OR RS_CRS(%1$s) IS NOT NULL)";

    private final Trino trino;
    private final Rasters rasters;
    private final Source source;
    private final String raster;
    private final Survey survey;
    private final Sample sample;
    private final LayerDescription description;
    private final Set<TileAtTime> lightTiles = ConcurrentHashMap.newKeySet();
    private final TileBatches batches = new TileBatches(this::paint);

    /**
     * A column with all its variables.
     *
     * @param raster SQL for a row's raster
     */
    private record Rasters(Source source, String name, String raster, List<Variables.Variable> variables, List<String> notices) {}

    private RasterLayer(Trino trino, Rasters rasters, Survey survey, Sample sample, LayerDescription description)
    {
        this.trino = trino;
        this.rasters = rasters;
        this.survey = survey;
        this.sample = sample;
        this.description = description;
        source = sample.source();
        raster = rasters.raster();
    }

    static Layer survey(Trino trino, Job job, Source source, int column)
            throws SQLException
    {
        String raster = Source.name(column);
        Survey survey = survey(trino, job, source, raster);
        List<String> notices = List.of();
        long unplaced = BandSurvey.of(survey).rowsWithoutCrs();
        if (unplaced > 0) {
            notices = List.of(unplaced == survey.rows()
                    ? "This layer has no CRS, so it has no place on the map. Give it one with RS_SetSRID."
                    : "Rasters without a CRS are left out (%s of %s). Give them one with RS_SetSRID.".formatted(unplaced, survey.rows()));
            // Trino might run a filter after the functions that fail on such rows
            raster = "IF(%s, %s)".formatted(HAS_CRS.formatted(raster), raster);
            survey = survey(trino, job, source, raster);
        }
        boolean namesDiffer = Variables.haveColumns(source) ? Boolean.TRUE.equals(survey.extras().get(2)) : BandSurvey.of(survey).namesDiffer();
        List<Variables.Variable> variables = namesDiffer ? Variables.ofRasters(trino, job, source, raster) : List.of();
        Rasters rasters = new Rasters(source, source.columns().get(column).name(), raster, variables, notices);
        return variables.isEmpty() ? describe(trino, job, rasters, 0, source, survey) : variable(trino, job, rasters, 0);
    }

    private static Survey survey(Trino trino, Job job, Source source, String raster)
            throws SQLException
    {
        // With so few bands the first is shown, and an estimate of the rows lets the same query sample it
        String earlySample = source.expectedRows() >= 1 ? Sample.aggregate(source.expectedRows(), List.of(1), FirstBands.COLORS - 1) : "NULL";
        return Survey.take(trino, job, source, raster, String.join(", ", BandSurvey.AGGREGATE, earlySample, Variables.columnsDiffer(source)));
    }

    private static Layer variable(Trino trino, Job job, Rasters rasters, int index)
            throws SQLException
    {
        Source source = Variables.rowsOf(rasters.source(), rasters.variables(), index);
        return describe(trino, job, rasters, index, source, survey(trino, job, source, rasters.raster()));
    }

    /**
     * @param source the rows of the variable
     */
    private static Layer describe(Trino trino, Job job, Rasters rasters, int variable, Source source, Survey survey)
            throws SQLException
    {
        BandSurvey shared = BandSurvey.of(survey);
        List<?> colorTable = shared.colorTable();
        List<LayerDescription.Band> bands = shared.bands();
        List<Integer> shown = colorTable.isEmpty() ? FirstBands.choose(bands, shared.pixelType()) : List.of(1);
        Sample sample = new Sample(source, rasters.raster(), survey.rows(), shared.inDbPixels() + OUT_DB_PIXELS * shared.outDbRows());
        boolean sampled = bands.size() < FirstBands.COLORS && survey.rows() > source.expectedRows() / 2 && survey.rows() < source.expectedRows() * 2;
        Range range = sampled ? sample.range(trino, job, shown, survey.extras().row(1)) : sample.range(trino, job, shown);
        Style style = new Style(shown, colorTable.isEmpty() ? Style.DEFAULT_COLORS : Style.COLOR_TABLE, range.min(), range.max(), survey.firstTime());
        List<String> variables = rasters.variables().stream().map(Variables.Variable::name).toList();
        return new RasterLayer(trino, rasters, survey, sample, new LayerDescription(
                rasters.name(), true, survey.rows(), survey.bounds(), survey.times(), bands, colorTable, range.classes(), style.parameters(), variables, variable, rasters.notices()));
    }

    @Override
    public LayerDescription description()
    {
        return description;
    }

    @Override
    public Layer variable(Job job, int index)
            throws SQLException
    {
        return variable(trino, job, rasters, index);
    }

    @Override
    public Range range(Job job, List<Integer> bands)
            throws SQLException
    {
        return sample.range(trino, job, bands);
    }

    @Override
    public TileImage draw(Job job, Tile tile, Style style, long maxPixels)
            throws SQLException
    {
        String rows = rowsUnder(tile.cell(), style);
        if (sample.pixels() > maxPixels && !isLight(job, new TileAtTime(tile, style.time()), rows, maxPixels)) {
            Outlines footprints = new Outlines(tile);
            footprints.draw(trino, job, "RS_Footprint(%s)".formatted(raster), rows);
            return new TileImage(footprints.png(), Optional.of("Too many pixels for this view, so these are footprints. Zoom in, or select fewer rows."));
        }
        byte[] picture = batches.draw(job, tile, style);
        List<Marks.Place> unseen = Marks.mayBeNeeded(survey, tile) ? Marks.find(trino, job, tile, raster, rowsUnder(tile.grownCell(Marks.REACH_PIXELS), style)) : List.of();
        if (unseen.isEmpty()) {
            return new TileImage(picture, Optional.empty());
        }
        Outlines marked = new Outlines(tile);
        marked.mark(picture, unseen);
        return new TileImage(marked.png(), Optional.of("Dots mark rasters that are too small for this view. Zoom in to see them."));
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

    private record TileAtTime(Tile tile, Optional<String> time) {}
}
