package io.trinoraster.core.geotiff;

import static io.trinoraster.core.geotiff.TiffException.refused;

/**
 * The compression schemes that are read.
 */
enum Compression
{
    NONE(1),
    CCITT_RLE(2),
    CCITT_FAX3(3),
    CCITT_FAX4(4),
    LZW(5),
    JPEG(7),
    DEFLATE(8),
    PACKBITS(32773),
    LERC(34887),
    LZMA(34925),
    ZSTANDARD(50000),
    WEBP(50001);

    private static final Compression[] ALL = values();
    private static final int EARLY_DEFLATE = 32946;

    private final int code;

    Compression(int code)
    {
        this.code = code;
    }

    static Compression of(long code)
    {
        if (code == EARLY_DEFLATE) {
            return DEFLATE;
        }
        for (Compression compression : ALL) {
            if (compression.code == code) {
                return compression;
            }
        }
        String name = switch ((int) code) {
            case 6 -> "old-style JPEG";
            case 33003, 33005, 34712 -> "JPEG 2000";
            case 34676, 34677 -> "SGI LogLuv";
            case 50002, 52546 -> "JPEG XL";
            default -> "scheme " + code;
        };
        throw refused("its compression, %s, is not supported. Rewrite it with gdal_translate -co COMPRESS=DEFLATE", name);
    }

    int code()
    {
        return code;
    }

    /**
     * The other schemes ignore the predictor tag.
     */
    boolean takesPredictor()
    {
        return this == LZW || this == DEFLATE || this == LZMA || this == ZSTANDARD;
    }
}
