package io.trinoraster.functions.zones;

import io.trinoraster.core.model.Raster;
import io.trinoraster.core.zones.Extent;
import io.trinoraster.core.zones.InvalidPixels;
import io.trinoraster.core.zones.SelectionRule;
import io.trinoraster.core.zones.Zone;
import io.trinoraster.core.zones.ZonePlacer;
import org.locationtech.jts.geom.Geometry;

import java.util.Optional;

/**
 * Turns the flags of the SQL signatures into the core's terms.
 */
public final class ZoneArguments
{
    private ZoneArguments() {}

    public static SelectionRule rule(boolean allTouched)
    {
        return allTouched ? SelectionRule.ALL_TOUCHED : SelectionRule.CENTER;
    }

    static InvalidPixels invalidPixels(boolean skip)
    {
        return skip ? InvalidPixels.SKIPPED : InvalidPixels.INCLUDED;
    }

    static Extent extent(boolean ofGeometry)
    {
        return ofGeometry ? Extent.GEOMETRY : Extent.RASTER;
    }

    static Optional<Zone> place(ZonePlacer placer, Raster raster, Geometry geometry, boolean lenient)
    {
        return lenient ? placer.find(raster, geometry) : Optional.of(placer.require(raster, geometry));
    }
}
