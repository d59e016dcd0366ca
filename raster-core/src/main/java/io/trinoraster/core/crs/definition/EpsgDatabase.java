package io.trinoraster.core.crs.definition;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.HashMultimap;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Maps;
import com.google.common.collect.SetMultimap;
import io.trinoraster.core.crs.projection.Conversion;
import io.trinoraster.core.crs.projection.Ellipsoid;
import io.trinoraster.core.crs.projection.Names;
import io.trinoraster.core.crs.projection.Parameter;
import io.trinoraster.core.crs.projection.ProjectionMethod;
import io.trinoraster.core.model.RasterException;

import java.math.BigDecimal;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

import static io.trinoraster.core.crs.definition.EpsgRow.sortedTable;
import static io.trinoraster.core.crs.definition.EpsgRow.table;
import static io.trinoraster.core.model.RasterException.invalid;
import static java.lang.Double.NaN;
import static java.lang.Math.abs;
import static java.lang.Math.copySign;
import static java.lang.Math.toDegrees;

/**
 * The EPSG tables, read into memory once. GeoTools' own reader keeps 33 MB in a folder that all users of a machine share,
 * drops the codes whose projection it lacks, and picks a datum shift without regard to the place.
 */
final class EpsgDatabase
{
    private static final int SEXAGESIMAL_UNIT = 9110;
    private static final int RADIAN = 9101;

    private record CrsRow(String name, String kind, int coordinateSystem, int datum, int base, int conversion, int horizontal, boolean deprecated) {}

    private record Axis(String direction, int unit) {}

    record Value(int parameter, double value) {}

    private final Map<Integer, Double> units = new HashMap<>();
    private final Map<Integer, Ellipsoid> ellipsoids = new HashMap<>();
    private final Map<Integer, Double> primeMeridians = new HashMap<>();
    private final Map<Integer, String> primeMeridianNames = new HashMap<>();
    private final Map<Integer, Datum> datums = new HashMap<>();
    private final Map<String, Integer> datumsByName = new HashMap<>();
    private final Map<Integer, CrsRow> systems = new HashMap<>();
    private final SetMultimap<Integer, Integer> formerDatums = HashMultimap.create();
    private final ListMultimap<Integer, Axis> axes = ArrayListMultimap.create();
    private final Map<Integer, String> methodNames = new HashMap<>();
    private final Map<Integer, String> parameterNames = new HashMap<>();
    private final Map<Integer, Integer> operationMethods = new HashMap<>();
    private final ListMultimap<Integer, Value> operationValues = ArrayListMultimap.create();
    private final EpsgShifts shifts;

    EpsgDatabase()
    {
        List<EpsgRow> aliases = table("alias");
        readMeasures();
        readDatums(aliases);
        readSystems(aliases);
        readOperations();
        shifts = new EpsgShifts(this);
    }

    private void readMeasures()
    {
        for (EpsgRow row : table("unitofmeasure")) {
            if (row.number("factor_c") > 0) {
                double factor = row.number("factor_b") / row.number("factor_c");
                double size = row.integer("target_uom_code") == RADIAN ? toDegrees(factor) : factor;
                // The table rounds pi, which would move every angle in its last digits
                units.put(row.integer("uom_code"), abs(size - 1) < 1e-12 ? 1 : size);
            }
        }
        for (EpsgRow row : table("ellipsoid")) {
            String name = row.text("ellipsoid_name");
            double semiMajorAxis = measure(row, "semi_major_axis");
            ellipsoids.put(row.integer("ellipsoid_code"), row.number("inv_flattening") != 0
                    ? new Ellipsoid(name, semiMajorAxis, row.number("inv_flattening"))
                    : Ellipsoid.ofAxes(name, semiMajorAxis, measure(row, "semi_minor_axis")));
        }
        for (EpsgRow row : table("primemeridian")) {
            primeMeridians.put(row.integer("prime_meridian_code"), measure(row, "greenwich_longitude"));
            primeMeridianNames.put(row.integer("prime_meridian_code"), row.text("prime_meridian_name"));
        }
    }

    private void readDatums(List<EpsgRow> aliases)
    {
        Map<Integer, EpsgRow> rows = Maps.uniqueIndex(table("datum"), row -> row.integer("datum_code"));
        rows.values().forEach(row -> addDatum(row, row));
        // An ensemble has the ellipsoid of its members
        for (EpsgRow member : table("datumensemblemember")) {
            if (member.integer("datum_sequence") == 1) {
                addDatum(rows.get(member.integer("datum_ensemble_code")), rows.get(member.integer("datum_code")));
            }
        }
        for (EpsgRow alias : aliases) {
            if (alias.isAbout("datum") && datums.containsKey(alias.integer("object_code"))) {
                datumsByName.putIfAbsent(datumKey(alias.text("alias")), alias.integer("object_code"));
            }
        }
    }

    private void addDatum(EpsgRow datum, EpsgRow figure)
    {
        if (figure.has("ellipsoid_code")) {
            int code = datum.integer("datum_code");
            double primeMeridian = primeMeridians.getOrDefault(figure.integer("prime_meridian_code"), 0.0);
            datums.put(code, new Datum(datum.text("datum_name"), code, ellipsoid(figure.integer("ellipsoid_code")), primeMeridian, ImmutableList.of()));
            datumsByName.putIfAbsent(datumKey(datum.text("datum_name")), code);
        }
    }

    private void readSystems(List<EpsgRow> aliases)
    {
        for (EpsgRow row : table("coordinatereferencesystem")) {
            systems.put(row.integer("coord_ref_sys_code"), new CrsRow(
                    row.text("coord_ref_sys_name"),
                    row.text("coord_ref_sys_kind"),
                    row.integer("coord_sys_code"),
                    row.integer("datum_code"),
                    row.integer("base_crs_code"),
                    row.integer("projection_conv_code"),
                    row.integer("cmpd_horizcrs_code"),
                    row.isDeprecated()));
        }
        // EPSG moves systems to a country's own realization, as from ETRS89 to EUREF-FIN, and files keep the earlier datum
        for (EpsgRow alias : aliases) {
            int datumEnd = alias.text("alias").indexOf(" / ");
            if (datumEnd >= 0 && alias.isAbout("referencesystem")) {
                Integer datum = datumsByName.get(datumKey(alias.text("alias").substring(0, datumEnd)));
                if (datum != null) {
                    formerDatums.put(alias.integer("object_code"), datum);
                }
            }
        }
        for (EpsgRow row : sortedTable("coordinateaxis", "coord_axis_order")) {
            axes.put(row.integer("coord_sys_code"), new Axis(row.text("coord_axis_orientation"), row.integer("uom_code")));
        }
    }

    private void readOperations()
    {
        table("coordoperationmethod").forEach(row -> methodNames.put(row.integer("coord_op_method_code"), row.text("coord_op_method_name")));
        table("coordoperationparam").forEach(row -> parameterNames.put(row.integer("parameter_code"), row.text("parameter_name")));
        for (EpsgRow row : table("coordoperationparamvalue")) {
            if (row.has("uom_code")) {
                operationMethods.put(row.integer("coord_op_code"), row.integer("coord_op_method_code"));
                operationValues.put(row.integer("coord_op_code"), new Value(row.integer("parameter_code"), measure(row, "parameter_value")));
            }
        }
    }

    private double measure(EpsgRow row, String column)
    {
        double value = row.number(column);
        int unit = row.integer("uom_code");
        if (unit != SEXAGESIMAL_UNIT) {
            return value * units.getOrDefault(unit, NaN);
        }
        // The digits are DD.MMSSsss
        BigDecimal digits = BigDecimal.valueOf(abs(value));
        BigDecimal minutes = digits.remainder(BigDecimal.ONE).movePointRight(2);
        double seconds = minutes.remainder(BigDecimal.ONE).movePointRight(2).doubleValue();
        return copySign(digits.intValue() + minutes.intValue() / 60.0 + seconds / 3600, value);
    }

    private static String datumKey(String name)
    {
        return Names.normalize(name.replaceFirst("^D_", "").replace("+", "plus")).replace("datum", "").replace("ensemble", "");
    }

    CrsDefinition crs(int code)
    {
        CrsRow row = find(systems, code, "CRS");
        if (row.horizontal() != 0) {
            return crs(row.horizontal());
        }
        boolean projected = row.kind().equals("projected");
        if (!projected && !row.kind().startsWith("geographic")) {
            throw invalid("it is %s, and has no horizontal coordinates on the Earth", row.kind());
        }
        List<Axis> directions = axes.get(row.coordinateSystem());
        return new CrsDefinition(
                row.name(),
                datum(datumCode(row)),
                projected ? Optional.of(conversion(row.conversion())) : Optional.empty(),
                // The units without a size are ways to write degrees
                units.getOrDefault(directions.getFirst().unit(), 1.0),
                CrsDefinition.Axes.of(directions.get(0).direction(), directions.get(1).direction()));
    }

    /**
     * The current systems with the same datum and projection. Those that the definition names come first.
     * Variants, such as that with northing first, have longer names and come later.
     */
    Stream<Integer> codesLike(CrsDefinition definition)
    {
        int datum = codeOf(definition.datum());
        String kind = definition.isGeographic() ? "geographic 2D" : "projected";
        return systems.entrySet().stream()
                .filter(system -> !system.getValue().deprecated() && system.getValue().kind().equals(kind))
                .filter(system -> datumCode(system.getValue()) == datum || formerDatums.containsEntry(system.getKey(), datum))
                .filter(system -> definition.conversion().map(conversion -> hasConversion(system.getValue(), conversion)).orElse(true))
                .sorted(Comparator.<Map.Entry<Integer, CrsRow>, Boolean>comparing(system -> !isNamedBy(definition, system.getValue()))
                        .thenComparing(system -> datumCode(system.getValue()) != datum)
                        .thenComparingInt(system -> system.getValue().name().length())
                        .thenComparing(Map.Entry::getKey))
                .map(Map.Entry::getKey);
    }

    // Esri's EUREF_FIN_TM35FIN is "EUREF-FIN / TM35FIN(E,N)": only the projection's name is spelled alike
    private static boolean isNamedBy(CrsDefinition definition, CrsRow row)
    {
        return Names.normalize(definition.name()).contains(Names.normalize(row.name().replaceAll(".* / |\\(.*", "")));
    }

    private boolean hasConversion(CrsRow row, Conversion conversion)
    {
        try {
            return conversion(row.conversion()).matches(conversion);
        }
        catch (RasterException _) {
            // Its method is not supported, so it is another
            return false;
        }
    }

    private int codeOf(Datum datum)
    {
        if (datum.code() != 0) {
            return datum.code();
        }
        // Esri's D_ETRS_1989 is ETRS89, and its D_RGF_1993 is RGF93 v1
        String key = datumKey(datum.name());
        String abbreviated = key.replaceFirst("19(\\d\\d)$", "$1");
        return Stream.of(key, abbreviated, abbreviated + "v1").map(datumsByName::get).filter(Objects::nonNull).findFirst().orElse(0);
    }

    boolean startsWithNorth(int code)
    {
        List<Axis> directions = systems.containsKey(code) ? axes.get(systems.get(code).coordinateSystem()) : List.of();
        return directions.size() >= 2 && directions.get(0).direction().equalsIgnoreCase("north") && directions.get(1).direction().equalsIgnoreCase("east");
    }

    /**
     * The code of the unit of a CRS's first axis, or 0.
     */
    int axisUnit(int code)
    {
        return systems.containsKey(code) ? axes.get(systems.get(code).coordinateSystem()).stream().mapToInt(Axis::unit).findFirst().orElse(0) : 0;
    }

    List<Value> values(int operation)
    {
        return operationValues.get(operation);
    }

    Datum datumOf(int crs)
    {
        return datum(datumCode(systems.get(crs)));
    }

    /**
     * "Batavia (Jakarta)" differs from "Batavia" only by its meridian, so the two share their shifts.
     */
    int codeAtGreenwich(Datum datum)
    {
        if (datum.primeMeridian() == 0) {
            return datum.code();
        }
        return datumsByName.getOrDefault(datumKey(datum.name().replaceFirst("\\([^(]*\\)$", "")), datum.code());
    }

    private int datumCode(CrsRow row)
    {
        return row.datum() != 0 ? row.datum() : datumCode(systems.get(row.base()));
    }

    Conversion conversion(int code)
    {
        ProjectionMethod method = ProjectionMethod.named(methodNames.get(find(operationMethods, code, "projection")));
        Map<Parameter, Double> parameters = new HashMap<>();
        for (Value value : operationValues.get(code)) {
            String name = parameterNames.get(value.parameter());
            parameters.put(Parameter.named(name).orElseThrow(() -> invalid("the parameter %s is not supported", name)), value.value());
        }
        return Conversion.of(method, parameters);
    }

    List<Shift> shifts(Datum datum)
    {
        Datum known = datums.get(codeOf(datum));
        if (known == null || known.code() == Datum.WGS84.code() || abs(known.ellipsoid().semiMajorAxis() - datum.ellipsoid().semiMajorAxis()) > 1) {
            return ImmutableList.of();
        }
        return shifts.of(codeAtGreenwich(known));
    }

    Datum datum(int code)
    {
        return code == Datum.WGS84.code() ? Datum.WGS84 : find(datums, code, "datum");
    }

    Ellipsoid ellipsoid(int code)
    {
        return find(ellipsoids, code, "ellipsoid");
    }

    double primeMeridian(int code)
    {
        return find(primeMeridians, code, "prime meridian");
    }

    String primeMeridianName(double longitude)
    {
        return primeMeridians.keySet().stream().filter(code -> abs(primeMeridian(code) - longitude) < 1e-7).findFirst().map(primeMeridianNames::get).orElse("unknown");
    }

    double unit(int code)
    {
        return code == SEXAGESIMAL_UNIT ? 1 : find(units, code, "unit");
    }

    private static <T> T find(Map<Integer, T> table, int code, String what)
    {
        T value = table.get(code);
        if (value == null) {
            throw invalid("the EPSG database has no %s with the code %s", what, code);
        }
        return value;
    }
}
