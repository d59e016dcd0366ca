package io.trinoraster.core.formats.jpeg2000;

import com.google.common.collect.ImmutableList;
import io.trinoraster.core.io.ByteSource;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.UUID;
import java.util.stream.IntStream;

import static io.trinoraster.core.formats.jpeg2000.Jpeg2000Exception.damaged;
import static io.trinoraster.core.formats.jpeg2000.Jpeg2000Exception.unsupported;
import static java.lang.Math.min;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

/**
 * What a JP2 file holds around its codestream (ITU-T T.800, annex I). A bare codestream has none of it.
 */
final class Boxes
{
    static final String SIGNATURE = "\0\0\0\14jP  \r\n\207\n";

    private static final UUID GEOTIFF = UUID.fromString("b14bf8bd-083d-4b43-a5ae-8cd7d5a6ce03");
    private static final int UUID_BYTES = 16;
    private static final String GML_ROOT = "gml.root-instance";
    private static final int MAX_BOXES = 10_000;
    private static final int MAX_DEPTH = 4;
    private static final int MAX_BOX_BYTES = 4 << 20;

    private final ByteSource source;
    private int count;
    private String label = "";
    private Optional<Codestream> codestream = Optional.empty();
    private Optional<byte[]> geoTiff = Optional.empty();
    private Optional<String> gml = Optional.empty();
    private List<Integer> colorTable = List.of();
    private OptionalInt alpha = OptionalInt.empty();

    Boxes(ByteSource source)
    {
        this.source = source;
        if (source.length() >= SIGNATURE.length() && new String(source.read(0, SIGNATURE.length()), ISO_8859_1).equals(SIGNATURE)) {
            readAll(0, source.length(), 0);
        }
        else {
            codestream = Optional.of(Codestream.read(source, 0, source.length()));
        }
    }

    private void readAll(long start, long end, int depth)
    {
        long position = start;
        while (position + 8 <= end) {
            if (++count > MAX_BOXES) {
                throw unsupported("more than %s boxes", MAX_BOXES);
            }
            ByteBuffer header = ByteBuffer.wrap(source.read(position, (int) min(16, end - position)));
            String type = new String(header.array(), 4, 4, ISO_8859_1);
            long length = Integer.toUnsignedLong(header.getInt());
            header.getInt();
            if (length <= 1) {
                length = length == 1 ? header.getLong() : end - position;
            }
            if (length < header.position() || length > end - position) {
                // Stray bytes after all that matters do no harm
                if (codestream.isPresent() && (geoTiff.isPresent() || gml.isPresent())) {
                    return;
                }
                throw damaged("the box at byte %s ends beyond the file", position);
            }
            read(type, position + header.position(), position + length, depth);
            position += length;
        }
    }

    private void read(String type, long start, long end, int depth)
    {
        switch (type) {
            case "jp2h", "asoc" -> {
                if (depth < MAX_DEPTH) {
                    readAll(start, end, depth + 1);
                }
                label = "";
            }
            case "jp2c" -> codestream = codestream.or(() -> Optional.of(Codestream.read(source, start, end)));
            case "lbl " -> label = new String(content(start, end), UTF_8);
            case "xml " -> {
                if (label.startsWith(GML_ROOT) && gml.isEmpty()) {
                    gml = Optional.of(new String(content(start, end), UTF_8));
                }
            }
            case "uuid" -> {
                ByteBuffer id = ByteBuffer.wrap(content(start, min(end, start + UUID_BYTES)));
                if (new UUID(id.getLong(), id.getLong()).equals(GEOTIFF) && geoTiff.isEmpty()) {
                    geoTiff = Optional.of(content(start + UUID_BYTES, end));
                }
            }
            case "pclr" -> readPalette(ByteBuffer.wrap(content(start, end)));
            case "cdef" -> readChannels(ByteBuffer.wrap(content(start, end)));
            default -> {}
        }
    }

    private byte[] content(long start, long end)
    {
        if (end - start > MAX_BOX_BYTES) {
            throw unsupported("a header box of more than %s bytes", MAX_BOX_BYTES);
        }
        return source.read(start, (int) (end - start));
    }

    // As in GDAL the samples stay indexes, and only a palette of 8-bit colours is kept
    private void readPalette(ByteBuffer box)
    {
        int entries = box.getChar();
        int columns = box.get();
        if ((columns != 3 && columns != 4) || IntStream.range(0, columns).anyMatch(_ -> box.get() != 7)) {
            return;
        }
        ImmutableList.Builder<Integer> colors = ImmutableList.builder();
        for (int entry = 0; entry < entries; entry++) {
            int color = box.getChar() << 8 | Byte.toUnsignedInt(box.get());
            colors.add((columns == 4 ? box.get() : 0xFF) << 24 | color);
        }
        colorTable = colors.build();
    }

    private void readChannels(ByteBuffer box)
    {
        for (int left = box.getChar(); left > 0; left--) {
            int channel = box.getChar();
            boolean isOpacity = box.getChar() == 1;
            box.getChar();
            if (isOpacity) {
                alpha = OptionalInt.of(channel);
            }
        }
    }

    Codestream codestream()
    {
        return codestream.orElseThrow(() -> damaged("it has no codestream"));
    }

    /**
     * GeoJP2: a GeoTIFF of one pixel that has the image's georeference.
     */
    Optional<byte[]> geoTiff()
    {
        return geoTiff;
    }

    Optional<String> gml()
    {
        return gml;
    }

    List<Integer> colorTable()
    {
        return colorTable;
    }

    OptionalInt alpha()
    {
        return alpha;
    }
}
