package io.trinoraster.core.geotiff;

import com.google.common.collect.ImmutableMap;
import io.trinoraster.core.geotiff.compression.Lzw;
import io.trinoraster.core.geotiff.compression.PackBits;
import io.trinoraster.core.io.Jpeg;
import io.trinoraster.core.io.StreamCodecs;

import java.util.Map;

import static com.google.common.base.Ascii.toLowerCase;
import static io.trinoraster.core.io.StreamCodecs.FASTEST_DEFLATE_LEVEL;
import static io.trinoraster.core.io.StreamCodecs.SMALLEST_DEFLATE_LEVEL;
import static io.trinoraster.core.model.RasterException.invalid;

/**
 * How the blocks of a written file are compressed.
 */
public final class Encoding
{
    public static final Encoding NONE = new Encoding(Compression.NONE, 1);

    static final Encoding MASKS = new Encoding(Compression.DEFLATE, 0.5);

    private static final Map<String, Compression> NAMES = ImmutableMap.of(
            "none", Compression.NONE,
            "deflate", Compression.DEFLATE,
            "lzw", Compression.LZW,
            "packbits", Compression.PACKBITS,
            "zstd", Compression.ZSTANDARD,
            "jpeg", Compression.JPEG);

    private final Compression compression;
    private final double quality;

    private Encoding(Compression compression, double quality)
    {
        this.compression = compression;
        this.quality = quality;
    }

    /**
     * Quality 0 gives the smallest file; 1 gives the best JPEG picture or the fastest Deflate.
     */
    public static Encoding of(String name, double quality)
    {
        Compression compression = NAMES.get(toLowerCase(name));
        if (compression == null) {
            String reason = name.equalsIgnoreCase("Huffman") ? "Compression 'Huffman' holds only pixels of 1 bit" : "Unknown compression '%s'".formatted(name);
            throw invalid("%s. Use None, Deflate, LZW, PackBits, Zstd or JPEG", reason);
        }
        if (!(quality >= 0 && quality <= 1)) {
            throw invalid("The quality must be between 0 and 1, not %s", quality);
        }
        return new Encoding(compression, quality);
    }

    /**
     * For JPEG, GDAL's.
     */
    public static double defaultQuality(String name)
    {
        return NAMES.get(toLowerCase(name)) == Compression.JPEG ? 0.75 : 0.2;
    }

    Compression compression()
    {
        return compression;
    }

    boolean isJpeg()
    {
        return compression == Compression.JPEG;
    }

    byte[] compress(byte[] block, int width, int rows, int bands)
    {
        return switch (compression) {
            case NONE -> block;
            case DEFLATE -> StreamCodecs.deflate(deflateLevel(), block);
            case LZW -> Lzw.compress(block);
            case PACKBITS -> PackBits.compress(block, block.length / rows);
            case ZSTANDARD -> StreamCodecs.compressZstandard(block);
            case JPEG -> Jpeg.compress(block, width, rows, bands, quality);
            case CCITT_RLE, CCITT_FAX3, CCITT_FAX4, LERC, LZMA, WEBP -> throw new AssertionError(compression + " has no name");
        };
    }

    private int deflateLevel()
    {
        return (int) Math.round(SMALLEST_DEFLATE_LEVEL - quality * (SMALLEST_DEFLATE_LEVEL - FASTEST_DEFLATE_LEVEL));
    }
}
