package io.trinoraster.core.crs;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.primitives.Ints;
import io.trinoraster.core.crs.definition.GeoKeyDirectory;
import io.trinoraster.core.crs.definition.GeoKeyReader;
import io.trinoraster.core.crs.definition.GeoKeyWriter;
import io.trinoraster.core.model.Crs;

/**
 * A CRS from and to GeoTIFF's keys.
 */
public final class GeoKeys
{
    private static final Cache<GeoKeyDirectory, Crs> DECODED = CacheBuilder.newBuilder()
            .maximumWeight(4 << 20)
            .weigher((GeoKeyDirectory keys, Crs _) -> Ints.saturatedCast(1000 + 4L * keys.directory().length + 8L * keys.doubles().length + 2L * keys.ascii().length()))
            .build();

    private GeoKeys() {}

    /**
     * Keys that describe a CRS which cannot be transformed give a text that names it. The arrays must not change afterwards.
     */
    public static Crs decode(int[] directory, double[] doubles, String ascii)
    {
        GeoKeyDirectory keys = new GeoKeyDirectory(directory, doubles, ascii);
        Crs crs = DECODED.getIfPresent(keys);
        if (crs == null) {
            crs = new GeoKeyReader(keys).crs();
            DECODED.put(keys, crs);
        }
        return crs;
    }

    /**
     * The keys say that pixels are areas.
     */
    public static GeoKeyDirectory encode(Crs crs)
    {
        return GeoKeyWriter.write(crs, ReferenceSystem.find(crs).map(ReferenceSystem::definition));
    }
}
