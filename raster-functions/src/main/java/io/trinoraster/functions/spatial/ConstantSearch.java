package io.trinoraster.functions.spatial;

import com.google.common.collect.ImmutableList;
import io.trinoraster.core.crs.Footprints;
import io.trinoraster.core.crs.SearchBoxes;
import io.trinoraster.core.model.GeoBounds;
import io.trinoraster.core.model.Raster;
import org.locationtech.jts.geom.Geometry;

import java.util.List;

/**
 * Rejects rasters by their stored bounds where a predicate's geometry is a constant, which is the same object for every row.
 */
final class ConstantSearch
{
    private Geometry lastGeometry;
    private double lastMetres;
    // Null until the geometry has come twice, and empty where only the predicate itself can judge
    private List<GeoBounds> boxes;

    boolean rulesOut(Object left, Object right, double metres)
    {
        return (left instanceof Raster first && right instanceof Geometry second && areApart(first, second, metres))
                || (right instanceof Raster raster && left instanceof Geometry geometry && areApart(raster, geometry, metres));
    }

    private boolean areApart(Raster raster, Geometry geometry, double metres)
    {
        if (geometry != lastGeometry || metres != lastMetres) {
            lastGeometry = geometry;
            lastMetres = metres;
            boxes = null;
            return false;
        }
        if (boxes == null) {
            boxes = SearchBoxes.of(geometry, metres).orElse(ImmutableList.of());
        }
        GeoBounds bounds = Footprints.bounds(raster);
        for (GeoBounds box : boxes) {
            if (box.minX() <= bounds.maxX() && box.maxX() >= bounds.minX() && box.minY() <= bounds.maxY() && box.maxY() >= bounds.minY()) {
                return false;
            }
        }
        return bounds.isKnown() && !boxes.isEmpty();
    }
}
