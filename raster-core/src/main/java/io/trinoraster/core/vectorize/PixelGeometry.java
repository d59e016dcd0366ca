package io.trinoraster.core.vectorize;

import io.trinoraster.core.crs.GeometryExport;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.Pieces;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.model.Window;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.PrecisionModel;

import java.util.List;

import static java.lang.Math.max;
import static java.lang.Math.min;

/**
 * Pixels as geometry, in the CRS that {@link GeometryExport} gives it. Positions may lie outside the grid.
 */
public final class PixelGeometry
{
    private final Grid grid;
    private final GeometryFactory factory;
    private final GeometryExport export;

    public PixelGeometry(Raster raster)
    {
        this.grid = raster.grid();
        this.factory = new GeometryFactory(new PrecisionModel(), raster.crs().srid());
        this.export = new GeometryExport(raster);
    }

    public Geometry corner(double column, double row)
    {
        return export(factory.createPoint(coordinate(column, row)));
    }

    public Geometry center(double column, double row)
    {
        return corner(column + 0.5, row + 0.5);
    }

    public Geometry square(double column, double row)
    {
        return outline(column, row, column + 1, row + 1);
    }

    /**
     * The outline of the smallest window that holds every pixel valid in any of the bands. Empty if there is none.
     */
    public Geometry dataOutline(List<Band> bands)
    {
        int left = grid.width();
        int top = grid.height();
        int right = 0;
        int bottom = 0;
        for (Band band : bands) {
            for (Window piece : Pieces.of(grid.window())) {
                if (piece.x() >= left && piece.y() >= top && piece.endX() <= right && piece.endY() <= bottom) {
                    continue;
                }
                Pixels pixels = band.read(piece);
                double[] values = new double[piece.width()];
                for (int row = 0; row < piece.height(); row++) {
                    pixels.readValues(row * piece.width(), piece.width(), values, 0);
                    int start = 0;
                    int end = values.length;
                    while (start < end && Double.isNaN(values[start])) {
                        start++;
                    }
                    while (start < end && Double.isNaN(values[end - 1])) {
                        end--;
                    }
                    if (start < end) {
                        left = min(left, piece.x() + start);
                        right = max(right, piece.x() + end);
                        top = min(top, piece.y() + row);
                        bottom = max(bottom, piece.y() + row + 1);
                    }
                }
            }
        }
        if (right == 0) {
            return export(factory.createPolygon());
        }
        return outline(left, top, right, bottom);
    }

    Geometry export(Geometry geometry)
    {
        return export.export(geometry);
    }

    GeometryFactory factory()
    {
        return factory;
    }

    Coordinate coordinate(double column, double row)
    {
        return new Coordinate(grid.worldX(column, row), grid.worldY(column, row));
    }

    private Geometry outline(double left, double top, double right, double bottom)
    {
        return export(factory.createPolygon(new Coordinate[] {coordinate(left, top), coordinate(right, top), coordinate(right, bottom), coordinate(left, bottom), coordinate(left, top)}));
    }
}
