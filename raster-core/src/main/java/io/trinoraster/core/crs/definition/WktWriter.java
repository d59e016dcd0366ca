package io.trinoraster.core.crs.definition;

import io.trinoraster.core.crs.projection.Conversion;
import io.trinoraster.core.crs.projection.Ellipsoid;
import io.trinoraster.core.crs.projection.Parameter;
import io.trinoraster.core.crs.projection.ProjectionMethod;

import java.math.BigDecimal;

import static io.trinoraster.core.crs.projection.Parameter.CENTRAL_MERIDIAN;
import static io.trinoraster.core.crs.projection.Parameter.FALSE_EASTING;
import static io.trinoraster.core.crs.projection.Parameter.FALSE_NORTHING;
import static io.trinoraster.core.crs.projection.Parameter.LATITUDE_OF_ORIGIN;
import static io.trinoraster.core.crs.projection.Parameter.SATELLITE_HEIGHT;
import static java.lang.Math.abs;
import static java.lang.Math.toRadians;
import static java.util.stream.Collectors.joining;

/**
 * Writes WKT1 as GDAL reads it.
 */
public final class WktWriter
{
    private WktWriter() {}

    /**
     * The text of a definition, which names its EPSG code unless that is 0.
     */
    public static String write(CrsDefinition definition, int code)
    {
        if (definition.isGeographic()) {
            return geographic(definition.name(), definition.datum(), definition.unit()) + authority(code) + "]";
        }
        Conversion conversion = definition.conversion().orElseThrow();
        boolean webMercator = conversion.method() == ProjectionMethod.WEB_MERCATOR;
        String method = (webMercator ? ProjectionMethod.MERCATOR_1SP : conversion.method()).textName();
        StringBuilder text = projected(method, definition);
        text.append(switch (definition.axes()) {
            case EAST_NORTH -> ",AXIS[\"Easting\",EAST],AXIS[\"Northing\",NORTH]";
            case WEST_SOUTH -> ",AXIS[\"Westing\",WEST],AXIS[\"Southing\",SOUTH]";
            case SOUTH_WEST -> ",AXIS[\"Southing\",SOUTH],AXIS[\"Westing\",WEST]";
        });
        Ellipsoid ellipsoid = definition.datum().ellipsoid();
        if (webMercator) {
            text.append(extension(definition, "+proj=merc +lat_ts=0 +k=1 +nadgrids=@null", ellipsoid.semiMajorAxis()));
        }
        if (conversion.method() == ProjectionMethod.GEOSTATIONARY_SWEEP_X) {
            text.append(extension(definition, "+proj=geos +sweep=x +h=" + number(conversion.value(SATELLITE_HEIGHT)), ellipsoid.semiMinorAxis()));
        }
        if (conversion.method() == ProjectionMethod.ROTATED_POLE) {
            String rotation = "+proj=ob_tran +o_proj=eqc +o_lat_p=%s +o_lon_p=%s".formatted(number(90 - conversion.value(LATITUDE_OF_ORIGIN)), number(conversion.value(Parameter.AZIMUTH)));
            text.append(extension(definition, rotation, ellipsoid.semiMinorAxis()));
        }
        return text.append(authority(code)).append(']').toString();
    }

    /**
     * The text of a projected definition under another name for its method.
     */
    static String writeUnder(String method, CrsDefinition definition)
    {
        return projected(method, definition).append(']').toString();
    }

    private static StringBuilder projected(String method, CrsDefinition definition)
    {
        Conversion conversion = definition.conversion().orElseThrow();
        Datum datum = definition.datum();
        double unit = definition.unit();
        StringBuilder text = new StringBuilder("PROJCS[").append(quote(definition.name()))
                .append(',').append(geographic(datum.name(), datum, 1))
                .append("],PROJECTION[").append(quote(method)).append(']');
        conversion.parameters().forEach((parameter, value) -> text.append(",PARAMETER[%s,%s]".formatted(
                quote(parameterName(conversion.method(), parameter)),
                number(parameter.kind() == Parameter.Kind.LENGTH ? value / unit : value))));
        return text.append(",UNIT[%s,%s]".formatted(quote(unitName(unit)), number(unit)));
    }

    /**
     * Lacks its closing bracket.
     */
    private static String geographic(String name, Datum datum, double unit)
    {
        Ellipsoid ellipsoid = datum.ellipsoid();
        return "GEOGCS[%s,DATUM[%s,SPHEROID[%s,%s,%s]%s%s],PRIMEM[%s,%s],UNIT[%s,%s]".formatted(
                quote(name),
                quote(datum.name()),
                quote(ellipsoid.name()),
                number(ellipsoid.semiMajorAxis()),
                number(ellipsoid.inverseFlattening()),
                datum.toWgs84().isEmpty() ? "" : datum.toWgs84().stream().map(WktWriter::number).collect(joining(",", ",TOWGS84[", "]")),
                authority(datum.code()),
                quote(Epsg.primeMeridianName(datum.primeMeridian())),
                number(datum.primeMeridian()),
                quote(unit == 1 ? "degree" : "unknown"),
                number(toRadians(unit)));
    }

    private static String extension(CrsDefinition definition, String projection, double semiMinorAxis)
    {
        Conversion conversion = definition.conversion().orElseThrow();
        return ",EXTENSION[\"PROJ4\",\"%s +a=%s +b=%s +lon_0=%s +x_0=%s +y_0=%s +to_meter=%s +wktext +no_defs\"]".formatted(
                projection,
                number(definition.datum().ellipsoid().semiMajorAxis()),
                number(semiMinorAxis),
                number(conversion.value(CENTRAL_MERIDIAN)),
                number(conversion.value(FALSE_EASTING)),
                number(conversion.value(FALSE_NORTHING)),
                number(definition.unit()));
    }

    private static String parameterName(ProjectionMethod method, Parameter parameter)
    {
        boolean centered = switch (method) {
            case ALBERS, EQUIDISTANT_CONIC, LAMBERT_AZIMUTHAL, AZIMUTHAL_EQUIDISTANT, OBLIQUE_MERCATOR_CENTER, OBLIQUE_MERCATOR_NATURAL_ORIGIN, KROVAK, SINUSOIDAL, MILLER, ROBINSON -> true;
            default -> false;
        };
        if (centered && parameter == LATITUDE_OF_ORIGIN) {
            return "latitude_of_center";
        }
        return centered && parameter == CENTRAL_MERIDIAN ? "longitude_of_center" : parameter.textName();
    }

    private static String unitName(double metres)
    {
        if (metres == 1) {
            return "metre";
        }
        if (metres == 0.3048) {
            return "foot";
        }
        return abs(metres - 1200.0 / 3937) < 1e-12 ? "US survey foot" : "unknown";
    }

    private static String authority(int code)
    {
        return code == 0 ? "" : ",AUTHORITY[\"EPSG\",\"" + code + "\"]";
    }

    static String quote(String text)
    {
        return '"' + text.replace("\"", "\"\"") + '"';
    }

    private static String number(double value)
    {
        return BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
    }
}
