package io.trinoraster.map.layers;

import io.trinoraster.map.trino.Job;
import io.trinoraster.map.trino.Rows;
import io.trinoraster.map.trino.Trino;

import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

import static io.trinoraster.map.trino.SqlText.literal;

/**
 * Finds the rasters that are too small to see on a tile, even together with their neighbours.
 */
final class Marks
{
    private static final int VISIBLE_SIDE_PIXELS = 4;
    // The neighbours of a mark that reaches into the tile
    static final int REACH_PIXELS = 4 * VISIBLE_SIDE_PIXELS;

    private Marks() {}

    record Place(double longitude, double latitude) {}

    /**
     * Small rasters that fill their extent make a picture, and so need no query.
     */
    static boolean mayBeNeeded(Survey survey, Tile tile)
    {
        double visible = Math.pow(VISIBLE_SIDE_PIXELS * tile.pixelDegrees(), 2);
        return survey.usualArea() < visible && (survey.isScattered() || survey.extentArea() < visible);
    }

    /**
     * @param rows what follows FROM
     */
    static List<Place> find(Trino trino, Job job, Tile tile, String raster, String rows)
            throws SQLException
    {
        double side = VISIBLE_SIDE_PIXELS * tile.pixelDegrees();
        // Rasters on top of each other cover no more than their extent, and the map stretches latitudes
        String sql =
                """
                SELECT floor((west + east) / 2 / %1$s), floor((south + north) / 2 / %1$s), avg(west + east) / 2, avg(south + north) / 2,
                    least(sum((east - west) * (north - south)), (max(east) - min(west)) * (max(north) - min(south))) / cos(radians(avg(south + north) / 2))
                FROM %2$s GROUP BY 1, 2
                """.formatted(literal(side), Survey.boxes(raster, rows));
        List<Rows.Row> squares = trino.query(job, sql).rows();
        Map<Square, Double> areaAround = new HashMap<>();
        for (Rows.Row square : squares) {
            for (int across = -1; across <= 1; across++) {
                for (int down = -1; down <= 1; down++) {
                    areaAround.merge(new Square((long) square.number(0) + across, (long) square.number(1) + down), square.number(4), Double::sum);
                }
            }
        }
        return squares.stream()
                .filter(square -> areaAround.get(new Square((long) square.number(0), (long) square.number(1))) < side * side)
                .map(square -> new Place(square.number(2), square.number(3)))
                .toList();
    }

    private record Square(long x, long y) {}
}
