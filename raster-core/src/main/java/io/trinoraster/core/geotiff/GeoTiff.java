package io.trinoraster.core.geotiff;

import com.google.common.collect.ContiguousSet;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterators;
import io.trinoraster.core.io.ArraySource;
import io.trinoraster.core.io.ByteSource;
import io.trinoraster.core.io.Scaling;
import io.trinoraster.core.memory.Limits;
import io.trinoraster.core.memory.MemoryBudget;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.BandInfo;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.model.Window;

import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.trinoraster.core.geotiff.TiffException.refused;

/**
 * The parsed header of a GeoTIFF, which reads windows from blocks that the caller fetches.
 * It is immutable and holds no file, so threads can share it. Overview 0 is the full resolution.
 */
public final class GeoTiff
{
    private static final int OBJECT_BYTES = 256;
    private static final int COLOR_BYTES = 24;

    private final String name;
    private final List<TiffImage> images;
    private final List<WindowReader> readers;
    private final Georeference georeference;
    private final Description description;
    private final boolean scaled;

    GeoTiff(String name, List<TiffImage> images, List<WindowReader> readers, Georeference georeference, Description description)
    {
        this.name = name;
        this.images = images;
        this.readers = readers;
        this.georeference = georeference;
        this.description = description;
        this.scaled = description.bands().stream().anyMatch(Scaling::changes);
    }

    public static GeoTiff parse(ByteSource source)
    {
        return naming(source.name(), () -> GeoTiffParser.parse(source));
    }

    /**
     * Reads a whole file.
     */
    public static Raster readRaster(ByteSource source, Scaling scaling)
    {
        GeoTiff file = parse(source);
        return file.readRaster(file.grid(0).window(), scaling, file.blocksFrom(source));
    }

    public String name()
    {
        return name;
    }

    /**
     * Whether the file has a grid of its own, so that a world file beside it does not count.
     */
    public boolean isGeoreferenced()
    {
        return georeference.grid().isPresent();
    }

    public GeoTiff withWorldFile(String text)
    {
        BlockLayout full = reader(0).layout();
        return new GeoTiff(name, images, readers, naming(name, () -> georeference.withWorldFile(text, full.width(), full.height())), description);
    }

    public Crs crs()
    {
        return georeference.crs();
    }

    public Map<String, String> tags()
    {
        return description.tags();
    }

    public int overviewCount()
    {
        return readers.size() - 1;
    }

    /**
     * Refuses a file that only control points place.
     */
    public Grid grid(int overview)
    {
        BlockLayout full = reader(0).layout();
        Grid grid = naming(name, () -> georeference.gridOrDefault(full.width(), full.height()));
        if (overview == 0) {
            return grid;
        }
        BlockLayout layout = reader(overview).layout();
        double across = (double) full.width() / layout.width();
        double down = (double) full.height() / layout.height();
        return new Grid(layout.width(), layout.height(), grid.upperLeftX(), grid.upperLeftY(), grid.scaleX() * across, grid.scaleY() * down, grid.skewX() * down, grid.skewY() * across);
    }

    public PixelType pixelType(Scaling scaling)
    {
        return applies(scaling) ? PixelType.FLOAT64 : images.getFirst().pixelType();
    }

    public List<BandInfo> bands(Scaling scaling)
    {
        if (!applies(scaling)) {
            return description.bands();
        }
        return description.bands().stream().map(band -> Scaling.applied(band, pixelType(Scaling.KEEP))).collect(toImmutableList());
    }

    /**
     * The first block, whose size all blocks have.
     */
    public Window blockSize(int overview)
    {
        BlockLayout layout = reader(overview).layout();
        return new Window(0, 0, layout.blockWidth(), layout.blockHeight());
    }

    public long retainedBytes()
    {
        long bytes = name.length() + crs().text().orElse("").length();
        for (TiffImage image : images) {
            bytes += OBJECT_BYTES + image.layout().retainedBytes();
        }
        for (BandInfo band : description.bands()) {
            bytes += OBJECT_BYTES + (long) COLOR_BYTES * band.colorTable().size() + band.name().orElse("").length() + band.unit().orElse("").length();
        }
        for (Map.Entry<String, String> tag : tags().entrySet()) {
            bytes += OBJECT_BYTES + tag.getKey().length() + tag.getValue().length();
        }
        return bytes;
    }

    /**
     * Decodes a block into all bands where they are interleaved, and otherwise into one. The bytes stay unchanged.
     */
    public List<Pixels> decode(TiffBlock block, byte[] bytes, int offset)
    {
        return naming(name, () -> images.get(block.image()).decode(block, bytes, offset));
    }

    /**
     * Reads and decodes each block by itself, and keeps none.
     */
    public BlockProvider blocksFrom(ByteSource source)
    {
        return blocks -> Iterators.transform(blocks.iterator(), block -> {
            if (source instanceof ArraySource array) {
                return decode(block, array.bytes(), array.offset() + (int) block.offset());
            }
            byte[] bytes = new byte[block.length()];
            source.read(block.offset(), bytes, 0, bytes.length);
            return decode(block, bytes, 0);
        });
    }

    /**
     * Reads a window of some bands, which count from 0. The caller accounts for the result's memory,
     * and must not change the result, which may be a provider's own block.
     */
    public List<Pixels> read(int overview, List<Integer> bands, Window window, Scaling scaling, BlockProvider provider)
    {
        WindowReader reader = reader(overview);
        checkArgument(new Window(0, 0, reader.layout().width(), reader.layout().height()).contains(window), "window is outside the image");
        List<Pixels> stored = naming(name, () -> reader.read(bands, window, provider));
        ImmutableList.Builder<Pixels> result = ImmutableList.builderWithExpectedSize(bands.size());
        for (int i = 0; i < bands.size(); i++) {
            BandInfo info = description.bands().get(bands.get(i));
            Pixels pixels = stored.get(i).withNoData(info.noData());
            result.add(applies(scaling) ? Scaling.apply(pixels, info) : pixels);
        }
        return result.build();
    }

    /**
     * Reads a window of all bands at full resolution, within the limit of one value.
     */
    public Raster readRaster(Window window, Scaling scaling, BlockProvider provider)
    {
        Grid grid = grid(0);
        List<BandInfo> infos = bands(scaling);
        PixelType type = pixelType(scaling);
        Limits.reserveResult(
                "Reading " + window.width() + " x " + window.height() + " pixels in " + infos.size() + " band(s) of " + name,
                (double) window.size() * infos.size() * type.bytes());
        // One block at a time, decompressed and then as bands
        MemoryBudget.reserve(2 * naming(name, images.getFirst()::blockBytes));
        List<Pixels> pixels = read(0, ContiguousSet.closedOpen(0, infos.size()).asList(), window, scaling, provider);
        ImmutableList.Builder<Band> bands = ImmutableList.builderWithExpectedSize(infos.size());
        for (int band = 0; band < infos.size(); band++) {
            bands.add(new Band(infos.get(band), pixels.get(band)));
        }
        return new Raster(window.equals(grid.window()) ? grid : grid.crop(window), crs(), type, bands.build(), tags());
    }

    private boolean applies(Scaling scaling)
    {
        return scaled && scaling == Scaling.APPLY;
    }

    private WindowReader reader(int overview)
    {
        if (overview < 0 || overview >= readers.size()) {
            throw refused("it has no overview %s, only %s", overview, overviewCount()).naming(name);
        }
        return readers.get(overview);
    }

    private static <T> T naming(String name, Supplier<T> body)
    {
        try {
            return body.get();
        }
        catch (TiffException e) {
            throw e.naming(name);
        }
    }
}
