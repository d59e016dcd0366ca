package io.trinoraster.functions.spatial;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import io.airlift.slice.Slice;
import io.trino.geospatial.serde.JtsGeometrySerde;
import io.trino.spi.block.Block;
import io.trinoraster.core.memory.HeapShare;
import org.locationtech.jts.geom.Geometry;

import java.time.Duration;

import static io.trino.spi.type.VarbinaryType.VARBINARY;

/**
 * Reads geometries from blocks, for one thread. A join repeats a large geometry for every tile, and this decodes it once.
 * Callers must not change the results.
 */
public final class GeometryReader
{
    private static final int MIN_SHARED_BYTES = 32 << 10;
    // A vertex of 16 bytes becomes an object
    private static final int BYTES_PER_ENCODED_BYTE = 4;

    private static final Cache<Slice, Geometry> LARGE = CacheBuilder.newBuilder()
            .concurrencyLevel(1)
            .maximumWeight(HeapShare.DECODED_GEOMETRIES.bytes() / BYTES_PER_ENCODED_BYTE)
            .weigher((Slice bytes, Geometry _) -> bytes.length())
            .expireAfterAccess(Duration.ofMinutes(1))
            .build();

    private Block lastBlock;
    private int lastPosition;
    private Geometry last;

    public Geometry read(Block block, int position)
    {
        Block values = block.getUnderlyingValueBlock();
        int valuePosition = block.getUnderlyingValuePosition(position);
        if (values != lastBlock || valuePosition != lastPosition) {
            last = decode(VARBINARY.getSlice(values, valuePosition));
            lastBlock = values;
            lastPosition = valuePosition;
        }
        return last;
    }

    private static Geometry decode(Slice bytes)
    {
        if (bytes.length() < MIN_SHARED_BYTES) {
            return JtsGeometrySerde.deserialize(bytes);
        }
        Geometry geometry = LARGE.getIfPresent(bytes);
        if (geometry == null) {
            geometry = JtsGeometrySerde.deserialize(bytes);
            // Before threads share it, since JTS computes this on first use
            geometry.getEnvelopeInternal();
            LARGE.put(bytes.copy(), geometry);
        }
        return geometry;
    }
}
