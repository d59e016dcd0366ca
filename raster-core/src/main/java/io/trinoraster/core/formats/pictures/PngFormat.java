package io.trinoraster.core.formats.pictures;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import com.google.common.primitives.Ints;
import io.trinoraster.core.io.BlockShape;
import io.trinoraster.core.io.ByteSource;
import io.trinoraster.core.io.Images;
import io.trinoraster.core.io.Masks;
import io.trinoraster.core.io.RasterFile;
import io.trinoraster.core.io.RasterFormat;
import io.trinoraster.core.io.SourceFile;
import io.trinoraster.core.model.BandInfo;
import io.trinoraster.core.model.Cancellation;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Window;

import javax.imageio.spi.ImageReaderSpi;

import java.awt.image.WritableRaster;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.zip.CRC32;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

/**
 * PNG, with its samples as they are stored: no gamma or colour profile is applied.
 */
public final class PngFormat
        implements RasterFormat
{
    private static final String SIGNATURE = "\u0089PNG\r\n\u001A\n";
    private static final int CHUNK_START_BYTES = 8;
    private static final int CHUNK_FRAME_BYTES = 12;
    private static final int IMAGE_HEADER_BYTES = 13;
    private static final int MAX_PALETTE_BYTES = 3 * 256;
    private static final int MAX_LEADING_CHUNKS = 10_000;
    private static final int PALETTE = 3;
    private static final Map<Integer, Integer> BANDS_BY_COLOR_TYPE = ImmutableMap.of(0, 1, 2, 3, PALETTE, 1, 4, 2, 6, 4);
    private static final Set<String> IMAGE_CHUNKS = ImmutableSet.of("IHDR", "PLTE", "IDAT", "IEND");

    @Override
    public boolean recognizes(SourceFile file)
    {
        return file.head().startsWith(SIGNATURE);
    }

    @Override
    public RasterFile open(SourceFile file)
    {
        return new PictureFile(file, file.header(Png.class, source -> describe(file, leadingChunks(file, source)), png -> 32L * png.bands().getFirst().colorTable().size()));
    }

    private static Map<String, ByteBuffer> leadingChunks(SourceFile file, ByteSource source)
    {
        Map<String, ByteBuffer> chunks = new HashMap<>();
        long position = SIGNATURE.length();
        for (int count = 0; count < MAX_LEADING_CHUNKS && position + CHUNK_FRAME_BYTES <= source.length(); count++) {
            byte[] start = source.read(position, CHUNK_START_BYTES);
            long length = Integer.toUnsignedLong(Ints.fromByteArray(start));
            String name = new String(start, Integer.BYTES, Integer.BYTES, ISO_8859_1);
            if (name.equals("IDAT")) {
                return chunks;
            }
            if (length <= MAX_PALETTE_BYTES && position + CHUNK_FRAME_BYTES + length <= source.length()) {
                chunks.putIfAbsent(name, ByteBuffer.wrap(source.read(position + CHUNK_START_BYTES, (int) length)));
            }
            position += CHUNK_FRAME_BYTES + length;
        }
        throw file.refusal("it is cut short or damaged: it has no pixels");
    }

    private static Png describe(SourceFile file, Map<String, ByteBuffer> chunks)
    {
        ByteBuffer none = ByteBuffer.allocate(0);
        ByteBuffer header = chunks.getOrDefault("IHDR", none);
        if (header.limit() != IMAGE_HEADER_BYTES || header.getInt(0) < 1 || header.getInt(4) < 1 || !BANDS_BY_COLOR_TYPE.containsKey((int) header.get(9))) {
            throw file.refusal("its PNG header is damaged");
        }
        Window size = new Window(0, 0, header.getInt(0), header.getInt(4));
        PixelType type = header.get(8) > Byte.SIZE ? PixelType.UINT16 : PixelType.UINT8;
        int bands = BANDS_BY_COLOR_TYPE.get((int) header.get(9));
        ByteBuffer transparency = chunks.getOrDefault("tRNS", none);
        if (header.get(9) == PALETTE) {
            return new Png(size, type, ImmutableList.of(paletteBand(chunks.getOrDefault("PLTE", none), transparency)), ImmutableList.of());
        }
        List<Double> key = transparency.limit() != bands * Short.BYTES ? ImmutableList.of() : IntStream.range(0, bands).mapToObj(band -> (double) transparency.getChar(band * Short.BYTES)).toList();
        if (key.size() == 1) {
            return new Png(size, type, ImmutableList.of(BandInfo.PLAIN.withNoData(OptionalDouble.of(key.getFirst()))), ImmutableList.of());
        }
        return new Png(size, type, Collections.nCopies(bands, BandInfo.PLAIN), key);
    }

    // As in GDAL, a single transparent colour is the nodata value
    private static BandInfo paletteBand(ByteBuffer palette, ByteBuffer alphas)
    {
        List<Integer> colors = IntStream.range(0, palette.limit() / 3)
                .mapToObj(i -> Ints.fromBytes(i < alphas.limit() ? alphas.get(i) : -1, palette.get(3 * i), palette.get(3 * i + 1), palette.get(3 * i + 2)))
                .collect(toImmutableList());
        int[] transparent = IntStream.range(0, colors.size()).filter(i -> colors.get(i) >>> 24 == 0).toArray();
        return new BandInfo(transparent.length == 1 ? OptionalDouble.of(transparent[0]) : OptionalDouble.empty(), 1, 0, Optional.empty(), Optional.empty(), colors);
    }

    private record Png(Window size, PixelType type, List<BandInfo> bands, List<Double> colorKey)
            implements PictureFile.Picture
    {
        private static final ImageReaderSpi READERS = Images.builtIn(ImageReaderSpi.class, "png");

        @Override
        public List<Pixels> decode(byte[] content)
                throws IOException
        {
            List<Pixels> planes = new ArrayList<>();
            Images.read(READERS, content, 0, keepImageChunks(content), reader -> {
                new BlockShape(size.width(), size.height(), size.height(), bands.size(), 0).check(reader.getWidth(0), reader.getHeight(0));
                WritableRaster image = reader.read(0).getRaster();
                for (int band = 0; band < bands.size(); band++) {
                    planes.add(plane(image, band));
                }
                return 0;
            });
            boolean alpha = bands.size() % 2 == 0;
            if (!alpha && colorKey.isEmpty()) {
                return planes;
            }
            boolean[] valid = alpha ? Masks.nonZero(planes.getLast()) : Masks.outsideColorKey(planes::get, colorKey);
            for (int band = 0; band < planes.size() - (alpha ? 1 : 0); band++) {
                planes.set(band, Masks.apply(planes.get(band), valid));
            }
            return planes;
        }

        private Pixels plane(WritableRaster image, int band)
        {
            Pixels pixels = Pixels.allocate(type, size.width(), size.height());
            double[] row = new double[size.width()];
            for (int y = 0; y < size.height(); y++) {
                Cancellation.poll();
                pixels.writeValues(y * row.length, row.length, image.getSamples(0, y, row.length, 1, band, row), 0);
            }
            return pixels;
        }

        /**
         * Moves the chunks that hold the image to the front, and returns their end. The JDK checks no sums, and would turn transparency into another band.
         */
        private static int keepImageChunks(byte[] content)
                throws IOException
        {
            ByteBuffer chunks = ByteBuffer.wrap(content);
            int kept = SIGNATURE.length();
            int position = kept;
            String name = "";
            while (!name.equals("IEND") && position < content.length) {
                int length = chunks.getInt(position);
                if (length < 0 || length > content.length - position - CHUNK_FRAME_BYTES) {
                    throw new IOException("a chunk ends after the file");
                }
                name = new String(content, position + Integer.BYTES, Integer.BYTES, ISO_8859_1);
                CRC32 sum = new CRC32();
                sum.update(content, position + Integer.BYTES, Integer.BYTES + length);
                if ((int) sum.getValue() != chunks.getInt(position + CHUNK_START_BYTES + length)) {
                    throw new IOException("a checksum is wrong");
                }
                if (IMAGE_CHUNKS.contains(name)) {
                    System.arraycopy(content, position, content, kept, CHUNK_FRAME_BYTES + length);
                    kept += CHUNK_FRAME_BYTES + length;
                }
                position += CHUNK_FRAME_BYTES + length;
            }
            return kept;
        }
    }
}
