package io.trinoraster.map.layers;

import io.trinoraster.map.trino.Column;
import io.trinoraster.map.trino.Job;
import io.trinoraster.map.trino.Trino;

import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

import static io.trinoraster.map.trino.SqlText.literal;

/**
 * Geometries as outlines, or filled by a number.
 */
final class GeometryLayer
        implements Layer
{
    private static final int REACH_PIXELS = 6;

    private final Trino trino;
    private final Geometries geometries;
    private final Source source;
    private final String geometry;
    private final boolean plainDegrees;
    private final LayerDescription description;
    private final ColorRamps ramps;

    /**
     * A column with all its variables.
     *
     * @param geometry SQL for a row's geometry
     */
    private record Geometries(Source source, String name, String geometry, List<Variables.Variable> variables) {}

    private GeometryLayer(Trino trino, Geometries geometries, Source source, boolean plainDegrees, LayerDescription description)
    {
        this.trino = trino;
        this.geometries = geometries;
        this.source = source;
        this.plainDegrees = plainDegrees;
        this.description = description;
        geometry = geometries.geometry();
        ramps = new ColorRamps(trino);
    }

    static Layer survey(Trino trino, Job job, Source source, int column)
            throws SQLException
    {
        String geometry = (source.columns().get(column).holdsGeographies() ? "to_geometry(%s)" : "%s").formatted(Source.name(column));
        List<Variables.Variable> variables = source.positionsOf(Column::holdsNumbers).isEmpty() ? List.of() : Variables.ofGeometries(trino, job, source, geometry);
        Geometries geometries = new Geometries(source, source.columns().get(column).name(), geometry, variables);
        return describe(trino, job, geometries, 0, variables.isEmpty() ? source : Variables.rowsOf(source, variables, 0));
    }

    /**
     * @param source the rows of the variable
     */
    private static Layer describe(Trino trino, Job job, Geometries geometries, int variable, Source source)
            throws SQLException
    {
        String geometry = geometries.geometry();
        Survey survey = Survey.take(trino, job, source, geometry, "bool_and(ST_SRID(shape) = 4326 AND ST_XMin(shape) >= -180 AND ST_XMax(shape) <= 180)");
        List<LayerDescription.Band> numbers = source.positionsOf(Column::holdsNumbers).stream()
                .map(position -> new LayerDescription.Band(position, source.columns().get(position).name()))
                .toList();
        // Whole numbers are mostly keys, and fills would hide a raster of the same query
        List<Integer> measures = source.positionsOf(other -> other.type().matches("double|real|decimal.*"));
        List<Integer> shown = measures.isEmpty() || !source.positionsOf(Column::holdsRasters).isEmpty() ? List.of() : List.of(measures.getLast());
        Range range = range(trino, job, source, survey.rows(), shown);
        Style style = new Style(shown, Style.DEFAULT_COLORS, range.min(), range.max(), survey.firstTime());
        List<Double> bounds = survey.boundsOfParts(trino, job, source, geometry);
        List<String> variables = geometries.variables().stream().map(Variables.Variable::name).toList();
        return new GeometryLayer(trino, geometries, source, Boolean.TRUE.equals(survey.extras().get(0)), new LayerDescription(
                geometries.name(), false, survey.rows(), bounds, survey.times(), numbers, List.of(), List.of(), style.parameters(), variables, variable, List.of()));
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
        return describe(trino, job, geometries, index, Variables.rowsOf(geometries.source(), geometries.variables(), index));
    }

    @Override
    public Range range(Job job, List<Integer> bands)
            throws SQLException
    {
        return range(trino, job, source, description.rows(), bands);
    }

    @Override
    public TileImage draw(Job job, Tile tile, Style style, long maxPixels)
            throws SQLException
    {
        String rows = "%s WHERE %s AND %s".formatted(source.relation(), meets(tile.grownCell(REACH_PIXELS)), source.atTime(style.time()));
        String degrees = "IF(ST_SRID(%1$s) IN (0, 4326), %1$s, ST_Transform(%1$s, 4326))".formatted(geometry);
        Outlines outlines = new Outlines(tile);
        if (style.bands().isEmpty()) {
            outlines.draw(trino, job, degrees, rows);
        }
        else {
            String share = "(%1$s - %2$s) / (%3$s - %2$s)".formatted(number(style.bands().getFirst()), literal(style.min()), literal(style.max()));
            outlines.fill(trino, job, degrees, rows, share, ramps.colors(job, style.colors()));
        }
        return new TileImage(outlines.png(), Optional.of("Too many geometries for this view, so some are left out. Zoom in, or select fewer rows.").filter(_ -> outlines.isPartial()));
    }

    @Override
    public Inspection inspect(Job job, double longitude, double latitude, int zoom, Style style)
            throws SQLException
    {
        // A point or a line need only be near
        Tile world = new Tile(zoom, 0, 0, 256);
        String here = "%s AND (ST_Dimension(%s) < 2 OR %s)"
                .formatted(meets(world.cellAround(longitude, latitude, REACH_PIXELS)), geometry, meets(world.cellAround(longitude, latitude, 1)));
        return new Inspection(
                List.of(),
                source.attributes(trino, job, here + " AND " + source.atTime(style.time()), Inspection.MOST_ROWS),
                Inspection.series(trino, job, source, here, style.bands().stream().map(GeometryLayer::number).toList()));
    }

    /**
     * RS_Intersects takes any CRS, but only ST_Intersects skips the files of a geometry column.
     */
    private String meets(String cell)
    {
        return (plainDegrees ? "ST_Intersects(%s, RS_SearchBox(%s))" : "RS_Intersects(%s, %s)").formatted(geometry, cell);
    }

    private static Range range(Trino trino, Job job, Source source, long rows, List<Integer> columns)
            throws SQLException
    {
        if (columns.isEmpty() || rows == 0) {
            return Range.UNIT;
        }
        return Range.of(trino.query(job, "SELECT array_agg(%s) FROM %s WHERE rand() < %s".formatted(number(columns.getFirst()), source.relation(), literal(Range.SAMPLE_SIZE / rows))).first().list(0));
    }

    private static String number(int column)
    {
        return "CAST(%s AS double)".formatted(Source.name(column));
    }
}
