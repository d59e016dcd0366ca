package io.trinoraster.connector.readers.cubes;

import com.google.common.collect.Iterators;
import io.trinoraster.connector.readers.Destination;
import io.trinoraster.connector.readers.cubes.StepRasters.Place;
import io.trinoraster.core.crs.Footprints;
import io.trinoraster.core.cubes.Slab;
import io.trinoraster.core.grids.Regridding;
import io.trinoraster.core.model.Cancellation;
import io.trinoraster.core.model.Geolocation;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.model.Window;
import io.trinoraster.core.tiles.Tile;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;

/**
 * Makes the wanted rows of a variable's slabs, step by step. Without a grid that reads no pixel: a function does, when it needs one.
 */
final class SlabRows
{
    private final LayerSelection selection;
    private final CubeFilter filter;
    private final StepRasters rasters;
    private final Optional<Geolocation> geolocation;
    private final boolean outDb;

    // Neighbouring slabs mostly have the same tiles, and finding their place costs more than a row
    private Window knownKeys;
    private List<KeyedPlace> knownPlaces;

    record Row(long step, Tile tile) {}

    private record KeyedPlace(int x, int y, Place place) {}

    /**
     * @param outDb whether references will do
     */
    SlabRows(LayerSelection selection, boolean outDb, Destination destination)
    {
        this.selection = selection;
        this.filter = selection.filter();
        this.rasters = new StepRasters(selection.layer(), selection.options().scaling(), destination);
        this.geolocation = selection.layer().geolocation();
        this.outDb = outDb;
    }

    Iterator<Row> of(long number, Slab slab, long[] steps)
    {
        return Iterators.concat(Iterators.transform(Arrays.stream(steps).iterator(), step -> Iterators.transform(tiles(number, slab, step), tile -> new Row(step, tile))));
    }

    private Iterator<Tile> tiles(long number, Slab slab, long step)
    {
        List<KeyedPlace> places = places(selection.plan().tiles(number));
        if (selection.options().regridding().isPresent()) {
            return onGrid(selection.options().regridding().get(), slab, step, places.getFirst().place());
        }
        return Iterators.transform(places.iterator(), keyed -> new Tile(keyed.x(), keyed.y(), outDb ? rasters.outDb(step, keyed.place()) : rasters.inDb(slab, step, keyed.place())));
    }

    private List<KeyedPlace> places(Window keys)
    {
        if (!keys.equals(knownKeys)) {
            boolean ownKeys = selection.options().regridding().isEmpty();
            List<KeyedPlace> places = new ArrayList<>();
            for (int y = keys.y(); y < keys.endY(); y++) {
                for (int x = keys.x(); x < keys.endX(); x++) {
                    Cancellation.poll();
                    Place place = rasters.place(selection.plan().tiling().window(x, y));
                    if (!ownKeys || (filter.admitsKey(x, y) && filter.admitsPlace(place::bounds))) {
                        places.add(new KeyedPlace(x, y, place));
                    }
                }
            }
            knownKeys = keys;
            knownPlaces = places;
        }
        return knownPlaces;
    }

    private Iterator<Tile> onGrid(Regridding regridding, Slab slab, long step, Place whole)
    {
        Raster inDb = rasters.inDb(slab, step, whole);
        if (geolocation.isPresent()) {
            return regridding.loadedTiles(inDb, geolocation.get(), filter.keys(), 0, 1);
        }
        Iterator<Tile> described = Iterators.filter(regridding.tiles(rasters.outDb(step, whole), filter.keys(), 0, 1), tile -> filter.admitsPlace(() -> Footprints.bounds(tile.raster())));
        return outDb ? described : Iterators.transform(described, tile -> regridding.loadedTile(inDb, tile.x(), tile.y()));
    }
}
