package io.trinoraster.core.crs.definition;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMultimap;
import com.google.common.collect.Multimap;
import com.google.common.primitives.Doubles;
import io.trinoraster.core.crs.projection.Conversion;
import io.trinoraster.core.crs.projection.Ellipsoid;
import io.trinoraster.core.crs.projection.Names;
import io.trinoraster.core.crs.projection.Parameter;
import io.trinoraster.core.crs.projection.ProjectionMethod;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

import static io.trinoraster.core.crs.projection.Parameter.RECTIFIED_GRID_ANGLE;
import static io.trinoraster.core.crs.projection.Parameter.STANDARD_PARALLEL_1;
import static io.trinoraster.core.model.RasterException.invalid;
import static java.lang.Math.abs;
import static java.lang.Math.rint;
import static java.lang.Math.toDegrees;

/**
 * Reads the horizontal part of a CRS from WKT1, in GDAL's or Esri's dialect, or from WKT2.
 */
final class WktReader
{
    private static final String[] GEOGRAPHIC = {"GEOGCS", "GEOGCRS", "GEOGRAPHICCRS", "GEODCRS", "GEODETICCRS", "BASEGEOGCRS", "BASEGEODCRS"};
    private static final String[] UNITS = {"UNIT", "LENGTHUNIT", "ANGLEUNIT", "SCALEUNIT"};
    private static final List<String> SHIFT_PARAMETERS = ImmutableList.of(
            "xaxistranslation", "yaxistranslation", "zaxistranslation", "xaxisrotation", "yaxisrotation", "zaxisrotation", "scaledifference");
    private static final Multimap<ProjectionMethod, String> ESRI_SWITCHES = ImmutableMultimap.of(
            ProjectionMethod.KROVAK, "xscale", ProjectionMethod.KROVAK, "yscale", ProjectionMethod.HOMOLOSINE, "option");

    private WktReader() {}

    static CrsDefinition read(WktNode root)
    {
        return read(root, ImmutableList.of());
    }

    private static CrsDefinition read(WktNode node, List<Double> boundShift)
    {
        if (node.is("COMPD_CS", "COMPOUNDCRS", "SOURCECRS") && !node.children().isEmpty()) {
            return read(node.children().getFirst(), boundShift);
        }
        if (node.is("BOUNDCRS")) {
            return read(node.child("SOURCECRS"), boundShift(node));
        }
        if (node.is("PROJCS", "PROJCRS", "PROJECTEDCRS")) {
            double unit = unit(node).orElse(1.0);
            Conversion conversion = conversion(node, unit);
            return new CrsDefinition(node.value(0), datum(node.child(GEOGRAPHIC), boundShift), Optional.of(conversion), unit, axes(node));
        }
        boolean cartesian = node.find("CS").filter(system -> !system.value(0).equalsIgnoreCase("ellipsoidal")).isPresent();
        if (node.is(GEOGRAPHIC) && !cartesian && node.find("DERIVINGCONVERSION", "EXTENSION").filter(WktReader::rotatesPole).isEmpty()) {
            return new CrsDefinition(node.value(0), datum(node, boundShift), Optional.empty(), angularUnit(node), axes(node));
        }
        throw invalid("this kind of %s is not supported", node.keyword());
    }

    private static boolean rotatesPole(WktNode node)
    {
        return node.is("DERIVINGCONVERSION") || node.values().toString().contains("ob_tran");
    }

    private static Optional<Double> unit(WktNode node)
    {
        return node.find(UNITS).or(() -> node.find("AXIS").flatMap(axis -> axis.find(UNITS))).map(unit -> unit.number(1));
    }

    private static double angularUnit(WktNode node)
    {
        return unit(node).map(WktReader::degrees).orElse(1.0);
    }

    /**
     * The size of an angular unit, less the error of a rounded pi.
     */
    private static double degrees(double radians)
    {
        double degrees = toDegrees(radians);
        double rounded = rint(degrees * 10) / 10;
        return abs(degrees - rounded) < 1e-6 * degrees ? rounded : degrees;
    }

    private static CrsDefinition.Axes axes(WktNode node)
    {
        // Esri states Krovak's axes as a mirror and a turn
        Optional<Double> mirror = parameter(node, "X_Scale");
        if (mirror.isPresent()) {
            List<Double> terms = ImmutableList.of(mirror.get(), parameter(node, "Y_Scale").orElse(1.0), parameter(node, "XY_Plane_Rotation").orElse(0.0));
            if (terms.equals(ImmutableList.of(1.0, 1.0, 0.0))) {
                return CrsDefinition.Axes.SOUTH_WEST;
            }
            if (!terms.equals(ImmutableList.of(-1.0, 1.0, 90.0))) {
                throw invalid("X_Scale, Y_Scale and XY_Plane_Rotation of %s are not supported", terms);
            }
        }
        List<WktNode> axes = node.all("AXIS");
        return axes.size() < 2 ? CrsDefinition.Axes.EAST_NORTH : CrsDefinition.Axes.of(axes.get(0).value(1), axes.get(1).value(1));
    }

    private static Datum datum(WktNode geographic, List<Double> boundShift)
    {
        WktNode datum = geographic.child("DATUM", "GEODETICDATUM", "TRF", "ENSEMBLE");
        WktNode figure = datum.child("SPHEROID", "ELLIPSOID");
        Ellipsoid ellipsoid = new Ellipsoid(figure.value(0), figure.number(1) * unit(figure).orElse(1.0), figure.number(2));
        // WKT1 gives the meridian in degrees, whatever the unit
        double primeMeridian = geographic.find("PRIMEM", "PRIMEMERIDIAN")
                .map(meridian -> meridian.number(1) * unit(meridian).map(WktReader::degrees).orElse(geographic.is("GEOGCS") ? 1 : angularUnit(geographic)))
                .orElse(0.0);
        List<Double> shift = datum.find("TOWGS84")
                .map(terms -> IntStream.range(0, terms.values().size()).mapToObj(terms::number).toList())
                .orElse(boundShift);
        return new Datum(datum.value(0), datum.epsgCode(), ellipsoid, primeMeridian, shift);
    }

    /**
     * The terms of a Helmert shift to WGS 84. A shift by a grid gives none, so that EPSG's for the datum apply.
     */
    private static List<Double> boundShift(WktNode bound)
    {
        WktNode transformation = bound.child("ABRIDGEDTRANSFORMATION");
        if (transformation.all("PARAMETER").isEmpty() || bound.child("TARGETCRS").children().stream().noneMatch(target -> target.value(0).startsWith("WGS"))) {
            return ImmutableList.of();
        }
        String method = transformation.child("METHOD").value(0);
        double rotationSign = Names.normalize(method).startsWith("coordinateframe") ? -1 : 1;
        double[] terms = new double[SHIFT_PARAMETERS.size()];
        for (WktNode parameter : transformation.all("PARAMETER")) {
            int index = SHIFT_PARAMETERS.indexOf(Names.normalize(parameter.value(0)));
            double value = parameter.number(1);
            switch (index) {
                case 0, 1, 2 -> terms[index] = value;
                case 3, 4, 5 -> terms[index] = value * rotationSign;
                case 6 -> terms[index] = (value - 1) * 1e6;
                default -> throw invalid("the datum shift %s is not supported", method);
            }
        }
        return Doubles.asList(terms);
    }

    private static Conversion conversion(WktNode projected, double linearUnit)
    {
        WktNode holder = projected.find("CONVERSION").orElse(projected);
        ProjectionMethod method = method(holder);
        double angularUnit = angularUnit(projected.child(GEOGRAPHIC));
        Map<Parameter, Double> parameters = new HashMap<>();
        for (WktNode node : holder.all("PARAMETER")) {
            Optional<Parameter> parameter = Parameter.named(node.value(0));
            if (parameter.isPresent()) {
                parameters.put(parameter.get(), node.number(1) * switch (parameter.get().kind()) {
                    case ANGLE -> unit(node).map(WktReader::degrees).orElse(angularUnit);
                    case LENGTH -> unit(node).orElse(linearUnit);
                    case RATIO -> unit(node).orElse(1.0);
                });
            }
            else if (node.number(1) != 0 && !ESRI_SWITCHES.containsEntry(method, Names.normalize(node.value(0)))) {
                throw invalid("the parameter %s is not supported", node.value(0));
            }
        }
        if (method == ProjectionMethod.KROVAK) {
            parameters.remove(RECTIFIED_GRID_ANGLE);
        }
        if (holder.child("PROJECTION", "METHOD").value(0).equalsIgnoreCase("Behrmann")) {
            parameters.putIfAbsent(STANDARD_PARALLEL_1, 30.0);
        }
        return Conversion.of(method, parameters);
    }

    private static Optional<Double> parameter(WktNode holder, String name)
    {
        return holder.all("PARAMETER").stream().filter(node -> node.value(0).equalsIgnoreCase(name)).findFirst().map(node -> node.number(1));
    }

    /**
     * GDAL tells what WKT1 cannot in a PROJ string.
     */
    private static ProjectionMethod method(WktNode holder)
    {
        String name = holder.child("PROJECTION", "METHOD").value(0);
        // Esri's option 1 is the interruption that keeps the land whole
        if (name.equalsIgnoreCase("Goode_Homolosine") && parameter(holder, "Option").equals(Optional.of(1.0))) {
            return ProjectionMethod.HOMOLOSINE;
        }
        ProjectionMethod method = ProjectionMethod.named(name);
        String extension = holder.find("EXTENSION").map(node -> node.value(1)).orElse("");
        if (method == ProjectionMethod.GEOSTATIONARY && extension.contains("+sweep=x")) {
            return ProjectionMethod.GEOSTATIONARY_SWEEP_X;
        }
        if (method.textName().startsWith("Mercator") && extension.contains("+nadgrids=@null")) {
            return ProjectionMethod.WEB_MERCATOR;
        }
        return method;
    }
}
