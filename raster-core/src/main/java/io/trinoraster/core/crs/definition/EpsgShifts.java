package io.trinoraster.core.crs.definition;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import com.google.common.primitives.Doubles;
import org.locationtech.jts.geom.Envelope;

import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.trinoraster.core.crs.definition.EpsgDatabase.query;
import static java.lang.Math.toRadians;

/**
 * EPSG's shifts from each datum to WGS 84, as PROJ offers them without grid files: the direct ones, or else those by way of one other datum.
 */
final class EpsgShifts
{
    private static final int FIRST_TERM = 8605;
    private static final int TERMS = 7;
    private static final List<Integer> PIVOT_PARAMETERS = ImmutableList.of(8617, 8618, 8667);
    // The methods that turn the frame, not the position
    private static final Set<Integer> FRAME_ROTATIONS = ImmutableSet.of(9607, 9636);

    private record Operation(int source, int target, Helmert shift) {}

    private final Map<Integer, Envelope> datumAreas = new HashMap<>();
    private final List<Operation> operations = new ArrayList<>();

    EpsgShifts(Statement statement, EpsgDatabase database)
            throws SQLException
    {
        Map<Integer, Envelope> extents = new HashMap<>();
        query(statement, "SELECT extent_code, bbox_west_bound_lon, bbox_east_bound_lon, bbox_south_bound_lat, bbox_north_bound_lat FROM epsg_extent", row -> {
            double east = row.getDouble(3) < row.getDouble(2) ? row.getDouble(3) + 360 : row.getDouble(3);
            extents.put(row.getInt(1), new Envelope(row.getDouble(2), east, row.getDouble(4), row.getDouble(5)));
        });
        Map<Integer, Envelope> areas = new HashMap<>();
        query(statement, "SELECT object_code, extent_code, lower(object_table_name) FROM epsg_usage", row -> {
            if (row.getString(3).endsWith("operation") || row.getString(3).endsWith("datum")) {
                (row.getString(3).endsWith("datum") ? datumAreas : areas).putIfAbsent(row.getInt(1), extents.get(row.getInt(2)));
            }
        });
        query(statement,
                """
                SELECT coord_op_code, source_crs_code, target_crs_code, coalesce(coord_op_accuracy, 999), coord_op_method_code FROM epsg_coordoperation
                WHERE coord_op_method_code IN (9603, 9606, 9607, 9636, 1063) AND deprecated = 0 AND coord_op_code NOT IN (
                    SELECT object_code FROM epsg_supersession JOIN epsg_coordoperation successor ON successor.coord_op_code = superseded_by
                    WHERE lower(object_table_name) LIKE '%operation' AND successor.coord_op_method_code IN (9603, 9606, 9607))
                ORDER BY coord_op_code""",
                row -> {
                    double[] terms = terms(database.values(row.getInt(1)), FRAME_ROTATIONS.contains(row.getInt(5)) ? -1 : 1);
                    Envelope area = areas.getOrDefault(row.getInt(1), Helmert.NONE.area());
                    int source = database.datumOf(row.getInt(2));
                    int target = database.datumOf(row.getInt(3));
                    operations.add(new Operation(source, target, new Helmert(Doubles.asList(terms), row.getDouble(4), area)));
                    operations.add(new Operation(target, source, new Helmert(Arrays.stream(terms).map(term -> 0 - term).boxed().toList(), row.getDouble(4), area)));
                });
    }

    private static double[] terms(List<EpsgDatabase.Value> values, int rotationSign)
    {
        double[] terms = new double[TERMS];
        double[] pivot = new double[3];
        for (EpsgDatabase.Value value : values) {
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

    List<Helmert> of(int datum)
    {
        List<Helmert> shifts = new ArrayList<>(direct(datum));
        if (shifts.isEmpty()) {
            operations.stream()
                    .filter(first -> first.source() == datum)
                    .forEach(first -> direct(first.target()).stream()
                            .filter(second -> second.area().intersects(first.shift().area()))
                            .forEach(second -> shifts.add(chain(first.shift(), second))));
        }
        Envelope area = datumAreas.getOrDefault(datum, Helmert.NONE.area());
        if (!shifts.isEmpty() && shifts.stream().noneMatch(shift -> shift.area().covers(area))) {
            shifts.add(Helmert.NONE);
        }
        return ImmutableList.copyOf(shifts);
    }

    private List<Helmert> direct(int datum)
    {
        return operations.stream()
                .filter(operation -> operation.source() == datum && operation.target() == Datum.WGS84.code())
                .map(Operation::shift)
                .collect(toImmutableList());
    }

    /**
     * The terms are so small that they add.
     */
    private static Helmert chain(Helmert first, Helmert second)
    {
        List<Double> terms = IntStream.range(0, TERMS).mapToObj(index -> first.terms().get(index) + second.terms().get(index)).collect(toImmutableList());
        return new Helmert(terms, first.accuracy() + second.accuracy(), first.area().intersection(second.area()));
    }
}
