package io.trinoraster.core.terrain;

import io.trinoraster.core.model.BandInfo;
import io.trinoraster.core.model.ComputedValues;
import io.trinoraster.core.model.Raster;

import java.util.OptionalDouble;

import static io.trinoraster.core.model.PixelType.FLOAT32;
import static io.trinoraster.core.model.PixelType.UINT8;
import static io.trinoraster.core.model.RasterException.invalid;
import static io.trinoraster.core.terrain.Terrain.SlopeUnit.DEGREES;
import static io.trinoraster.core.terrain.Terrain.SlopeUnit.PERCENT;
import static java.lang.Double.NaN;
import static java.lang.Double.isFinite;
import static java.lang.Math.abs;
import static java.lang.Math.atan;
import static java.lang.Math.atan2;
import static java.lang.Math.cos;
import static java.lang.Math.max;
import static java.lang.Math.sin;
import static java.lang.Math.sqrt;
import static java.lang.Math.toDegrees;
import static java.lang.Math.toRadians;
import static java.util.Locale.ENGLISH;

/**
 * Slope, aspect and hillshade from Horn's gradient over 3 x 3 pixels, with gdaldem's types and nodata values.
 */
public final class Terrain
{
    public enum SlopeUnit
    {
        DEGREES, PERCENT;

        public static SlopeUnit parse(String text)
        {
            return switch (text.toLowerCase(ENGLISH)) {
                case "degrees" -> DEGREES;
                case "percent" -> PERCENT;
                default -> throw invalid("Unknown slope unit '%s'. The units are degrees and percent", text);
            };
        }
    }

    private static final double ANGLE_NO_DATA = -9999;
    private static final double SHADE_NO_DATA = 0;

    private Terrain() {}

    public static Raster slope(Raster raster, long band, SlopeUnit unit, OptionalDouble givenFactor)
    {
        double heightFactor = heightFactor(raster, band, givenFactor);
        return Gradients.derive(raster, raster.band(band), FLOAT32, ANGLE_NO_DATA, (east, north, length, result) -> {
            for (int i = 0; i < length; i++) {
                double rise = heightFactor * sqrt(east[i] * east[i] + north[i] * north[i]);
                result[i] = unit == SlopeUnit.DEGREES ? toDegrees(atan(rise)) : 100 * rise;
            }
        });
    }

    /**
     * The compass direction in which the ground falls, from 0 up to 360. Level ground has none.
     */
    public static Raster aspect(Raster raster, long band)
    {
        return Gradients.derive(raster, raster.band(band), FLOAT32, ANGLE_NO_DATA, (east, north, length, result) -> {
            for (int i = 0; i < length; i++) {
                float degrees = (float) (180 + toDegrees(atan2(east[i], north[i])));
                result[i] = east[i] == 0 && north[i] == 0 ? NaN : degrees % 360;
            }
        });
    }

    /**
     * The light on the ground, from 1 to 255, from a sun at a compass direction and a height in degrees.
     */
    public static Raster hillshade(Raster raster, long band, double azimuth, double altitude, OptionalDouble givenFactor)
    {
        double heightFactor = heightFactor(raster, band, givenFactor);
        if (!isFinite(azimuth + altitude) || altitude < 0 || altitude > 90) {
            throw invalid("The sun needs a finite azimuth and an altitude from 0 to 90 degrees, not %s and %s", azimuth, altitude);
        }
        double sunEast = sin(toRadians(azimuth)) * cos(toRadians(altitude));
        double sunNorth = cos(toRadians(azimuth)) * cos(toRadians(altitude));
        double sunUp = sin(toRadians(altitude));
        return Gradients.derive(raster, raster.band(band), UINT8, SHADE_NO_DATA, (east, north, length, result) -> {
            for (int i = 0; i < length; i++) {
                double x = east[i] * heightFactor;
                double y = north[i] * heightFactor;
                double incidence = (sunUp - x * sunEast - y * sunNorth) / sqrt(1 + x * x + y * y);
                result[i] = 1 + 254 * max(0, incidence);
            }
            ComputedValues.round(UINT8, result, length);
        });
    }

    /**
     * What turns samples into the unit of the ground. A factor that is given takes the place of the band's unit, which it usually stands for.
     */
    private static double heightFactor(Raster raster, long band, OptionalDouble given)
    {
        if (given.isPresent()) {
            if (!isFinite(given.getAsDouble()) || given.getAsDouble() <= 0) {
                throw invalid("zFactor must be a finite number above 0, not %s", given.getAsDouble());
            }
            return given.getAsDouble();
        }
        BandInfo info = raster.band(band).info();
        OptionalDouble height = info.unit().map(HeightUnits::inMetres).orElse(OptionalDouble.empty());
        OptionalDouble ground = new Ground(raster.grid(), raster.crs()).unitInMetres();
        return height.isPresent() && ground.isPresent() ? abs(info.scale()) * height.getAsDouble() / ground.getAsDouble() : 1;
    }
}
