package io.trinoraster.core.crs;

import org.locationtech.jts.io.ParseException;

import java.nio.ByteBuffer;

import static io.trinoraster.core.crs.GeometryFormats.checkDepth;
import static java.nio.ByteOrder.BIG_ENDIAN;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static org.locationtech.jts.io.WKBConstants.wkbGeometryCollection;
import static org.locationtech.jts.io.WKBConstants.wkbLineString;
import static org.locationtech.jts.io.WKBConstants.wkbMultiLineString;
import static org.locationtech.jts.io.WKBConstants.wkbMultiPoint;
import static org.locationtech.jts.io.WKBConstants.wkbMultiPolygon;
import static org.locationtech.jts.io.WKBConstants.wkbPoint;
import static org.locationtech.jts.io.WKBConstants.wkbPolygon;

/**
 * Checks that WKB holds all that its counts declare. JTS allocates by each count before it reads on,
 * so that a megabyte of nested collections with false counts would take gigabytes.
 */
final class WkbCounts
{
    private static final int EXTENDED_Z = 0x8000_0000;
    private static final int EXTENDED_M = 0x4000_0000;
    private static final int EXTENDED_SRID = 0x2000_0000;
    // ISO adds 1000 to the type for z, 2000 for m and 3000 for both
    private static final int ISO_STEP = 1000;

    private final ByteBuffer input;

    private WkbCounts(byte[] bytes)
    {
        input = ByteBuffer.wrap(bytes);
    }

    static void check(byte[] bytes)
            throws ParseException
    {
        new WkbCounts(bytes).skipGeometry(0);
    }

    private void skipGeometry(int depth)
            throws ParseException
    {
        checkDepth(depth);
        byte order = input.get(skip(1));
        if (order != 0 && order != 1) {
            throw new ParseException("unknown byte order " + order);
        }
        input.order(order == 0 ? BIG_ENDIAN : LITTLE_ENDIAN);
        int flags = (int) readUnsigned();
        int type = flags & 0xFFFF;
        boolean hasZ = (flags & EXTENDED_Z) != 0 || type / ISO_STEP == 1 || type / ISO_STEP == 3;
        boolean hasM = (flags & EXTENDED_M) != 0 || type / ISO_STEP == 2 || type / ISO_STEP == 3;
        int pointBytes = Double.BYTES * (2 + (hasZ ? 1 : 0) + (hasM ? 1 : 0));
        if ((flags & EXTENDED_SRID) != 0) {
            skip(Integer.BYTES);
        }
        switch (type % ISO_STEP) {
            case wkbPoint -> skip(pointBytes);
            case wkbLineString -> skip(readUnsigned() * pointBytes);
            case wkbPolygon -> {
                for (long rings = readUnsigned(); rings > 0; rings--) {
                    skip(readUnsigned() * pointBytes);
                }
            }
            case wkbMultiPoint, wkbMultiLineString, wkbMultiPolygon, wkbGeometryCollection -> {
                for (long parts = readUnsigned(); parts > 0; parts--) {
                    skipGeometry(depth + 1);
                }
            }
            default -> throw new ParseException("unknown geometry type " + type);
        }
    }

    private long readUnsigned()
            throws ParseException
    {
        return Integer.toUnsignedLong(input.getInt(skip(Integer.BYTES)));
    }

    /**
     * Returns where the skipped bytes start.
     */
    private int skip(long bytes)
            throws ParseException
    {
        if (bytes > input.remaining()) {
            throw new ParseException("it is cut short");
        }
        int start = input.position();
        input.position(start + (int) bytes);
        return start;
    }
}
