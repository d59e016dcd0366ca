package io.trinoraster.core.crs.definition;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.HashMultimap;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.SetMultimap;
import com.google.common.io.MoreFiles;
import io.trinoraster.core.crs.projection.Conversion;
import io.trinoraster.core.crs.projection.Ellipsoid;
import io.trinoraster.core.crs.projection.Names;
import io.trinoraster.core.crs.projection.Parameter;
import io.trinoraster.core.crs.projection.ProjectionMethod;
import io.trinoraster.core.model.RasterException;
import org.hsqldb.jdbc.JDBCDataSource;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;

import static com.google.common.io.RecursiveDeleteOption.ALLOW_INSECURE;
import static io.trinoraster.core.model.RasterException.invalid;
import static java.lang.Double.NaN;
import static java.lang.Math.abs;
import static java.lang.Math.copySign;
import static java.lang.Math.toDegrees;

/**
 * The EPSG tables that GeoTools ships, read into memory once. GeoTools' own reader keeps 33 MB in a folder that all users
 * of a machine share, drops the codes whose projection it lacks, and picks a datum shift without regard to the place.
 */
final class EpsgDatabase
{
    private static final String ARCHIVE = "/org/geotools/referencing/factory/epsg/hsql/EPSG.zip";
    private static final int SEXAGESIMAL_UNIT = 9110;
    private static final int RADIAN = 9101;

    private record CrsRow(String name, String kind, int coordinateSystem, int datum, int base, int conversion, int horizontal, boolean deprecated) {}

    private record Axis(String direction, int unit) {}

    record Value(int parameter, double value) {}

    interface RowReader
    {
        void read(ResultSet row)
                throws SQLException;
    }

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
    private EpsgShifts shifts;

    static EpsgDatabase load()
    {
        try {
            Path folder = Files.createTempDirectory("trino-raster-epsg");
            try {
                return load(folder);
            }
            finally {
                MoreFiles.deleteRecursively(folder, ALLOW_INSECURE);
            }
        }
        catch (IOException | SQLException e) {
            throw new RasterException(RasterException.Kind.READ_FAILED, "Cannot unpack the EPSG database in the temporary folder (java.io.tmpdir): " + e.getMessage(), e);
        }
    }

    private static EpsgDatabase load(Path folder)
            throws IOException, SQLException
    {
        try (ZipInputStream archive = new ZipInputStream(EpsgDatabase.class.getResourceAsStream(ARCHIVE))) {
            for (ZipEntry entry = archive.getNextEntry(); entry != null; entry = archive.getNextEntry()) {
                Files.copy(archive, folder.resolve(entry.getName()));
            }
        }
        JDBCDataSource source = new JDBCDataSource();
        source.setUrl("jdbc:hsqldb:file:" + folder.resolve("EPSG") + ";shutdown=true");
        try (Connection connection = source.getConnection("SA", ""); Statement statement = connection.createStatement()) {
            EpsgDatabase database = new EpsgDatabase();
            database.readDatums(statement);
            database.readSystems(statement);
            database.shifts = new EpsgShifts(statement, database);
            return database;
        }
    }

    private void readDatums(Statement statement)
            throws SQLException
    {
        query(statement, "SELECT uom_code, factor_b / factor_c, target_uom_code FROM epsg_unitofmeasure WHERE factor_c > 0", row -> {
            double size = row.getInt(3) == RADIAN ? toDegrees(row.getDouble(2)) : row.getDouble(2);
            // The table rounds pi, which would move every angle in its last digits
            units.put(row.getInt(1), abs(size - 1) < 1e-12 ? 1 : size);
        });
        query(statement, "SELECT ellipsoid_code, ellipsoid_name, semi_major_axis, uom_code, inv_flattening, semi_minor_axis FROM epsg_ellipsoid", row -> {
            double semiMajorAxis = measure(row.getDouble(3), row.getInt(4));
            ellipsoids.put(row.getInt(1), row.getDouble(5) != 0
                    ? new Ellipsoid(row.getString(2), semiMajorAxis, row.getDouble(5))
                    : Ellipsoid.ofAxes(row.getString(2), semiMajorAxis, measure(row.getDouble(6), row.getInt(4))));
        });
        query(statement, "SELECT prime_meridian_code, greenwich_longitude, uom_code, prime_meridian_name FROM epsg_primemeridian", row -> {
            primeMeridians.put(row.getInt(1), measure(row.getDouble(2), row.getInt(3)));
            primeMeridianNames.put(row.getInt(1), row.getString(4));
        });
        // An ensemble has the ellipsoid of its members
        query(statement,
                """
                SELECT datum_code, datum_name, ellipsoid_code, prime_meridian_code FROM epsg_datum WHERE ellipsoid_code IS NOT NULL
                UNION ALL
                SELECT ensemble.datum_code, ensemble.datum_name, part.ellipsoid_code, part.prime_meridian_code FROM epsg_datumensemblemember link
                JOIN epsg_datum ensemble ON ensemble.datum_code = link.datum_ensemble_code
                JOIN epsg_datum part ON part.datum_code = link.datum_code
                WHERE link.datum_sequence = 1 AND part.ellipsoid_code IS NOT NULL""",
                row -> {
                    datums.put(row.getInt(1), new Datum(row.getString(2), row.getInt(1), ellipsoid(row.getInt(3)), primeMeridians.getOrDefault(row.getInt(4), 0.0), ImmutableList.of()));
                    datumsByName.putIfAbsent(datumKey(row.getString(2)), row.getInt(1));
                });
        query(statement, "SELECT object_code, alias FROM epsg_alias WHERE lower(object_table_name) LIKE '%datum'", row -> {
            if (datums.containsKey(row.getInt(1))) {
                datumsByName.putIfAbsent(datumKey(row.getString(2)), row.getInt(1));
            }
        });
    }

    private void readSystems(Statement statement)
            throws SQLException
    {
        query(statement,
                """
                SELECT coord_ref_sys_code, coord_ref_sys_name, coord_ref_sys_kind, coord_sys_code, datum_code, base_crs_code, projection_conv_code, cmpd_horizcrs_code, deprecated
                FROM epsg_coordinatereferencesystem""",
                row -> systems.put(row.getInt(1), new CrsRow(row.getString(2), row.getString(3), row.getInt(4), row.getInt(5), row.getInt(6), row.getInt(7), row.getInt(8), row.getBoolean(9))));
        // EPSG moves systems to a country's own realization, as from ETRS89 to EUREF-FIN, and files keep the earlier datum
        query(statement, "SELECT object_code, alias FROM epsg_alias WHERE lower(object_table_name) LIKE '%referencesystem' AND alias LIKE '% / %'", row -> {
            Integer datum = datumsByName.get(datumKey(row.getString(2).replaceFirst(" / .*", "")));
            if (datum != null) {
                formerDatums.put(row.getInt(1), datum);
            }
        });
        query(statement, "SELECT coord_sys_code, coord_axis_orientation, uom_code FROM epsg_coordinateaxis ORDER BY coord_axis_order", row -> axes.put(row.getInt(1), new Axis(row.getString(2), row.getInt(3))));
        query(statement, "SELECT coord_op_method_code, coord_op_method_name FROM epsg_coordoperationmethod", row -> methodNames.put(row.getInt(1), row.getString(2)));
        query(statement, "SELECT parameter_code, parameter_name FROM epsg_coordoperationparam", row -> parameterNames.put(row.getInt(1), row.getString(2)));
        query(statement, "SELECT coord_op_code, coord_op_method_code, parameter_code, parameter_value, uom_code FROM epsg_coordoperationparamvalue WHERE uom_code IS NOT NULL", row -> {
            operationMethods.put(row.getInt(1), row.getInt(2));
            operationValues.put(row.getInt(1), new Value(row.getInt(3), measure(row.getDouble(4), row.getInt(5))));
        });
    }

    static void query(Statement statement, String sql, RowReader reader)
            throws SQLException
    {
        try (ResultSet rows = statement.executeQuery(sql)) {
            while (rows.next()) {
                reader.read(rows);
            }
        }
    }

    private double measure(double value, int unit)
    {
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
