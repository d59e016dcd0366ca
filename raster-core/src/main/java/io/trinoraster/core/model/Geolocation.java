package io.trinoraster.core.model;

/**
 * Where a raster's pixels lie, also if no affine grid can say so: by control points, RPCs or arrays of coordinates.
 * Both methods move x0, y0, x1, y1 and so on in place, to NaN where a point has no counterpart.
 * The centre of the first pixel is column 0.5, row 0.5. Implementations are thread-safe.
 */
public interface Geolocation
{
    Crs crs();

    void toWorld(double[] points);

    /**
     * A longitude may come as any of the values that name its meridian.
     */
    void toPixels(double[] points);
}
