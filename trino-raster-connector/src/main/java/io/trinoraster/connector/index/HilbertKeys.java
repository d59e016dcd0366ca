package io.trinoraster.connector.index;

import com.google.common.collect.Lists;
import io.trino.geospatial.serde.JtsGeometrySerde;
import io.trino.spi.Page;
import io.trino.spi.TrinoException;
import io.trino.spi.block.Block;
import io.trino.spi.block.RowBlock;
import io.trino.spi.type.RowType;
import io.trino.spi.type.StandardTypes;
import io.trino.spi.type.Type;
import io.trinoraster.connector.format.StoredField;
import io.trinoraster.connector.format.StoredFormat;
import io.trinoraster.core.model.GeoBounds;
import org.locationtech.jts.geom.Coordinate;

import java.util.Optional;

import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.VarbinaryType.VARBINARY;
import static io.trinoraster.functions.RasterErrorCode.RASTER_BAD_DATA;

/**
 * The position of each row on a Hilbert curve. Rows without a place come last.
 */
interface HilbertKeys
{
    long NOWHERE = Long.MAX_VALUE;
    double DEGREES_SPAN = 720;
    // Holds projected coordinates in metres or feet, in cells of an eighth of a unit
    double PROJECTED_SPAN = 1 << 28;
    long FIRST_PROJECTED_KEY = 1L << 62;

    long keyOf(Page page, int position);

    static boolean supports(Type stored)
    {
        return StoredFormat.isRaster(stored) || stored.getBaseName().equals(StandardTypes.GEOMETRY);
    }

    static HilbertKeys of(Type stored, int channel)
    {
        if (!StoredFormat.isRaster(stored)) {
            return (page, position) -> ofGeometry(page.getBlock(channel), position);
        }
        int field = keyField((RowType) stored);
        return (page, position) -> {
            Block rasters = page.getBlock(channel);
            if (rasters.isNull(position)) {
                return NOWHERE;
            }
            return ofKeyField(((RowBlock) rasters.getUnderlyingValueBlock()).getFieldBlock(field), rasters.getUnderlyingValuePosition(position));
        };
    }

    static int keyField(RowType raster)
    {
        int field = Lists.transform(raster.getFields(), RowType.Field::getName).indexOf(Optional.of(StoredField.HILBERT_KEY.fieldName()));
        if (field < 0) {
            throw new TrinoException(RASTER_BAD_DATA, "The table's raster struct has lost its field " + StoredField.HILBERT_KEY.fieldName());
        }
        return field;
    }

    static long ofKeyField(Block keys, int position)
    {
        return keys.isNull(position) ? NOWHERE : BIGINT.getLong(keys, position);
    }

    // One curve serves coordinates small enough to be degrees and another the rest, so no CRS need be known
    private static long ofGeometry(Block geometries, int position)
    {
        if (geometries.isNull(position)) {
            return NOWHERE;
        }
        Coordinate centre = JtsGeometrySerde.deserializeEnvelope(VARBINARY.getSlice(geometries, position)).centre();
        if (centre == null) {
            return NOWHERE;
        }
        if (Math.max(Math.abs(centre.x), Math.abs(centre.y)) <= DEGREES_SPAN / 2) {
            return inSquare(centre, DEGREES_SPAN);
        }
        return FIRST_PROJECTED_KEY + inSquare(centre, PROJECTED_SPAN);
    }

    private static long inSquare(Coordinate point, double span)
    {
        return GeoBounds.hilbertKey(point.x / span + 0.5, point.y / span + 0.5);
    }
}
