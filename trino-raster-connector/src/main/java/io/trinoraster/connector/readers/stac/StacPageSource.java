package io.trinoraster.connector.readers.stac;

import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterators;
import com.google.common.collect.Lists;
import io.airlift.slice.Slice;
import io.airlift.slice.Slices;
import io.trino.geospatial.serde.JtsGeometrySerde;
import io.trino.plugin.base.util.JsonTypeUtil;
import io.trino.spi.type.Type;
import io.trinoraster.connector.outside.Address;
import io.trinoraster.connector.outside.OutsideFiles;
import io.trinoraster.connector.readers.ScanColumn;
import io.trinoraster.connector.readers.SteppingPageSource;
import io.trinoraster.core.grids.KeyRanges;
import io.trinoraster.core.grids.Regridding;
import io.trinoraster.core.grids.TileGrid;
import io.trinoraster.core.io.Scaling;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.outdb.CatalogEntry;
import io.trinoraster.core.outdb.CatalogEntry.BandEntry;
import io.trinoraster.core.outdb.FileTiles;
import io.trinoraster.core.tiles.Tile;
import io.trinoraster.core.tiles.Tiling;

import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.airlift.slice.Slices.utf8Slice;
import static io.trino.spi.type.TypeUtils.writeNativeValue;
import static io.trinoraster.core.model.RasterException.invalid;
import static java.lang.Math.max;
import static java.util.Objects.requireNonNull;

/**
 * The rows of {@code read_stac}. It reads no pixels, and a file's header only where the item lacks what the query needs.
 */
final class StacPageSource
        extends SteppingPageSource
{
    private static final int COARSE_TILE_SIDE = 1024;

    private final OutsideFiles files;
    private final StacSplit split;
    private final StacOptions options;
    private final ItemFilter filter;
    private final List<StacColumn> fields;
    private final List<Type> types;
    private final Supplier<KeyRanges> keys;
    private final Iterator<StacAsset> remaining;

    private StacAsset asset;
    private Supplier<Slice> properties;
    private Iterator<Tile> tiles = Collections.emptyIterator();

    StacPageSource(OutsideFiles files, StacSplit split, StacOptions options, ItemFilter filter, List<ScanColumn> columns, Supplier<KeyRanges> keys)
    {
        super(Lists.transform(columns, ScanColumn::type));
        this.files = requireNonNull(files, "files is null");
        this.split = requireNonNull(split, "split is null");
        this.options = requireNonNull(options, "options is null");
        this.filter = requireNonNull(filter, "filter is null");
        this.fields = columns.stream().map(StacColumn::of).collect(toImmutableList());
        this.types = columns.stream().map(ScanColumn::type).collect(toImmutableList());
        this.keys = requireNonNull(keys, "keys is null");
        this.remaining = split.assets().iterator();
    }

    @Override
    protected void step()
    {
        if (tiles.hasNext()) {
            append(Optional.of(tiles.next()));
            return;
        }
        asset = remaining.next();
        properties = Suppliers.memoize(() -> JsonTypeUtil.jsonParse(utf8Slice(asset.item().properties())));
        if (asset.raster().isEmpty()) {
            append(Optional.empty());
        }
        else if (mayReachPlaces(asset.raster().orElseThrow())) {
            tiles = tiles(asset.raster().orElseThrow());
        }
    }

    private boolean mayReachPlaces(CatalogEntry entry)
    {
        if (filter.rasterPlaces().isEmpty() || options.openFiles() || !entry.isPlaced()) {
            return true;
        }
        Raster outline = outline(entry);
        // A grid's tiles reach beyond the file. Larger ones around them are fewer to test
        return options.grid()
                .map(regridding -> Iterators.any(coarsened(regridding).tiles(outline, KeyRanges.ALL, 0, 1), tile -> filter.admits(tile.raster())))
                .orElseGet(() -> filter.admits(outline));
    }

    private static Regridding coarsened(Regridding regridding)
    {
        Grid tile = regridding.grid().first();
        int factor = max(1, COARSE_TILE_SIDE / max(tile.width(), tile.height()));
        Grid coarse = new Grid(factor * tile.width(), factor * tile.height(), tile.upperLeftX(), tile.upperLeftY(), tile.scaleX(), tile.scaleY(), 0, 0);
        return new Regridding(new TileGrid(coarse, regridding.grid().crs()), regridding.resampling());
    }

    private Iterator<Tile> tiles(CatalogEntry entry)
    {
        Raster raster = fields.contains(StacColumn.RAST) ? raster(entry) : outline(entry);
        if (options.grid().isPresent()) {
            Regridding regridding = options.grid().orElseThrow();
            if (raster.crs().isNone() && !regridding.grid().crs().isNone()) {
                throw invalid("Neither %s nor its item names a CRS, so it has no place on the grid. Leave out the asset '%s' with a filter", entry.uri(), asset.key());
            }
            return regridding.tiles(raster, keys.get(), split.part(), split.parts());
        }
        Grid grid = raster.grid();
        Tiling tiling = Tiling.of(grid, options.tileSize().orElse(grid.width()), options.tileSize().orElse(grid.height()));
        return FileTiles.references(raster, tiling, tiling.count() * split.part() / split.parts(), tiling.count() * (split.part() + 1) / split.parts());
    }

    // Where the query does not use the raster, no more of it counts than what decides its tiles
    private Raster outline(CatalogEntry entry)
    {
        if (options.makesTiles() && (options.openFiles() || !entry.isPlaced())) {
            return raster(entry);
        }
        Grid grid = entry.grid().orElse(Grid.unreferenced(1, 1));
        return new CatalogEntry(entry.uri(), Optional.of(grid), Optional.of(entry.crs().orElse(Crs.NONE)), Optional.of(PixelType.UINT8), ImmutableList.of(BandEntry.UNKNOWN)).refer(Scaling.KEEP);
    }

    private Raster raster(CatalogEntry entry)
    {
        if (asset.hasQuery()) {
            throw invalid("The address of asset '%s' of item '%s' has a query, which a raster cannot keep since it may be a secret. Leave the asset out, or give %s its token in the raster.archive settings", asset.key(), asset.item().id(), entry.uri());
        }
        return options.openFiles() || !entry.isWholeHeader() || isWorthAsking(entry) ? entry.open(options.scaling()) : entry.refer(options.scaling());
    }

    // The file may have a scale that the item leaves out, and that decides the pixel type
    private boolean isWorthAsking(CatalogEntry entry)
    {
        return entry.bands().stream().allMatch(band -> band.values().scale().isEmpty()) && files.isReadable(Address.ofLocation(entry.uri())) && files.find(entry.uri()).isPresent();
    }

    private void append(Optional<Tile> tile)
    {
        page.declarePosition();
        for (int channel = 0; channel < fields.size(); channel++) {
            writeNativeValue(types.get(channel), page.getBlockBuilder(channel), value(fields.get(channel), tile).orElse(null));
        }
    }

    private Optional<?> value(StacColumn column, Optional<Tile> tile)
    {
        StacAsset.Item item = asset.item();
        return switch (column) {
            case ID -> Optional.of(utf8Slice(item.id()));
            case COLLECTION -> item.collection().map(Slices::utf8Slice);
            case TIME -> item.epochMicros().map(StacTimes::toSql);
            case CLOUD_COVER -> item.cloudCover();
            case PROPERTIES -> Optional.of(properties.get());
            case FOOTPRINT -> item.footprint().map(Slices::wrappedBuffer).map(JtsGeometrySerde::deserialize);
            case ASSET -> Optional.of(utf8Slice(asset.key()));
            case HREF -> asset.href().map(Slices::utf8Slice);
            case X -> tile.map(present -> (long) present.x());
            case Y -> tile.map(present -> (long) present.y());
            case RAST -> tile.map(Tile::raster);
        };
    }

    @Override
    public long getCompletedBytes()
    {
        return 0;
    }

    @Override
    protected boolean hasStep()
    {
        return remaining.hasNext() || tiles.hasNext();
    }

    @Override
    public void close() {}
}
