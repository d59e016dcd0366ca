package io.trinoraster.core.crs.definition;

import io.trinoraster.core.crs.projection.Conversion;
import io.trinoraster.core.crs.projection.Names;
import io.trinoraster.core.crs.projection.ProjectionMethod;
import io.trinoraster.core.model.Crs;

import java.util.Optional;

import static io.trinoraster.core.model.RasterException.invalid;
import static java.lang.Double.isFinite;
import static java.lang.Math.abs;

/**
 * What an EPSG code, WKT or GeoKeys say about a horizontal CRS.
 *
 * @param conversion absent for longitude and latitude
 * @param unit of the coordinates: in metres with a conversion, else in degrees
 */
public record CrsDefinition(String name, Datum datum, Optional<Conversion> conversion, double unit, Axes axes)
{
    /**
     * The directions of x and y. As in GDAL, a CRS that lists north before east still has east as its x.
     */
    public enum Axes
    {
        EAST_NORTH, WEST_SOUTH, SOUTH_WEST;

        static Axes of(String first, String second)
        {
            return switch (Names.normalize(first + second)) {
                case "westsouth" -> WEST_SOUTH;
                case "southwest" -> SOUTH_WEST;
                case "northwest", "westnorth", "eastsouth", "southeast" -> throw invalid("axes that point %s and %s are not supported", first, second);
                default -> EAST_NORTH;
            };
        }
    }

    public CrsDefinition
    {
        if (!(unit > 0 && isFinite(unit))) {
            throw invalid("its unit has the size %s", unit);
        }
        if (conversion.isEmpty() && axes != Axes.EAST_NORTH) {
            throw invalid("longitudes that grow westward are not supported");
        }
        if (conversion.isPresent() && conversion.get().method() == ProjectionMethod.TRANSVERSE_MERCATOR_SOUTH) {
            axes = Axes.WEST_SOUTH;
        }
        // Text holds a degree as a rounded number of radians
        if (abs(unit - 1) < 1e-9) {
            unit = 1;
        }
    }

    /**
     * Fails with a bare reason, which the caller completes with the name of the CRS.
     */
    public static CrsDefinition of(Crs crs)
    {
        return crs.text().map(text -> WktReader.read(WktNode.parse(text))).orElseGet(() -> Epsg.crs(crs.srid()));
    }

    public boolean isGeographic()
    {
        return conversion.isEmpty();
    }
}
