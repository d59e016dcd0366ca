package io.trinoraster.core.geotiff;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import io.trinoraster.core.memory.MemoryBudget;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.BandInfo;
import io.trinoraster.core.model.Cancellation;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.model.RasterException;
import io.trinoraster.core.model.Window;
import io.trinoraster.core.warp.ResampledGrids;
import io.trinoraster.core.warp.Resampling;
import io.trinoraster.core.warp.Warp;
import io.trinoraster.core.warp.WarpTarget;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.trinoraster.core.model.RasterException.Kind.TOO_LARGE;
import static io.trinoraster.core.model.RasterException.invalid;
import static java.lang.Math.ceilDiv;
import static java.lang.Math.max;
import static java.lang.Math.min;
import static java.nio.file.StandardOpenOption.WRITE;

/**
 * Makes one cloud-optimized GeoTIFF of any size from tiles on one grid, which may come in any order and size.
 * It holds a few blocks at a time, so call it outside the {@link MemoryBudget}, which would add up all that it ever held.
 */
public final class CogAssembler
{
    private static final int BLOCK_SIDE = 512;
    private static final long MAX_BLOCKS = 2_000_000;
    // For a block's position and length, with those of masks and overviews, as numbers, tags and header
    private static final int INDEX_BYTES = 128;

    private final Optional<Resampling> resampling;
    private final Encoding encoding;
    private final SpooledImage tiles;
    private TileCover cover;

    private record Level(Raster raster, Resolution resolution) {}

    /**
     * Without a resampling, overviews are made by mode where there is a colour table, and otherwise averaged.
     */
    public CogAssembler(ScratchFile scratch, Optional<Resampling> resampling, Encoding encoding)
    {
        resampling.ifPresent(Pyramid::checkResampling);
        if (encoding.isJpeg()) {
            throw invalid("A file of many tiles keeps their exact values, so it cannot be JPEG. Use Deflate, Zstd, LZW, PackBits or None");
        }
        this.resampling = resampling;
        this.encoding = encoding;
        tiles = new SpooledImage(scratch);
    }

    public long retainedBytes()
    {
        return tiles.retainedBytes();
    }

    public void add(Raster tile)
    {
        cover = cover == null ? TileCover.of(tile) : cover.including(tile);
        if (blockCount() > MAX_BLOCKS) {
            throw new RasterException(TOO_LARGE, "The tiles span %s x %s pixels, which takes more than the %s blocks of %s x %4$s pixels that one file may have. Write a file for each region with GROUP BY"
                    .formatted(cover.extent().width(), cover.extent().height(), MAX_BLOCKS, BLOCK_SIDE));
        }
        Window place = cover.place(tile.grid());
        tiles.findCovered(place).map(cover.anchor()::crop).ifPresent(overlap -> {
            throw invalid(
                    "Two tiles overlap at (%s, %s). Keep one date or layer with WHERE, write a file for each with GROUP BY, or merge the tiles of each place first with RS_Mosaic_Aggr or RS_Warp_Aggr",
                    overlap.worldX(0.5, 0.5),
                    overlap.worldY(0.5, 0.5));
        });
        for (Window piece : blocks(tile.grid())) {
            tiles.add(piece.shift(place.x(), place.y()), tile.bands().size(), band -> oneBand(tile, band).crop(piece));
        }
    }

    private long blockCount()
    {
        int planes = cover.bands().size() / ImageWriter.bandsPerBlock(cover.bands().size(), encoding);
        return (long) ceilDiv(cover.extent().width(), BLOCK_SIDE) * ceilDiv(cover.extent().height(), BLOCK_SIDE) * planes;
    }

    /**
     * The grid that spans the tiles so far.
     */
    public Grid grid()
    {
        return cover.grid();
    }

    /**
     * Fills an empty file, and returns its length.
     */
    public long writeTo(Path file)
            throws IOException
    {
        return writeTo(file, TiffVariant.LARGEST_CLASSIC_FILE);
    }

    long writeTo(Path file, long largestClassicFile)
            throws IOException
    {
        MemoryBudget.checkRoomFor(blockCount() * INDEX_BYTES);
        List<BandInfo> bands = writtenBands();
        try (ScratchFile overviews = new ScratchFile(); FileChannel output = FileChannel.open(file, WRITE)) {
            Level level = level(tiles, cover.extent(), Grid.unreferenced(grid().width(), grid().height()), bands);
            DescriptionWriter description = new DescriptionWriter(
                    new Raster(grid(), cover.crs(), cover.type(), level.raster().bands(), cover.tags()),
                    ValiditySurvey.plan(level.resolution(), Lists.transform(bands, BandInfo::noData), blocks(grid())),
                    encoding);
            List<Resolution> resolutions = new ArrayList<>(ImmutableList.of(level.resolution()));
            while (max(level.resolution().width(), level.resolution().height()) > BLOCK_SIDE) {
                level = halve(level, bands, overviews);
                resolutions.add(level.resolution());
            }

            // Only the end tells whether the file must be a BigTIFF, so its larger header gets room in any case
            TiffLayout layout = TiffLayout.cloudOptimized(description, resolutions, BLOCK_SIDE);
            output.position(layout.headerSize(TiffVariant.BIG));
            long length = layout.writeBlocks(output.position(), block -> ScratchFile.writeFully(output, ByteBuffer.wrap(block)));
            ScratchFile.writeFully(output.position(0), ByteBuffer.wrap(layout.header(length > largestClassicFile ? TiffVariant.BIG : TiffVariant.CLASSIC)));
            return length;
        }
    }

    /**
     * Without nodata values that no sample can have. Floats whose bands differ in theirs use NaN, which needs no mask.
     */
    private List<BandInfo> writtenBands()
    {
        boolean keep = cover.type().isInteger() || cover.bands().stream().map(BandInfo::noData).distinct().count() == 1;
        return cover.bands().stream()
                .map(band -> keep && band.noData().stream().allMatch(cover.type()::holds) ? band : band.withNoData(OptionalDouble.empty()))
                .collect(toImmutableList());
    }

    private Level level(SpooledImage image, Window extent, Grid grid, List<BandInfo> infos)
    {
        List<Band> bands = IntStream.range(0, infos.size())
                .mapToObj(index -> new Band(infos.get(index), window -> image.read(index, window.shift(extent.x(), extent.y()), cover.type(), infos.get(index).noData())))
                .collect(toImmutableList());
        return new Level(
                new Raster(grid, Crs.NONE, cover.type(), bands, ImmutableMap.of()),
                new Resolution(cover.type(), grid.width(), grid.height(), Lists.transform(bands, Band::source), window -> image.findCovered(window.shift(extent.x(), extent.y())).isPresent()));
    }

    private Level halve(Level level, List<BandInfo> infos, ScratchFile scratch)
    {
        Raster source = level.raster();
        Grid grid = ResampledGrids.ofSize(source.grid(), ceilDiv(source.grid().width(), 2), ceilDiv(source.grid().height(), 2));
        Resampling method = resampling.orElse(infos.getFirst().colorTable().isEmpty() ? Resampling.AVERAGE : Resampling.MODE);
        SpooledImage image = new SpooledImage(scratch);
        for (Window block : blocks(grid)) {
            // An odd side shifts the source by up to a pixel
            if (level.resolution().hasData().test(new Window(2 * block.x() - 1, 2 * block.y() - 1, 2 * block.width() + 1, 2 * block.height() + 1))) {
                WarpTarget target = new WarpTarget(grid.crop(block), Crs.NONE, method);
                image.add(block, infos.size(), band -> Warp.toTile(oneBand(source, band), target));
            }
        }
        return level(image, grid.window(), grid, infos);
    }

    private static Raster oneBand(Raster raster, int index)
    {
        return raster.withBands(raster.pixelType(), ImmutableList.of(raster.bands().get(index)));
    }

    private static Iterable<Window> blocks(Grid grid)
    {
        int across = ceilDiv(grid.width(), BLOCK_SIDE);
        return () -> IntStream.range(0, across * ceilDiv(grid.height(), BLOCK_SIDE)).mapToObj(position -> {
            Cancellation.poll();
            int x = position % across * BLOCK_SIDE;
            int y = position / across * BLOCK_SIDE;
            return new Window(x, y, min(BLOCK_SIDE, grid.width() - x), min(BLOCK_SIDE, grid.height() - y));
        }).iterator();
    }
}
