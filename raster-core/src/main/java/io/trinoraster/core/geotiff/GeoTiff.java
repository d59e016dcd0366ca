package io.trinoraster.core.geotiff;

import com.google.common.collect.Iterators;
import io.trinoraster.core.io.ArraySource;
import io.trinoraster.core.io.ByteSource;
import io.trinoraster.core.io.RasterFile;
import io.trinoraster.core.io.Scaling;
import io.trinoraster.core.io.UnplacedFile;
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

    GeoTiff(String name, List<TiffImage> images, List<WindowReader> readers, Georeference georeference, Description description)
    {
        this.name = name;
        this.images = images;
        this.readers = readers;
        this.georeference = georeference;
        this.description = description;
    }

    public static GeoTiff parse(ByteSource source)
    {
        return naming(source.name(), () -> GeoTiffParser.parse(source));
    }

    /**
     * The file by itself. It reads and decodes each block anew.
     */
    public static RasterFile open(ByteSource source)
    {
        GeoTiff tiff = parse(source);
        return new TiffRasterFile(tiff, tiff.blocksFrom(source));
    }

    /**
     * Reads a whole file.
     */
    public static Raster readRaster(ByteSource source, Scaling scaling)
    {
        RasterFile file = UnplacedFile.ifUnplaced(open(source));
        return file.readRaster(file.grid(0).window(), scaling);
    }

    public String name()
    {
        return name;
    }

    Georeference georeference()
    {
        return georeference;
    }

    Description description()
    {
        return description;
    }

    GeoTiff withoutLateAlpha()
    {
        if (!description.hasLateAlpha()) {
            return this;
        }
        List<WindowReader> unmasked = readers.stream().map(reader -> new WindowReader(images, reader.data(), reader.mask(), new BandMask.None())).collect(toImmutableList());
        return new GeoTiff(name, images, unmasked, georeference, description);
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

    public Grid grid(int overview)
    {
        BlockLayout full = reader(0).layout();
        Grid grid = georeference.grid().orElseGet(() -> Grid.unreferenced(full.width(), full.height()));
        return overview == 0 ? grid : RasterFile.overviewGrid(grid, reader(overview).layout().width(), reader(overview).layout().height());
    }

    PixelType pixelType()
    {
        return images.getFirst().pixelType();
    }

    long blockBytes()
    {
        return naming(name, images.getFirst()::blockBytes);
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
        long bytes = name.length() + georeference.placementBytes() + crs().text().orElse("").length();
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

    List<Pixels> read(int overview, List<Integer> bands, Window window, BlockProvider provider)
    {
        WindowReader reader = reader(overview);
        checkArgument(new Window(0, 0, reader.layout().width(), reader.layout().height()).contains(window), "window is outside the image");
        return naming(name, () -> reader.read(bands, window, provider));
    }

    List<TiffBlock> blocksUnder(int overview, List<Integer> bands, Window window)
    {
        return naming(name, () -> reader(overview).blocksUnder(bands, window));
    }

    long decodedBytes(TiffBlock block)
    {
        return naming(name, images.get(block.image())::blockBytes);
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
