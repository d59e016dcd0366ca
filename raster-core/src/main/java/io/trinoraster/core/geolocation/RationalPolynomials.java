package io.trinoraster.core.geolocation;

import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Geolocation;

import java.util.Arrays;

import static io.trinoraster.core.model.RasterException.invalid;
import static java.lang.Math.abs;

/**
 * A sensor model of the RPC00B kind, with the ground at height 0 on the ellipsoid, as gdalwarp has it by default.
 */
public final class RationalPolynomials
        implements Geolocation
{
    public static final int TERMS = 90;

    private static final int ROW = 0;
    private static final int COLUMN = 1;
    private static final int LATITUDE = 2;
    private static final int LONGITUDE = 3;
    private static final int HEIGHT = 4;
    private static final int SCALES = 5;
    private static final int COEFFICIENTS = 10;
    private static final int POLYNOMIAL_TERMS = 20;
    private static final int NEWTON_STEPS = 20;
    private static final double STEP = 1e-6;
    private static final double PIXEL_TOLERANCE = 1e-4;

    private final double[] terms;
    private final double height;

    /**
     * @param terms the offsets and then the scales of row, column, latitude, longitude and height;
     *         then the numerator and the denominator of the row, and those of the column
     */
    public RationalPolynomials(double[] terms)
    {
        if (terms.length != TERMS || !Arrays.stream(terms).allMatch(Double::isFinite) || Arrays.stream(terms, SCALES, COEFFICIENTS).anyMatch(scale -> scale == 0)) {
            throw invalid("they are not %s numbers with scales other than 0", TERMS);
        }
        this.terms = terms.clone();
        this.height = -terms[HEIGHT] / terms[SCALES + HEIGHT];
    }

    @Override
    public Crs crs()
    {
        return Crs.WGS84;
    }

    @Override
    public void toPixels(double[] xyPairs)
    {
        for (int i = 0; i < xyPairs.length; i += 2) {
            double x = Math.IEEEremainder(xyPairs[i] - terms[LONGITUDE], 360) / terms[SCALES + LONGITUDE];
            double y = (xyPairs[i + 1] - terms[LATITUDE]) / terms[SCALES + LATITUDE];
            xyPairs[i] = position(COLUMN, x, y);
            xyPairs[i + 1] = position(ROW, x, y);
        }
    }

    @Override
    public void toWorld(double[] xyPairs)
    {
        for (int i = 0; i < xyPairs.length; i += 2) {
            invert(xyPairs, i);
        }
    }

    private void invert(double[] xy, int offset)
    {
        double x = 0;
        double y = 0;
        for (int step = 0; step < NEWTON_STEPS; step++) {
            double column = position(COLUMN, x, y);
            double row = position(ROW, x, y);
            double columnError = xy[offset] - column;
            double rowError = xy[offset + 1] - row;
            if (abs(columnError) + abs(rowError) < PIXEL_TOLERANCE) {
                xy[offset] = x * terms[SCALES + LONGITUDE] + terms[LONGITUDE];
                xy[offset + 1] = y * terms[SCALES + LATITUDE] + terms[LATITUDE];
                return;
            }
            double columnPerX = (position(COLUMN, x + STEP, y) - column) / STEP;
            double columnPerY = (position(COLUMN, x, y + STEP) - column) / STEP;
            double rowPerX = (position(ROW, x + STEP, y) - row) / STEP;
            double rowPerY = (position(ROW, x, y + STEP) - row) / STEP;
            double determinant = columnPerX * rowPerY - columnPerY * rowPerX;
            x += (columnError * rowPerY - rowError * columnPerY) / determinant;
            y += (rowError * columnPerX - columnError * rowPerX) / determinant;
        }
        xy[offset] = Double.NaN;
        xy[offset + 1] = Double.NaN;
    }

    // The model counts from the first pixel's centre
    private double position(int axis, double x, double y)
    {
        int numerator = COEFFICIENTS + 2 * axis * POLYNOMIAL_TERMS;
        return cubic(numerator, x, y) / cubic(numerator + POLYNOMIAL_TERMS, x, y) * terms[SCALES + axis] + terms[axis] + 0.5;
    }

    private double cubic(int start, double x, double y)
    {
        double z = height;
        return terms[start] + terms[start + 1] * x + terms[start + 2] * y + terms[start + 3] * z
                + terms[start + 4] * x * y + terms[start + 5] * x * z + terms[start + 6] * y * z
                + terms[start + 7] * x * x + terms[start + 8] * y * y + terms[start + 9] * z * z
                + terms[start + 10] * x * y * z
                + x * (terms[start + 11] * x * x + terms[start + 12] * y * y + terms[start + 13] * z * z)
                + y * (terms[start + 14] * x * x + terms[start + 15] * y * y + terms[start + 16] * z * z)
                + z * (terms[start + 17] * x * x + terms[start + 18] * y * y + terms[start + 19] * z * z);
    }
}
