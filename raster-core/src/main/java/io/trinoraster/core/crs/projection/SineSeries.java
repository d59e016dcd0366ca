package io.trinoraster.core.crs.projection;

import static java.lang.Math.cos;
import static java.lang.Math.sin;

/**
 * The map from an angle to that angle plus a sum of c(k) sin(2k angle), where each c(k) is a polynomial in the ellipsoid's third flattening.
 * The coefficients are those of Karney, "On auxiliary latitudes" (2023) and "Transverse Mercator with an accuracy of a few nanometers" (2011).
 */
final class SineSeries
{
    // Row k starts with the coefficient of the k-th power
    static final double[][] TO_CONFORMAL = {
            {-2, 2. / 3, 4. / 3, -82. / 45, 32. / 45},
            {5. / 3, -16. / 15, -13. / 9, 904. / 315},
            {-26. / 15, 34. / 21, 8. / 5},
            {1237. / 630, -12. / 5},
            {-734. / 315},
    };
    static final double[][] FROM_CONFORMAL = {
            {2, -2. / 3, -2, 116. / 45, 26. / 45},
            {7. / 3, -8. / 5, -227. / 45, 2704. / 315},
            {56. / 15, -136. / 35, -1262. / 105},
            {4279. / 630, -332. / 35},
            {4174. / 315},
    };
    static final double[][] TO_AUTHALIC = {
            {-4. / 3, -4. / 45, 88. / 315, 538. / 4725},
            {34. / 45, 8. / 105, -2482. / 14175},
            {-1532. / 2835, -898. / 14175},
            {6007. / 14175},
    };
    static final double[][] FROM_AUTHALIC = {
            {4. / 3, 4. / 45, -16. / 35, -2582. / 14175},
            {46. / 45, 152. / 945, -11966. / 14175},
            {3044. / 2835, 3802. / 14175},
            {6059. / 4725},
    };
    static final double[][] TO_RECTIFYING = {{-3. / 2, 0, 9. / 16}, {15. / 16, 0, -15. / 32}, {-35. / 48}, {315. / 512}};
    static final double[][] FROM_RECTIFYING = {{3. / 2, 0, -27. / 32}, {21. / 16, 0, -55. / 32}, {151. / 96}, {1097. / 512}};
    static final double[][] CONFORMAL_TO_RECTIFYING = {
            {1. / 2, -2. / 3, 5. / 16, 41. / 180, -127. / 288, 7891. / 37800},
            {13. / 48, -3. / 5, 557. / 1440, 281. / 630, -1983433. / 1935360},
            {61. / 240, -103. / 140, 15061. / 26880, 167603. / 181440},
            {49561. / 161280, -179. / 168, 6601661. / 7257600},
            {34729. / 80640, -3418889. / 1995840},
            {212378941. / 319334400},
    };
    static final double[][] RECTIFYING_TO_CONFORMAL = {
            {-1. / 2, 2. / 3, -37. / 96, 1. / 360, 81. / 512, -96199. / 604800},
            {-1. / 48, -1. / 15, 437. / 1440, -46. / 105, 1118711. / 3870720},
            {-17. / 480, 37. / 840, 209. / 4480, -5569. / 90720},
            {-4397. / 161280, 11. / 504, 830251. / 7257600},
            {-4583. / 161280, 108847. / 3991680},
            {-20648693. / 638668800},
    };

    private final double[] coefficients;

    SineSeries(double[][] polynomials, Ellipsoid ellipsoid)
    {
        coefficients = new double[polynomials.length];
        for (int term = 0; term < coefficients.length; term++) {
            for (int power = 0; power < polynomials[term].length; power++) {
                coefficients[term] += polynomials[term][power] * Math.pow(ellipsoid.thirdFlattening(), term + power + 1);
            }
        }
    }

    double apply(double angle)
    {
        return angle + correction(sin(2 * angle), cos(2 * angle));
    }

    /**
     * The sum alone, by Clenshaw's recurrence, from the sine and cosine of twice the angle.
     */
    double correction(double sine, double cosine)
    {
        double current = 0;
        double previous = 0;
        for (int term = coefficients.length - 1; term >= 0; term--) {
            double next = coefficients[term] + 2 * cosine * current - previous;
            previous = current;
            current = next;
        }
        return current * sine;
    }

    /**
     * Writes the sum alone for a complex angle, imaginary part first, from the circular functions of twice its real part and the hyperbolic ones of twice its imaginary part.
     */
    void complexCorrection(double sine, double cosine, double hyperbolicSine, double hyperbolicCosine, double[] result, int offset)
    {
        double factorReal = 2 * cosine * hyperbolicCosine;
        double factorImaginary = -2 * sine * hyperbolicSine;
        double real = 0;
        double imaginary = 0;
        double previousReal = 0;
        double previousImaginary = 0;
        for (int term = coefficients.length - 1; term >= 0; term--) {
            double nextReal = coefficients[term] + factorReal * real - factorImaginary * imaginary - previousReal;
            double nextImaginary = factorReal * imaginary + factorImaginary * real - previousImaginary;
            previousReal = real;
            previousImaginary = imaginary;
            real = nextReal;
            imaginary = nextImaginary;
        }
        result[offset] = real * cosine * hyperbolicSine + imaginary * sine * hyperbolicCosine;
        result[offset + 1] = real * sine * hyperbolicCosine - imaginary * cosine * hyperbolicSine;
    }
}
