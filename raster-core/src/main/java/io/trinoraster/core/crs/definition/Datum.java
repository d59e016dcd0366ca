package io.trinoraster.core.crs.definition;

import com.google.common.collect.ImmutableList;
import io.trinoraster.core.crs.projection.Ellipsoid;

import java.util.List;

import static io.trinoraster.core.model.RasterException.invalid;
import static java.lang.Math.abs;

/**
 * A geodetic datum.
 *
 * @param code its EPSG code, or 0
 * @param primeMeridian in degrees east of Greenwich
 * @param toWgs84 the seven terms of a stated shift, as in WKT1's TOWGS84, or none
 */
public record Datum(String name, int code, Ellipsoid ellipsoid, double primeMeridian, List<Double> toWgs84)
{
    public static final Datum WGS84 = new Datum("WGS_1984", 6326, Ellipsoid.WGS84, 0, ImmutableList.of());

    public Datum
    {
        if (!(abs(primeMeridian) <= 180)) {
            throw invalid("its prime meridian is at %s degrees", primeMeridian);
        }
        if (toWgs84.size() == 3) {
            toWgs84 = ImmutableList.<Double>builder().addAll(toWgs84).add(0.0, 0.0, 0.0, 0.0).build();
        }
        if ((!toWgs84.isEmpty() && toWgs84.size() != 7) || !toWgs84.stream().allMatch(Double::isFinite)) {
            throw invalid("a shift to WGS 84 has 3 or 7 finite terms, not %s", toWgs84);
        }
        toWgs84 = ImmutableList.copyOf(toWgs84);
    }
}
