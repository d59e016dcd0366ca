package io.trinoraster.connector.format;

import io.trino.spi.type.ArrayType;
import io.trino.spi.type.MapType;
import io.trino.spi.type.Type;

import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.DoubleType.DOUBLE;
import static io.trino.spi.type.IntegerType.INTEGER;
import static io.trino.spi.type.VarbinaryType.VARBINARY;
import static io.trino.spi.type.VarcharType.VARCHAR;

/**
 * The fields of a stored raster (docs/format.md). Their names and types are fixed for ever.
 */
public enum StoredField
        implements StructField
{
    RASTER_FORMAT_VERSION(INTEGER),
    MIN_LON(DOUBLE),
    MIN_LAT(DOUBLE),
    MAX_LON(DOUBLE),
    MAX_LAT(DOUBLE),
    HILBERT_KEY(BIGINT),
    WIDTH(INTEGER),
    HEIGHT(INTEGER),
    BAND_COUNT(INTEGER),
    PIXEL_TYPE(VARCHAR),
    UPPER_LEFT_X(DOUBLE),
    UPPER_LEFT_Y(DOUBLE),
    SCALE_X(DOUBLE),
    SCALE_Y(DOUBLE),
    SKEW_X(DOUBLE),
    SKEW_Y(DOUBLE),
    SRID(INTEGER),
    CRS_TEXT(VARCHAR),
    TAGS(new MapType(VARCHAR, VARCHAR, ColumnTypes.TYPE_OPERATORS)),
    BANDS(new ArrayType(StructField.structOf(BandField.values()))),
    FILES(new ArrayType(StructField.structOf(FileField.values()))),
    PIXELS_1(VARBINARY),
    PIXELS_2(VARBINARY),
    PIXELS_3(VARBINARY),
    PIXELS_4(VARBINARY),
    PIXELS_5(VARBINARY),
    PIXELS_6(VARBINARY),
    PIXELS_7(VARBINARY),
    PIXELS_8(VARBINARY),
    PIXELS_9(VARBINARY),
    PIXELS_10(VARBINARY),
    PIXELS_11(VARBINARY),
    PIXELS_12(VARBINARY),
    PIXELS_13(VARBINARY),
    PIXELS_14(VARBINARY),
    PIXELS_15(VARBINARY),
    PIXELS_16(VARBINARY),
    MORE_PIXELS(new ArrayType(VARBINARY));

    static final int BANDS_WITH_OWN_FIELD = 16;
    private static final StoredField[] ALL = values();

    private final Type type;

    StoredField(Type type)
    {
        this.type = type;
    }

    /**
     * The field that holds a band's pixels, by its number from 1.
     */
    public static StoredField pixelsOf(int band)
    {
        return band > BANDS_WITH_OWN_FIELD ? MORE_PIXELS : ALL[PIXELS_1.ordinal() + band - 1];
    }

    /**
     * The place of a band among the values of its field.
     */
    public static int indexInField(int band)
    {
        return Math.max(0, band - BANDS_WITH_OWN_FIELD - 1);
    }

    @Override
    public Type type()
    {
        return type;
    }

    public boolean isSearchKey()
    {
        return compareTo(HILBERT_KEY) <= 0;
    }

    public boolean holdsPixels()
    {
        return compareTo(PIXELS_1) >= 0;
    }
}
