package io.trinoraster.connector.readers.rasters;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import io.trino.spi.block.BlockBuilder;
import io.trino.spi.connector.MemoryContext;
import io.trinoraster.connector.outside.ListedFile;
import io.trinoraster.connector.outside.OutsideFiles;
import io.trinoraster.connector.readers.FileSplit;
import io.trinoraster.connector.readers.SteppingPageSource;
import io.trinoraster.core.grids.KeyRanges;
import io.trinoraster.core.grids.Regridding;
import io.trinoraster.core.io.LoadedFile;
import io.trinoraster.core.io.OutsideFile;
import io.trinoraster.core.io.RasterFile;
import io.trinoraster.core.io.UnplacedFile;
import io.trinoraster.core.memory.Limits;
import io.trinoraster.core.memory.WayOut;
import io.trinoraster.core.model.Geolocation;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.model.RasterException;
import io.trinoraster.core.outdb.ComingReads;
import io.trinoraster.core.outdb.FileTiles;
import io.trinoraster.core.outdb.OutDbPixels;
import io.trinoraster.core.outdb.OutDbReader;
import io.trinoraster.core.sidecars.FileWithSidecars;
import io.trinoraster.core.tiles.Tile;
import io.trinoraster.core.tiles.Tiling;

import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

import static io.airlift.slice.Slices.utf8Slice;
import static io.trino.spi.type.IntegerType.INTEGER;
import static io.trino.spi.type.VarcharType.VARCHAR;
import static io.trinoraster.core.model.RasterException.Kind.INVALID;
import static io.trinoraster.core.model.RasterException.Kind.TOO_LARGE;
import static io.trinoraster.core.model.RasterException.invalid;
import static io.trinoraster.functions.RasterType.RASTER;
import static java.util.Objects.requireNonNull;

/**
 * The rows of {@code read_rasters}. It works a tile at a time, so that it holds little and yields its thread often.
 */
final class RastersPageSource
        extends SteppingPageSource
{
    // Up to this size one request for the whole file beats several for its parts
    private static final int WHOLE_FILE_BYTES = 2 << 20;

    private final OutsideFiles files;
    private final FileSplit split;
    private final RasterOptions options;
    private final Supplier<KeyRanges> keys;
    private final List<RasterColumn> fields;
    private final MemoryContext memory;
    private final Iterator<ListedFile> remaining;

    private ListedFile file;
    // With keep_going a file is decoded once to no end, so that one which is damaged half way gives no tiles
    private Iterator<Tile> trial = Collections.emptyIterator();
    private Iterator<Tile> tiles = Collections.emptyIterator();
    // The same tiles as references, which tell what to fetch ahead
    private Optional<ComingReads<Tile>> coming = Optional.empty();
    private long completedBytes;

    RastersPageSource(OutsideFiles files, FileSplit split, RasterOptions options, Supplier<KeyRanges> keys, List<RasterColumn> fields, MemoryContext memory)
    {
        super(Lists.transform(fields, RasterColumn::type));
        this.files = requireNonNull(files, "files is null");
        this.split = requireNonNull(split, "split is null");
        this.options = requireNonNull(options, "options is null");
        this.keys = requireNonNull(keys, "keys is null");
        this.fields = ImmutableList.copyOf(fields);
        this.memory = requireNonNull(memory, "memory is null");
        this.remaining = split.files().iterator();
    }

    @Override
    protected void step()
    {
        try {
            advance();
        }
        catch (RasterException e) {
            // A fault of the storage or a denial says nothing about the file, and must not pass for a bad one
            if (!options.keepGoing() || (e.kind() != INVALID && e.kind() != TOO_LARGE)) {
                throw e;
            }
            trial = Collections.emptyIterator();
            tiles = Collections.emptyIterator();
            append(Optional.empty(), Optional.of(e.getMessage()));
        }
    }

    private void advance()
    {
        if (trial.hasNext()) {
            trial.next();
        }
        else if (tiles.hasNext()) {
            coming.filter(Iterator::hasNext).ifPresent(Iterator::next);
            append(Optional.of(tiles.next()), Optional.empty());
        }
        else {
            stopFetchingAhead();
            file = remaining.next();
            openFile();
        }
    }

    private void openFile()
    {
        boolean givesPixels = !options.outDb() && fields.contains(RasterColumn.RAST);
        boolean decodes = givesPixels || (!options.outDb() && options.keepGoing());
        if (options.regridding().isPresent()) {
            openOnGrid(options.regridding().get(), givesPixels, decodes);
            return;
        }
        RasterFile opened = decodes && file.length() <= WHOLE_FILE_BYTES ? openWhole() : openByRanges();
        Grid grid = opened.grid(0);
        Tiling tiling = Tiling.of(grid, options.tileSize().orElse(grid.width()), options.tileSize().orElse(grid.height()));
        long first = boundary(tiling, split.part());
        long end = boundary(tiling, split.part() + 1);

        if (decodes) {
            FileTiles pixels = FileTiles.pixels(opened, options.scaling(), tiling, first, end);
            // Decoded, serialized, and in the page
            memory.setBytes(WHOLE_FILE_BYTES + 3 * pixels.workingBytes());
            completedBytes += file.length() / split.parts();
            if (givesPixels) {
                tiles = pixels;
                if (file.length() > WHOLE_FILE_BYTES) {
                    fetchAhead(() -> FileTiles.references(opened, options.scaling(), tiling, first, end));
                }
            }
            if (options.keepGoing() && (!givesPixels || tiling.count() > 1)) {
                trial = FileTiles.pixels(opened, options.scaling(), tiling, first, end);
            }
        }
        if (!givesPixels) {
            tiles = FileTiles.references(opened, options.scaling(), tiling, first, end);
        }
    }

    private void openOnGrid(Regridding regridding, boolean givesPixels, boolean decodes)
    {
        RasterFile opened = openByRanges();
        if (opened instanceof UnplacedFile unplaced) {
            warpOntoGrid(unplaced, regridding);
            return;
        }
        Raster raster = OutDbPixels.referTo(opened, 0, options.scaling());
        if (raster.crs().isNone() && !regridding.grid().crs().isNone()) {
            throw invalid("%s has no CRS, so it has no place on the grid. Read it without a grid, give it its CRS with RS_SetSRID, and use RS_Cells with RS_Warp_Aggr", file.uri());
        }
        KeyRanges wanted = keys.get();
        if (decodes) {
            accountTile(regridding.tileBytes(raster));
            completedBytes += regridding.tileCount(raster, wanted) > 0 ? file.length() / split.parts() : 0;
            if (options.keepGoing()) {
                trial = regridding.loadedTiles(raster, wanted, split.part(), split.parts());
            }
        }
        tiles = givesPixels ? regridding.loadedTiles(raster, wanted, split.part(), split.parts()) : regridding.tiles(raster, wanted, split.part(), split.parts());
        if (givesPixels) {
            fetchAhead(() -> regridding.tiles(raster, wanted, split.part(), split.parts()));
        }
    }

    private void fetchAhead(Supplier<Iterator<Tile>> references)
    {
        coming = files.backgroundRequests(file.uri()).map(_ -> new ComingReads<>(references.get(), tile -> ComingReads.ofWhole(tile.raster())));
    }

    private void stopFetchingAhead()
    {
        coming.ifPresent(ComingReads::close);
        coming = Optional.empty();
    }

    // Only the warp shows which tiles the image reaches, so it runs even if the query takes no pixels
    private void warpOntoGrid(UnplacedFile unplaced, Regridding regridding)
    {
        if (options.outDb()) {
            throw invalid("%s has no affine grid, so its tiles cannot be references. Leave out out_db", file.uri());
        }
        if (regridding.grid().crs().isNone()) {
            throw invalid("%s can only be warped onto a grid that has a CRS", file.uri());
        }
        Raster image = unplaced.image(options.scaling());
        Geolocation geolocation = unplaced.geolocation();
        accountTile(regridding.tileBytes(image));
        completedBytes += file.length() / split.parts();
        KeyRanges wanted = keys.get();
        if (options.keepGoing()) {
            trial = regridding.loadedTiles(image, geolocation, wanted, split.part(), split.parts());
        }
        tiles = regridding.loadedTiles(image, geolocation, wanted, split.part(), split.parts());
    }

    private void accountTile(long bytes)
    {
        Limits.checkValueSize("A tile of the grid from " + file.uri(), bytes, WayOut.SMALLER_TILE_SIZE);
        // Decoded, serialized, and in the page
        memory.setBytes(3 * bytes);
    }

    // Whole rows of tiles where there are enough, so that two parts rarely decode the same strips
    private long boundary(Tiling tiling, int part)
    {
        if (tiling.rows() >= split.parts()) {
            return (long) tiling.rows() * part / split.parts() * tiling.columns();
        }
        return tiling.count() * part / split.parts();
    }

    private RasterFile openWhole()
    {
        return OutDbReader.current().open(new LoadedFile(file.uri(), files.readWhole(file)), file.sidecars());
    }

    private RasterFile openByRanges()
    {
        if (file.sidecars().isEmpty()) {
            FileWithSidecars.expect(files, file.uri());
        }
        OutsideFile current = files.open(file.uri());
        if (current.length() != file.length()) {
            throw file.changed();
        }
        return OutDbReader.current().open(current, file.sidecars());
    }

    private void append(Optional<Tile> tile, Optional<String> error)
    {
        page.declarePosition();
        for (int channel = 0; channel < fields.size(); channel++) {
            BlockBuilder values = page.getBlockBuilder(channel);
            switch (fields.get(channel)) {
                case PATH -> VARCHAR.writeSlice(values, utf8Slice(file.uri()));
                case X -> tile.ifPresentOrElse(present -> INTEGER.writeLong(values, present.x()), values::appendNull);
                case Y -> tile.ifPresentOrElse(present -> INTEGER.writeLong(values, present.y()), values::appendNull);
                case RAST -> tile.ifPresentOrElse(present -> RASTER.writeObject(values, present.raster()), values::appendNull);
                case ERROR -> error.ifPresentOrElse(message -> VARCHAR.writeString(values, message), values::appendNull);
            }
        }
    }

    @Override
    public long getCompletedBytes()
    {
        return completedBytes;
    }

    @Override
    protected boolean hasStep()
    {
        return remaining.hasNext() || tiles.hasNext();
    }

    @Override
    public void close()
    {
        stopFetchingAhead();
        memory.setBytes(0);
    }
}
