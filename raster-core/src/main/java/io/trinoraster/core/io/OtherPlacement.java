package io.trinoraster.core.io;

import com.google.common.base.Suppliers;
import io.trinoraster.core.geolocation.ControlPoints;
import io.trinoraster.core.geolocation.RationalPolynomials;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Geolocation;

import java.util.function.Supplier;

/**
 * What places a file that no affine grid does.
 *
 * @param kind what errors call it
 * @param mapping computed, and refused if it is not valid, only when the file is warped
 */
public record OtherPlacement(String kind, Supplier<Geolocation> mapping)
{
    /**
     * @param points column, row, x and y of each
     */
    public static OtherPlacement controlPoints(double[] points, Crs crs)
    {
        return new OtherPlacement("ground control points", Suppliers.memoize(() -> ControlPoints.fit(points, crs)));
    }

    /**
     * @param terms as {@link RationalPolynomials} takes them
     */
    public static OtherPlacement rationalPolynomials(double[] terms)
    {
        return new OtherPlacement("rational polynomial coefficients (RPCs)", () -> new RationalPolynomials(terms));
    }
}
