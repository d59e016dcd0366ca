package io.trinoraster.map.layers;

import io.trinoraster.map.trino.Job;

import java.sql.SQLException;
import java.util.List;

/**
 * One raster or geometry column of a query.
 */
public interface Layer
{
    LayerDescription description();

    /**
     * The layer of another of the description's variables.
     */
    Layer variable(Job job, int index)
            throws SQLException;

    Range range(Job job, List<Integer> bands)
            throws SQLException;

    TileImage draw(Job job, Tile tile, Style style, long maxPixels)
            throws SQLException;

    /**
     * What lies at a place, on a map of this zoom.
     */
    Inspection inspect(Job job, double longitude, double latitude, int zoom, Style style)
            throws SQLException;
}
