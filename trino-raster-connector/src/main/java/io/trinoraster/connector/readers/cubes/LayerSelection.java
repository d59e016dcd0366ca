package io.trinoraster.connector.readers.cubes;

import io.trinoraster.core.crs.Footprints;
import io.trinoraster.core.cubes.Layer;
import io.trinoraster.core.cubes.SlabPlan;
import io.trinoraster.core.cubes.cf.Steps;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.tiles.Tiling;

import static io.trinoraster.core.cubes.arrays.Refusals.guard;

/**
 * A variable cut into slabs, and which of their steps and tiles a query wants.
 */
record LayerSelection(Layer layer, Steps steps, SlabPlan plan, CubeOptions options, CubeFilter filter)
{
    static LayerSelection of(Layer layer, CubeOptions options, CubeFilter filter)
    {
        if (options.regridding().isEmpty()) {
            layer.checkGridded();
        }
        Grid grid = layer.grid();
        Tiling tiling = Tiling.of(grid, options.tileSize().orElse(grid.width()), options.tileSize().orElse(grid.height()));
        return new LayerSelection(layer, layer.steps(), guard(layer.file(), () -> new SlabPlan(layer, tiling, options.slabBytes())), options, filter);
    }

    long[] wantedSteps(long slab)
    {
        return plan.steps(slab).filter(step -> filter.admitsTime(() -> steps.time(step))).toArray();
    }

    /**
     * Whether any of a slab's tiles may be wanted. Those of a grid reach beyond the cube, and are tested one by one.
     */
    boolean wantsArea(long slab)
    {
        return options.regridding().isPresent() || filter.admitsPlace(() -> Footprints.bounds(layer.grid().crop(plan.area(slab)), layer.crs()));
    }
}
