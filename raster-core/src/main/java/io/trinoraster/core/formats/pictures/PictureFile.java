package io.trinoraster.core.formats.pictures;

import com.google.common.base.Suppliers;
import io.trinoraster.core.io.FileAccess;
import io.trinoraster.core.io.LoadedFile;
import io.trinoraster.core.io.OutsideFile;
import io.trinoraster.core.io.RasterFile;
import io.trinoraster.core.io.SourceFile;
import io.trinoraster.core.memory.Limits;
import io.trinoraster.core.memory.MemoryBudget;
import io.trinoraster.core.model.BandInfo;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.RasterException;
import io.trinoraster.core.model.Window;

import java.io.IOException;
import java.util.List;
import java.util.function.Supplier;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.trinoraster.core.model.RasterException.invalid;
import static java.lang.Math.max;

/**
 * A picture, which can only be decoded whole. That is done at the first read, and the cache keeps the bands.
 */
final class PictureFile
        implements RasterFile
{
    /**
     * What a picture's header says, and how its bands come from the file's bytes. Damaged bytes may give any exception.
     */
    interface Picture
    {
        Window size();

        PixelType type();

        List<BandInfo> bands();

        List<Pixels> decode(byte[] content)
                throws IOException;
    }

    private record Decoded(List<Pixels> bands) {}

    private final OutsideFile file;
    private final Picture picture;
    private final Supplier<Decoded> decoded;

    PictureFile(SourceFile source, Picture picture)
    {
        this.file = source.file();
        this.picture = picture;
        FileAccess access = source.access();
        // Nobody looks for a loaded file again, so it would only push others out of the cache
        this.decoded = Suppliers.memoize(() -> file instanceof LoadedFile
                ? decode()
                : access.block(file, Decoded.class, Decoded.class, this::decode, whole -> whole.bands().stream().mapToLong(Pixels::sizeInBytes).sum()));
    }

    private Decoded decode()
    {
        double bytes = (double) picture.size().size() * picture.bands().size() * picture.type().bytes();
        if (max(bytes, file.length()) > Limits.maxValueBytes()) {
            throw invalid(
                    "Cannot read %s: a picture is decoded whole, and its %s x %s pixels take more than the %s bytes of one value (raster.max-value-size). Convert it with gdal_translate -of COG",
                    name(),
                    picture.size().width(),
                    picture.size().height(),
                    Limits.maxValueBytes());
        }
        // The samples are interleaved first, and then parted into bands
        MemoryBudget.reserve(file.length() + 2 * (long) bytes);
        byte[] content = file.read(0, (int) file.length());
        try {
            return new Decoded(picture.decode(content));
        }
        catch (RasterException e) {
            throw e;
        }
        catch (IOException | RuntimeException e) {
            throw new RasterException(RasterException.Kind.INVALID, "Cannot read %s: it is cut short or damaged (%s)".formatted(name(), e.getMessage()), e);
        }
    }

    @Override
    public String name()
    {
        return file.name();
    }

    @Override
    public Crs crs()
    {
        return Crs.NONE;
    }

    @Override
    public Grid grid(int overview)
    {
        return Grid.unreferenced(picture.size().width(), picture.size().height());
    }

    @Override
    public int blockWidth()
    {
        return 1;
    }

    @Override
    public PixelType storedType()
    {
        return picture.type();
    }

    @Override
    public List<BandInfo> storedBands()
    {
        return picture.bands();
    }

    @Override
    public List<Pixels> readStored(int overview, List<Integer> bands, Window window)
    {
        return bands.stream().map(band -> decoded.get().bands().get(band).read(window)).collect(toImmutableList());
    }
}
