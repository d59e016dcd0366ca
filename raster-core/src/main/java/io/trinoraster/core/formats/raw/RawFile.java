package io.trinoraster.core.formats.raw;

import io.trinoraster.core.io.FileAccess;
import io.trinoraster.core.io.LoadedFile;
import io.trinoraster.core.io.Masks;
import io.trinoraster.core.io.OtherPlacement;
import io.trinoraster.core.io.OutsideFile;
import io.trinoraster.core.io.RasterFile;
import io.trinoraster.core.io.SourceFile;
import io.trinoraster.core.model.BandInfo;
import io.trinoraster.core.model.Cancellation;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Window;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.trinoraster.core.model.RasterException.invalid;
import static java.lang.Math.clamp;
import static java.lang.Math.min;

/**
 * A file of bare samples. The cache keeps it in pages, whatever its layout.
 */
final class RawFile
        implements RasterFile
{
    private static final int PAGE_BYTES = 512 << 10;
    private static final int RUN_BYTES = 64 << 10;

    private final OutsideFile file;
    private final FileAccess access;
    private final RawHeader header;
    private final RawLayout layout;

    private record Page(long index) {}

    RawFile(SourceFile source, RawHeader header)
    {
        this.file = source.file();
        this.access = source.access();
        this.header = header;
        this.layout = header.layout();
        if (layout.end() > file.length()) {
            throw source.refusal("it is cut short, or its .hdr is wrong: %s x %s pixels in %s band(s) take %.0f bytes, and it has %s", layout.width(), layout.height(), layout.bands(), layout.end(), file.length());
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
        return header.crs();
    }

    @Override
    public Grid grid(int overview)
    {
        return header.grid().orElseGet(() -> Grid.unreferenced(layout.width(), layout.height()));
    }

    @Override
    public Optional<OtherPlacement> otherPlacement()
    {
        return header.otherPlacement();
    }

    @Override
    public int blockWidth()
    {
        return layout.width();
    }

    @Override
    public PixelType storedType()
    {
        return layout.type().pixelType();
    }

    @Override
    public List<BandInfo> storedBands()
    {
        return header.bands();
    }

    @Override
    public List<Pixels> readStored(int overview, List<Integer> bands, Window window)
    {
        List<Pixels> result = bands.stream().map(band -> Pixels.allocate(storedType(), window.width(), window.height(), header.bands().get(band).noData())).toList();
        WindowReading reading = new WindowReading(window);
        // In the file's order, so that each page is needed once
        if (layout.bandStride() > layout.rowStride()) {
            for (int i = 0; i < bands.size(); i++) {
                reading.read(bands.subList(i, i + 1), result.subList(i, i + 1));
            }
        }
        else {
            reading.read(bands, result);
        }
        return result.stream().map(pixels -> Masks.hideNearMisses(pixels, pixels.noData())).collect(toImmutableList());
    }

    private final class WindowReading
    {
        private final Window window;
        private final int runPixels;
        private final ByteBuffer run;
        private long pageIndex = -1;
        private byte[] page;

        WindowReading(Window window)
        {
            this.window = window;
            this.runPixels = clamp(RUN_BYTES / layout.pixelStride(), 1, window.width());
            this.run = ByteBuffer.allocate(runPixels * layout.pixelStride()).order(layout.order());
        }

        void read(List<Integer> bands, List<Pixels> targets)
        {
            boolean sharesRuns = layout.pixelStride() > layout.type().bytes();
            int bandsPerRun = sharesRuns ? bands.size() : 1;
            for (int y = 0; y < window.height(); y++) {
                Cancellation.poll();
                for (int first = 0; first < bands.size(); first += bandsPerRun) {
                    for (int x = 0; x < window.width(); x += runPixels) {
                        int count = min(runPixels, window.width() - x);
                        fill(layout.position(sharesRuns ? 0 : bands.get(first), window.x() + x, window.y() + y), count * layout.pixelStride());
                        for (int i = first; i < first + bandsPerRun; i++) {
                            if (!layout.type().copy(run, sharesRuns ? bands.get(i) * layout.type().bytes() : 0, layout.pixelStride(), targets.get(i), y * window.width() + x, count)) {
                                throw invalid("Cannot read %s: it has a 64-bit integer that float64 cannot hold", name());
                            }
                        }
                    }
                }
            }
        }

        private void fill(long position, int length)
        {
            if (file instanceof LoadedFile) {
                file.read(position, run.array(), 0, length);
                return;
            }
            int done = 0;
            while (done < length) {
                long index = (position + done) / PAGE_BYTES;
                if (index != pageIndex) {
                    long start = index * PAGE_BYTES;
                    page = access.block(file, new Page(index), byte[].class, () -> file.read(start, (int) min(PAGE_BYTES, file.length() - start)), bytes -> bytes.length);
                    pageIndex = index;
                }
                int offset = (int) ((position + done) % PAGE_BYTES);
                int count = min(length - done, page.length - offset);
                System.arraycopy(page, offset, run.array(), done, count);
                done += count;
            }
        }
    }
}
