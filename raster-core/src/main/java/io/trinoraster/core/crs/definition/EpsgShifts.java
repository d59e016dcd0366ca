package io.trinoraster.core.crs.definition;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import com.google.common.primitives.Doubles;
import io.trinoraster.core.crs.definition.EpsgDatabase.Value;
import org.locationtech.jts.geom.Envelope;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static com.google.common.collect.ImmutableMap.toImmutableMap;
import static com.google.common.collect.ImmutableSet.toImmutableSet;
import static io.trinoraster.core.crs.definition.EpsgRow.sortedTable;
import static io.trinoraster.core.crs.definition.EpsgRow.table;
import static java.lang.Math.abs;
import static java.lang.Math.toRadians;

/**
 * EPSG's shifts from each datum to WGS 84, as PROJ offers them without grid files: the direct ones and the chains that EPSG lists,
 * or else those by way of one other datum.
 */
final class EpsgShifts
{
    private static final int FIRST_TERM = 8605;
    private static final int TERMS = 7;
    private static final List<Integer> PIVOT_PARAMETERS = ImmutableList.of(8617, 8618, 8667);
    private static final Set<Integer> METHODS = ImmutableSet.of(9601, 9603, 9606, 9607, 9619, 9636, 1063);
    private static final Set<Integer> HELMERT_METHODS = ImmutableSet.of(9603, 9606, 9607);
    // The methods that turn the frame, not the position
    private static final Set<Integer> FRAME_ROTATIONS = ImmutableSet.of(9607, 9636);
    private static final int MERIDIAN_CHANGE = 9601;
    private static final int OFFSETS = 9619;
    private static final int LATITUDE_OFFSET = 8601;
    private static final int LONGITUDE_OFFSET = 8602;
    private static final double UNKNOWN_ACCURACY = 999;

    private record Operation(int source, int target, Shift shift) {}

    private final Map<Integer, Envelope> datumAreas = new HashMap<>();
    private final List<Operation> operations = new ArrayList<>();

    EpsgShifts(EpsgDatabase database)
    {
        Map<Integer, Envelope> extents = new HashMap<>();
        for (EpsgRow row : table("extent")) {
            double west = row.number("bbox_west_bound_lon");
            double east = row.number("bbox_east_bound_lon");
            extents.put(row.integer("extent_code"), new Envelope(west, east < west ? east + 360 : east, row.number("bbox_south_bound_lat"), row.number("bbox_north_bound_lat")));
        }
        Map<Integer, Envelope> areas = new HashMap<>();
        for (EpsgRow row : table("usage")) {
            if (row.isAbout("operation") || row.isAbout("datum")) {
                (row.isAbout("datum") ? datumAreas : areas).putIfAbsent(row.integer("object_code"), extents.get(row.integer("extent_code")));
            }
        }
        List<EpsgRow> rows = sortedTable("coordoperation", "coord_op_code");
        List<EpsgRow> current = rows.stream().filter(row -> !row.isDeprecated()).collect(toImmutableList());
        readChains(current, database, areas, readSteps(current, database, areas, superseded(rows)));
    }

    private static Set<Integer> superseded(List<EpsgRow> operations)
    {
        Set<Integer> successors = operations.stream()
                .filter(row -> HELMERT_METHODS.contains(row.integer("coord_op_method_code")))
                .map(row -> row.integer("coord_op_code"))
                .collect(toImmutableSet());
        return table("supersession").stream()
                .filter(row -> row.isAbout("operation") && successors.contains(row.integer("superseded_by")))
                .map(row -> row.integer("object_code"))
                .collect(toImmutableSet());
    }

    /**
     * Returns each single operation under its code, forwards and, where that is possible, backwards.
     */
    private ListMultimap<Integer, Operation> readSteps(List<EpsgRow> rows, EpsgDatabase database, Map<Integer, Envelope> areas, Set<Integer> superseded)
    {
        ListMultimap<Integer, Operation> steps = ArrayListMultimap.create();
        for (EpsgRow row : rows) {
            int method = row.integer("coord_op_method_code");
            if (!METHODS.contains(method) || !row.has("source_crs_code")) {
                continue;
            }
            int code = row.integer("coord_op_code");
            Datum from = database.datumOf(row.integer("source_crs_code"));
            Datum to = database.datumOf(row.integer("target_crs_code"));
            int source = database.codeAtGreenwich(from);
            int target = database.codeAtGreenwich(to);
            Envelope area = areas.getOrDefault(code, Shift.NONE.area());
            boolean addsDegrees = method == OFFSETS || method == MERIDIAN_CHANGE;
            double[] terms = addsDegrees ? new double[TERMS] : terms(database.values(code), FRAME_ROTATIONS.contains(method) ? -1 : 1);
            Optional<Shift.Offset> offset = addsDegrees ? offset(database.values(code), from, to) : Optional.empty();
            steps.put(code, new Operation(source, target, new Shift(offset, Doubles.asList(terms), accuracy(row), area)));
            if (offset.isEmpty()) {
                steps.put(code, new Operation(target, source, new Shift(offset, Arrays.stream(terms).map(term -> 0 - term).boxed().toList(), accuracy(row), area)));
            }
            if (method != MERIDIAN_CHANGE && !superseded.contains(code)) {
                operations.addAll(steps.get(code));
            }
        }
        return steps;
    }

    private void readChains(List<EpsgRow> rows, EpsgDatabase database, Map<Integer, Envelope> areas, ListMultimap<Integer, Operation> steps)
    {
        ListMultimap<Integer, Integer> paths = ArrayListMultimap.create();
        sortedTable("coordoperationpath", "op_path_step").forEach(row -> paths.put(row.integer("concat_operation_code"), row.integer("single_operation_code")));
        for (EpsgRow row : rows) {
            if (row.text("coord_op_type").equals("concatenated operation") && row.integer("target_crs_code") == 4326) {
                int code = row.integer("coord_op_code");
                int source = database.codeAtGreenwich(database.datumOf(row.integer("source_crs_code")));
                Envelope area = areas.getOrDefault(code, Shift.NONE.area());
                follow(source, Lists.transform(paths.get(code), steps::get))
                        .ifPresent(shift -> operations.add(new Operation(source, Datum.WGS84.code(), new Shift(shift.offset(), shift.terms(), accuracy(row), area))));
            }
        }
    }

    private static double accuracy(EpsgRow operation)
    {
        return operation.has("coord_op_accuracy") ? operation.number("coord_op_accuracy") : UNKNOWN_ACCURACY;
    }

    /**
     * Absent if a step needs a grid.
     */
    private static Optional<Shift> follow(int source, List<List<Operation>> path)
    {
        int datum = source;
        Shift sum = new Shift(Optional.empty(), Collections.nCopies(TERMS, 0.0), 0, Shift.NONE.area());
        for (List<Operation> directions : path) {
            int start = datum;
            Optional<Operation> step = directions.stream().filter(operation -> operation.source() == start).findFirst();
            if (step.isEmpty() || !canFollow(sum, step.get().shift())) {
                return Optional.empty();
            }
            datum = step.get().target();
            sum = chain(sum, step.get().shift());
        }
        return datum == Datum.WGS84.code() ? Optional.of(sum) : Optional.empty();
    }

    private static Optional<Shift.Offset> offset(List<Value> values, Datum from, Datum to)
    {
        Map<Integer, Double> degrees = values.stream().collect(toImmutableMap(Value::parameter, Value::value));
        // Longitudes are counted from Greenwich before any shift, so only what goes beyond the change of meridian is left
        double longitude = degrees.get(LONGITUDE_OFFSET) - (from.primeMeridian() - to.primeMeridian());
        double latitude = degrees.getOrDefault(LATITUDE_OFFSET, 0.0);
        return Optional.of(new Shift.Offset(longitude, latitude, to.ellipsoid())).filter(_ -> abs(longitude) + abs(latitude) > 1e-9);
    }

    private static double[] terms(List<Value> values, int rotationSign)
    {
        double[] terms = new double[TERMS];
        double[] pivot = new double[3];
        for (Value value : values) {
            if (PIVOT_PARAMETERS.contains(value.parameter())) {
                pivot[PIVOT_PARAMETERS.indexOf(value.parameter())] = value.value();
            }
            else {
                terms[value.parameter() - FIRST_TERM] = value.value();
            }
        }
        // A turn and a scale about a pivot are the same about the Earth's centre, with another translation
        for (int axis = 0; axis < 3; axis++) {
            int next = (axis + 1) % 3;
            int last = (axis + 2) % 3;
            terms[axis] -= terms[6] * pivot[axis] + rotationSign * toRadians(terms[3 + next] * pivot[last] - terms[3 + last] * pivot[next]);
        }
        for (int axis = 0; axis < 3; axis++) {
            terms[3 + axis] *= 3600 * rotationSign;
        }
        terms[6] *= 1e6;
        // Adding zero turns -0 into 0
        return Arrays.stream(terms).map(term -> term + 0).toArray();
    }

    List<Shift> of(int datum)
    {
        List<Shift> shifts = new ArrayList<>(direct(datum));
        if (shifts.isEmpty()) {
            operations.stream()
                    .filter(first -> first.source() == datum)
                    .forEach(first -> direct(first.target()).stream()
                            .filter(second -> canFollow(first.shift(), second) && second.area().intersects(first.shift().area()))
                            .forEach(second -> shifts.add(chain(first.shift(), second))));
        }
        Envelope area = datumAreas.getOrDefault(datum, Shift.NONE.area());
        if (!shifts.isEmpty() && shifts.stream().noneMatch(shift -> shift.area().covers(area))) {
            shifts.add(Shift.NONE);
        }
        return ImmutableList.copyOf(shifts);
    }

    private List<Shift> direct(int datum)
    {
        return operations.stream()
                .filter(operation -> operation.source() == datum && operation.target() == Datum.WGS84.code())
                .map(Operation::shift)
                .collect(toImmutableList());
    }

    private static boolean canFollow(Shift first, Shift second)
    {
        return second.offset().isEmpty() || first.isZero();
    }

    /**
     * The terms are so small that they add.
     */
    private static Shift chain(Shift first, Shift second)
    {
        List<Double> terms = IntStream.range(0, TERMS).mapToObj(index -> first.terms().get(index) + second.terms().get(index)).collect(toImmutableList());
        return new Shift(first.offset().or(second::offset), terms, first.accuracy() + second.accuracy(), first.area().intersection(second.area()));
    }
}
