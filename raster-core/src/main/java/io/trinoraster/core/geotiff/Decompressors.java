package io.trinoraster.core.geotiff;

import io.trinoraster.core.geotiff.compression.Fax;
import io.trinoraster.core.geotiff.compression.Lerc;
import io.trinoraster.core.geotiff.compression.Lzw;
import io.trinoraster.core.geotiff.compression.PackBits;
import io.trinoraster.core.geotiff.compression.webp.WebP;
import io.trinoraster.core.io.Decompressor;
import io.trinoraster.core.io.Decompressor.OfBytes;
import io.trinoraster.core.io.Jpeg;
import io.trinoraster.core.io.StreamCodecs;

import static io.trinoraster.core.geotiff.TiffException.refused;

/**
 * Picks and sets up the decompressor that an image's tags ask for.
 */
final class Decompressors
{
    private static final int LERC_DEFLATE = 1;
    private static final int LERC_ZSTANDARD = 2;

    private Decompressors() {}

    static Decompressor create(Directory directory, Compression compression, SampleFormat format, BlockLayout layout)
    {
        long photometric = directory.integer(Tag.PHOTOMETRIC, Tag.BLACK_IS_ZERO);
        checkColorSpace(photometric, compression, format, layout);
        return switch (compression) {
            case NONE -> (OfBytes) Decompressors::copy;
            case LZW -> (OfBytes) Lzw::decompress;
            case PACKBITS -> (OfBytes) PackBits::decompress;
            case DEFLATE -> (OfBytes) StreamCodecs::inflate;
            case ZSTANDARD -> (OfBytes) StreamCodecs::decompressZstandard;
            case LZMA -> (OfBytes) StreamCodecs::decompressXz;
            case CCITT_RLE, CCITT_FAX3, CCITT_FAX4 -> {
                checkBits("CCITT", format, 1);
                yield new Fax(compression.code(), (int) directory.integer(Tag.T4_OPTIONS, 0));
            }
            case JPEG -> {
                checkBits("JPEG", format, Byte.SIZE);
                yield new Jpeg(directory.bytes(Tag.JPEG_TABLES), photometric == Tag.YCBCR ? Jpeg.Colors.YCBCR : Jpeg.Colors.PLAIN);
            }
            case WEBP -> {
                checkBits("WebP", format, Byte.SIZE);
                yield WebP::decompress;
            }
            case LERC -> lerc(directory.integers(Tag.LERC_PARAMETERS));
        };
    }

    // GDAL converts these to RGB, so their raw samples would be other numbers than users know
    private static void checkColorSpace(long photometric, Compression compression, SampleFormat format, BlockLayout layout)
    {
        boolean eightBits = format.bits() == Byte.SIZE;
        String space = switch ((int) photometric) {
            case Tag.CMYK -> eightBits ? "CMYK" : "";
            case Tag.YCBCR -> compression == Compression.JPEG && layout.bandsPerBlock() == 3 ? "" : "YCbCr outside pixel-interleaved JPEG";
            case 8 -> eightBits ? "CIE L*a*b*" : "";
            case 32844, 32845 -> "LogLuv";
            default -> "";
        };
        if (!space.isEmpty()) {
            throw refused("its colour space, %s, is not supported. Rewrite it as RGB with gdal_translate", space);
        }
    }

    private static void checkBits(String scheme, SampleFormat format, int bits)
    {
        if (format.bits() != bits) {
            throw refused("%s with samples of %s bits is not supported", scheme, format.bits());
        }
    }

    private static Decompressor lerc(long[] parameters)
    {
        long outer = parameters.length < 2 ? 0 : parameters[1];
        if (outer == LERC_DEFLATE) {
            return Lerc.inside(StreamCodecs::inflate);
        }
        if (outer == LERC_ZSTANDARD) {
            return Lerc.inside(StreamCodecs::decompressZstandard);
        }
        return Lerc::decompress;
    }

    private static int copy(byte[] input, int offset, int length, byte[] output)
    {
        System.arraycopy(input, offset, output, 0, length);
        return length;
    }
}
