package io.trinoraster.core.warp;

import com.google.common.collect.ImmutableList;
import io.trinoraster.core.model.BandInfo;
import io.trinoraster.core.model.PixelType;

import java.util.Optional;
import java.util.OptionalDouble;

import static io.trinoraster.core.model.RasterException.invalid;
import static java.lang.Math.abs;

public enum Resampling
{
    NEAREST("NearestNeighbor", 0),
    BILINEAR("Bilinear", 1),
    BICUBIC("Bicubic", 2),
    AVERAGE("Average", 0),
    SUM("Sum", 0),
    MODE("Mode", 0),
    MIN("Min", 0),
    MAX("Max", 0);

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
        throw invalid("Unknown resampling algorithm '%s'. The algorithms are NearestNeighbor, Bilinear, Bicubic, Average, Sum, Mode, Min and Max", text);
    }

    public String sqlName()
    {
        return sqlName;
    }

    /**
     * Whether every result is one of the source's values.
     */
    boolean picks()
    {
        return this == NEAREST || this == MODE || this == MIN || this == MAX;
    }

    /**
     * Whether the result turns on every single source pixel, so that no overview may stand in for them.
     */
    boolean needsEveryPixel()
    {
        return this == SUM || this == MIN || this == MAX;
    }

    /**
     * Whether warping each piece of a layer by itself, and combining the results, is warping the layer.
     */
    boolean takesPiecesSingly()
    {
        return this == NEAREST || this == MIN || this == MAX;
    }

    PixelType resultType(PixelType source)
    {
        return this == SUM ? PixelType.FLOAT64 : source;
    }

    BandInfo resultInfo(BandInfo source)
    {
        if (picks()) {
            return source;
        }
        if (this != SUM) {
            return new BandInfo(source.noData(), source.scale(), source.offset(), source.name(), source.unit(), source.colorTable());
        }
        // A sum could equal the nodata value, and no one offset fits sums of different numbers of samples
        if (source.offset() != 0) {
            return new BandInfo(OptionalDouble.empty(), 1, 0, source.name(), Optional.empty(), ImmutableList.of());
        }
        return new BandInfo(OptionalDouble.empty(), source.scale(), 0, source.name(), source.unit(), ImmutableList.of());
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
