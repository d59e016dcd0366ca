package io.trinoraster.core.warp;

import static io.trinoraster.core.model.RasterException.invalid;
import static java.lang.Math.abs;

public enum Resampling
{
    NEAREST("NearestNeighbor", 0),
    BILINEAR("Bilinear", 1),
    BICUBIC("Bicubic", 2);

    private final String sqlName;
    private final int radius;

    Resampling(String sqlName, int radius)
    {
        this.sqlName = sqlName;
        this.radius = radius;
    }

    public static Resampling parse(String text)
    {
        for (Resampling resampling : values()) {
            if (text.equalsIgnoreCase(resampling.sqlName) || text.equalsIgnoreCase(resampling.name())) {
                return resampling;
            }
        }
        throw invalid("Unknown resampling algorithm '%s'. The algorithms are NearestNeighbor, Bilinear and Bicubic", text);
    }

    /**
     * How far the kernel reaches, in pixels.
     */
    int radius()
    {
        return radius;
    }

    /**
     * The triangle, or Keys' cubic convolution kernel with a = -0.5.
     */
    double weight(double distance)
    {
        double x = abs(distance);
        if (x >= radius) {
            return 0;
        }
        if (this == BILINEAR) {
            return 1 - x;
        }
        return x <= 1 ? (1.5 * x - 2.5) * x * x + 1 : ((2.5 - 0.5 * x) * x - 4) * x + 2;
    }
}
