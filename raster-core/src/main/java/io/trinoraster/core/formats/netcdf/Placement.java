package io.trinoraster.core.formats.netcdf;

import io.trinoraster.core.crs.CoordinateSystems;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Grid;

import java.util.Optional;

import static java.lang.Math.abs;
import static java.lang.Math.max;

/**
 * Where a variable lies on Earth, by the CF conventions.
 *
 * @param southFirst whether the file's rows must be reversed to fit the grid, which is north-up
 */
record Placement(Grid grid, Crs crs, boolean southFirst)
{
    private static final double METRES_PER_KILOMETRE = 1000;

    static Placement of(Contents contents, Variable variable, Axis x, Axis y)
    {
        int width = x.dimension().length();
        int height = y.dimension().length();
        if (x.variable().isEmpty() || y.variable().isEmpty()) {
            return new Placement(Grid.unreferenced(width, height), Crs.NONE, false);
        }
        Optional<Attributes> mapping = variable.attributes().text("grid_mapping").map(contents.variables()::get).map(Variable::attributes);
        Optional<String> text = mapping.flatMap(attributes -> attributes.text("crs_wkt").or(() -> attributes.text("spatial_ref")));
        Optional<String> projection = mapping.flatMap(attributes -> attributes.text("grid_mapping_name")).filter(name -> !name.equals("latitude_longitude"));
        Crs crs = x.isLongitude() ? Crs.WGS84 : Crs.NONE;
        double factor = 1;
        if (text.isPresent() && !x.unit().startsWith("rad")) {
            crs = CoordinateSystems.parse(text.get());
            factor = x.unit().matches("km|kilomet(er|re)s?") ? METRES_PER_KILOMETRE / CoordinateSystems.unitInMetres(crs) : 1;
        }
        else if (projection.isPresent()) {
            // Named, so that a spatial use fails instead of taking its coordinates for degrees
            crs = Crs.ofText("LOCAL_CS[\"CF grid mapping %s\"]".formatted(projection.get().replaceAll("\\W", "_")));
        }
        Axis.Spacing across = x.spacing();
        Axis.Spacing down = y.spacing();
        Grid grid = new Grid(width, height, across.start() * factor, max(down.start(), down.end()) * factor, across.step() * factor, -abs(down.step()) * factor, 0, 0);
        return new Placement(grid, crs, down.step() > 0);
    }
}
