package io.trinoraster.core.model;

import java.util.Optional;

import static com.google.common.base.Preconditions.checkArgument;
import static io.trinoraster.core.model.RasterException.invalid;

/**
 * The name of a coordinate reference system: an EPSG code, or text where there is no code, or neither.
 * It is only a label, so a raster keeps a CRS that cannot be transformed.
 */
public record Crs(int srid, Optional<String> text)
{
    public static final Crs NONE = new Crs(0, Optional.empty());
    public static final Crs WGS84 = ofSrid(4326);

    public Crs
    {
        if (srid < 0) {
            throw invalid("An SRID must be 0 or a positive EPSG code, not %s", srid);
        }
        checkArgument(srid == 0 || text.isEmpty(), "a CRS with a code has no text");
    }

    public static Crs ofSrid(int srid)
    {
        return new Crs(srid, Optional.empty());
    }

    public static Crs ofText(String wellKnownText)
    {
        return new Crs(0, Optional.of(wellKnownText));
    }

    public boolean isNone()
    {
        return srid == 0 && text.isEmpty();
    }

    @Override
    public String toString()
    {
        if (srid != 0) {
            return "EPSG:" + srid;
        }
        return text.orElse("no CRS");
    }
}
