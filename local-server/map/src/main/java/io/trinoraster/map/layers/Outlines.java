package io.trinoraster.map.layers;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.trinoraster.map.trino.Job;
import io.trinoraster.map.trino.Rows;
import io.trinoraster.map.trino.Trino;

import javax.imageio.ImageIO;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.geom.AffineTransform;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Path2D;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

import static io.trinoraster.map.trino.SqlText.literal;

/**
 * A tile on which a query's geometries are drawn. They must be in longitude and latitude.
 */
final class Outlines
{
    private static final JsonMapper JSON = new JsonMapper();
    private static final int MOST_GEOMETRIES = 50_000;
    private static final double POINT_RADIUS = 4;
    private static final double TOLERANCE_PIXELS = 0.1;
    private static final Color OUTLINE = new Color(0xD9480F);
    private static final Color BORDER = new Color(0xB0_FF_FF_FF, true);

    private final Tile tile;
    private final BufferedImage image;
    private final Graphics2D graphics;
    private boolean partial;

    Outlines(Tile tile)
    {
        this.tile = tile;
        image = new BufferedImage(tile.size(), tile.size(), BufferedImage.TYPE_INT_ARGB);
        graphics = image.createGraphics();
        graphics.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        graphics.setRenderingHint(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
    }

    /**
     * @param rows what follows FROM
     */
    void draw(Trino trino, Job job, String geometry, String rows)
            throws SQLException
    {
        fill(trino, job, geometry, rows, "NULL", List.of());
    }

    /**
     * @param share where a row lies among the colours, from 0 to 1. A row without one is an outline
     */
    void fill(Trino trino, Job job, String geometry, String rows, String share, List<Color> colors)
            throws SQLException
    {
        String sql = "SELECT to_geojson_geometry(simplify_geometry(%s, %s)), %s FROM %s LIMIT %s"
                .formatted(geometry, literal(TOLERANCE_PIXELS * tile.pixelDegrees()), share, rows, MOST_GEOMETRIES + 1);
        Rows result = trino.runToEnd(job, sql, MOST_GEOMETRIES);
        partial = result.cut();
        for (Rows.Row row : result.rows()) {
            if (row.text(0) != null) {
                Optional<Color> color = Optional.of(row.number(1))
                        .filter(value -> !value.isNaN())
                        .map(value -> colors.get(Math.clamp(Math.round(value * (colors.size() - 1)), 0, colors.size() - 1)));
                paint(parse(row.text(0)), color);
            }
        }
    }

    /**
     * Draws a picture of the tile, and points over it.
     */
    void mark(byte[] png, List<Marks.Place> places)
    {
        try {
            graphics.drawImage(ImageIO.read(new ByteArrayInputStream(png)), 0, 0, null);
        }
        catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        for (Marks.Place place : places) {
            paint(JSON.createObjectNode().put("type", "Point").set("coordinates", JSON.createArrayNode().add(place.longitude()).add(place.latitude())), Optional.empty());
        }
    }

    boolean isPartial()
    {
        return partial;
    }

    byte[] png()
    {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            ImageIO.write(image, "png", bytes);
        }
        catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    private void paint(JsonNode geometry, Optional<Color> color)
    {
        geometry.path("geometries").forEach(part -> paint(part, color));
        String type = geometry.path("type").asText();
        Path2D path = new Path2D.Double(Path2D.WIND_EVEN_ODD);
        if (type.equals("MultiPoint")) {
            geometry.path("coordinates").forEach(point -> trace(point, path));
            path.setWindingRule(Path2D.WIND_NON_ZERO);
        }
        else {
            trace(geometry.path("coordinates"), path);
        }
        // Longitudes 360 apart are the same place
        double world = tile.column(360) - tile.column(0);
        for (double shift : new double[] {0, -world, world}) {
            if (path.getBounds2D().getMinX() + shift <= tile.size() + POINT_RADIUS && path.getBounds2D().getMaxX() + shift >= -POINT_RADIUS) {
                graphics.setTransform(AffineTransform.getTranslateInstance(shift, 0));
                paint(path, type, color);
            }
        }
    }

    private void paint(Path2D path, String type, Optional<Color> color)
    {
        boolean filled = type.endsWith("Point") || (type.endsWith("Polygon") && color.isPresent());
        graphics.setColor(color.orElse(OUTLINE));
        if (filled) {
            graphics.fill(path);
            graphics.setColor(BORDER);
        }
        graphics.setStroke(new BasicStroke(filled ? 0.6f : 1.6f, BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND));
        graphics.draw(path);
    }

    /**
     * GeoJSON's coordinates are a position, a list of positions, or lists of those.
     */
    private void trace(JsonNode coordinates, Path2D path)
    {
        if (coordinates.path(0).isNumber()) {
            path.append(new Ellipse2D.Double(column(coordinates) - POINT_RADIUS, row(coordinates) - POINT_RADIUS, 2 * POINT_RADIUS, 2 * POINT_RADIUS), false);
        }
        else if (coordinates.path(0).path(0).isNumber()) {
            path.moveTo(column(coordinates.get(0)), row(coordinates.get(0)));
            coordinates.forEach(position -> path.lineTo(column(position), row(position)));
        }
        else {
            coordinates.forEach(part -> trace(part, path));
        }
    }

    private double column(JsonNode position)
    {
        return tile.column(position.path(0).asDouble());
    }

    private double row(JsonNode position)
    {
        return tile.row(position.path(1).asDouble());
    }

    private static JsonNode parse(String json)
    {
        try {
            return JSON.readTree(json);
        }
        catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
