package io.trinoraster.core.geotiff;

/**
 * The TIFF tags that are read or written.
 */
enum Tag
{
    NEW_SUBFILE_TYPE(254),
    IMAGE_WIDTH(256),
    IMAGE_LENGTH(257),
    BITS_PER_SAMPLE(258),
    COMPRESSION(259),
    PHOTOMETRIC(262),
    FILL_ORDER(266),
    DOCUMENT_NAME(269),
    IMAGE_DESCRIPTION(270),
    STRIP_OFFSETS(273),
    SAMPLES_PER_PIXEL(277),
    ROWS_PER_STRIP(278),
    STRIP_BYTE_COUNTS(279),
    PLANAR_CONFIGURATION(284),
    T4_OPTIONS(292),
    SOFTWARE(305),
    DATE_TIME(306),
    ARTIST(315),
    HOST_COMPUTER(316),
    PREDICTOR(317),
    COLOR_MAP(320),
    TILE_WIDTH(322),
    TILE_LENGTH(323),
    TILE_OFFSETS(324),
    TILE_BYTE_COUNTS(325),
    EXTRA_SAMPLES(338),
    SAMPLE_FORMAT(339),
    JPEG_TABLES(347),
    YCBCR_SUBSAMPLING(530),
    COPYRIGHT(33432),
    MODEL_PIXEL_SCALE(33550),
    MODEL_TIEPOINT(33922),
    MODEL_TRANSFORMATION(34264),
    GEO_KEY_DIRECTORY(34735),
    GEO_DOUBLE_PARAMETERS(34736),
    GEO_ASCII_PARAMETERS(34737),
    GDAL_METADATA(42112),
    GDAL_NODATA(42113),
    LERC_PARAMETERS(50674),
    RPC_COEFFICIENTS(50844);

    // Bits of NEW_SUBFILE_TYPE

    static final int SUBFILE_OVERVIEW = 1;
    static final int SUBFILE_MASK = 4;

    // Values of PHOTOMETRIC
    static final int WHITE_IS_ZERO = 0;
    static final int BLACK_IS_ZERO = 1;
    static final int RGB = 2;
    static final int PALETTE = 3;
    static final int TRANSPARENCY_MASK = 4;
    static final int CMYK = 5;
    static final int YCBCR = 6;

    // Values of EXTRA_SAMPLES
    static final int PREMULTIPLIED_ALPHA = 1;
    static final int STRAIGHT_ALPHA = 2;

    private final int code;

    Tag(int code)
    {
        this.code = code;
    }

    int code()
    {
        return code;
    }
}
