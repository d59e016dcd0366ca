package io.trinoraster.core.cubes.cf;

import io.trinoraster.core.cubes.arrays.Coordinates;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Geolocation;
import io.trinoraster.core.model.Grid;

import java.util.Optional;
import java.util.function.Supplier;

/**
 * Where a variable lies on Earth.
 *
 * @param southFirst whether the stored rows must be reversed to fit the grid, which is north-up
 * @param scatter present where no affine grid places the pixels; the grid then only has their number
 */
public record Placement(Grid grid, Crs crs, boolean southFirst, Optional<Scatter> scatter)
{
    /**
     * @param reason completes "it has"
     * @param geolocation of the pixels in their stored order. It is costly, so keep it
     */
    public record Scatter(String reason, Supplier<Geolocation> geolocation) {}

    public static Placement of(Layout layout, Coordinates coordinates)
    {
        return new Placer(layout, coordinates).place();
    }

    /**
     * A CRS that says why it is none, so that a spatial use fails instead of taking the grid's numbers for degrees.
     */
    static Crs nowhere(String reason)
    {
        return Crs.ofText("LOCAL_CS[\"%s\"]".formatted(reason.replaceAll("[^\\w ]", "_")));
    }
}
