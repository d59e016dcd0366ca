package io.trinoraster.core.formats.pictures;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import io.trinoraster.core.io.BlockShape;
import io.trinoraster.core.io.ByteSource;
import io.trinoraster.core.io.Jpeg;
import io.trinoraster.core.io.RasterFile;
import io.trinoraster.core.io.RasterFormat;
import io.trinoraster.core.io.SourceFile;
import io.trinoraster.core.io.StreamCodecs;
import io.trinoraster.core.model.BandInfo;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Window;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.List;
import java.util.Set;

import static java.lang.Math.ceilDiv;
import static java.lang.Math.toIntExact;
import static java.nio.ByteOrder.LITTLE_ENDIAN;

/**
 * JPEG in grey or in colour. As in GDAL, an EXIF orientation does not turn it.
 */
public final class JpegFormat
        implements RasterFormat
{
    private static final int MARKER_BYTES = 2;
    private static final int MAX_SEGMENTS = 10_000;
    // Enough for a frame header with three components, and for Adobe's segment
    private static final int SEGMENT_START_BYTES = 20;
    private static final int ADOBE = 0xEE;
    private static final int PROGRESSIVE_FRAME = 0xC2;
    private static final Set<Integer> OTHER_FRAMES = ImmutableSet.of(0xC3, 0xC5, 0xC6, 0xC7, 0xC9, 0xCA, 0xCB, 0xCD, 0xCE, 0xCF);
    private static final char END_OF_IMAGE = 0xFFD9;

    @Override
    public boolean recognizes(SourceFile file)
    {
        return file.head().startsWith("\u00FF\u00D8\u00FF");
    }

    @Override
    public RasterFile open(SourceFile file)
    {
        return new PictureFile(file, file.header(Frame.class, source -> findFrame(file, source), _ -> 0));
    }

    private static Frame findFrame(SourceFile file, ByteSource source)
    {
        boolean plainColors = false;
        long position = MARKER_BYTES;
        for (int count = 0; count < MAX_SEGMENTS && position + SEGMENT_START_BYTES <= source.length(); count++) {
            ByteBuffer segment = ByteBuffer.wrap(source.read(position, SEGMENT_START_BYTES));
            int marker = segment.get(1) & 0xFF;
            if (segment.get(0) != -1 || marker == 0xFF) {
                position++;
                continue;
            }
            plainColors |= marker == ADOBE && segment.get(15) == 0;
            if (OTHER_FRAMES.contains(marker) || (marker >= 0xC0 && marker <= PROGRESSIVE_FRAME)) {
                int bands = segment.get(9);
                if (marker > PROGRESSIVE_FRAME || segment.get(4) != Byte.SIZE || (bands != 1 && bands != 3)) {
                    throw file.refusal("lossless, arithmetic, 12-bit and CMYK JPEGs are not supported. Convert it with gdal_translate -of COG");
                }
                if (segment.getChar(5) == 0 || segment.getChar(7) == 0) {
                    break;
                }
                plainColors |= bands == 1 || (segment.get(10) == 'R' && segment.get(13) == 'G');
                return new Frame(new Window(0, 0, segment.getChar(7), segment.getChar(5)), Collections.nCopies(bands, BandInfo.PLAIN), plainColors ? Jpeg.Colors.PLAIN : Jpeg.Colors.YCBCR);
            }
            position += MARKER_BYTES + segment.getChar(2);
        }
        throw file.refusal("it is cut short or damaged: it has no JPEG frame");
    }

    private record Frame(Window size, List<BandInfo> bands, Jpeg.Colors colors)
            implements PictureFile.Picture
    {
        @Override
        public PixelType type()
        {
            return PixelType.UINT8;
        }

        @Override
        public List<Pixels> decode(byte[] content)
                throws IOException
        {
            int count = bands.size();
            int pixels = toIntExact(size.size());
            byte[] interleaved = new byte[pixels * count];
            new Jpeg(new byte[0], colors).decompress(content, 0, content.length, new BlockShape(size.width(), size.height(), size.height(), count, Byte.SIZE), interleaved);
            boolean[] valid = appendedMask(content);
            ImmutableList.Builder<Pixels> planes = ImmutableList.builder();
            for (int band = 0; band < count; band++) {
                byte[] samples = new byte[pixels];
                for (int i = 0; i < pixels; i++) {
                    samples[i] = interleaved[i * count + band];
                }
                planes.add(Pixels.wrap(PixelType.UINT8, size.width(), size.height(), samples, valid));
            }
            return planes.build();
        }

        /**
         * GDAL writes a mask as deflated bits after the image, and then the image's length. Null if there is none.
         */
        private boolean[] appendedMask(byte[] content)
                throws IOException
        {
            int end = content.length - Integer.BYTES;
            int start = ByteBuffer.wrap(content).order(LITTLE_ENDIAN).getInt(end);
            if (start < MARKER_BYTES || start >= end || ByteBuffer.wrap(content).getChar(start - MARKER_BYTES) != END_OF_IMAGE) {
                return null;
            }
            // It has room for whole bytes in each row, but the bits follow each other without a gap
            byte[] bits = new byte[size.height() * ceilDiv(size.width(), Byte.SIZE)];
            StreamCodecs.inflate(content, start, end - start, bits);
            boolean[] valid = new boolean[toIntExact(size.size())];
            for (int i = 0; i < valid.length; i++) {
                valid[i] = (bits[i / Byte.SIZE] >> i % Byte.SIZE & 1) != 0;
            }
            return valid;
        }
    }
}
