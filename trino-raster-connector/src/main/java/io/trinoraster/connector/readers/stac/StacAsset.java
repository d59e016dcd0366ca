package io.trinoraster.connector.readers.stac;

import io.trinoraster.core.outdb.CatalogEntry;

import java.util.Optional;

import static io.airlift.slice.SizeOf.estimatedSizeOf;

/**
 * One asset with what its item says: a row, before any tiling.
 *
 * @param href never with a query
 * @param hasQuery whether the catalog's address had a query that the node does not add by itself
 */
public record StacAsset(Item item, String key, Optional<String> href, boolean hasQuery, Optional<CatalogEntry> raster)
{
    // An estimate of all but the texts
    private static final int FIXED_BYTES = 1024;

    /**
     * @param properties JSON
     * @param footprint as the geometry type holds it
     */
    public record Item(String id, Optional<String> collection, Optional<Long> epochMicros, Optional<Double> cloudCover, String properties, Optional<byte[]> footprint) {}

    long retainedBytes()
    {
        return FIXED_BYTES + estimatedSizeOf(item.properties()) + item.footprint().map(bytes -> bytes.length).orElse(0);
    }
}
