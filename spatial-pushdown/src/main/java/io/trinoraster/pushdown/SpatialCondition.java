package io.trinoraster.pushdown;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import io.trino.spi.expression.Call;
import io.trino.spi.expression.ConnectorExpression;
import io.trino.spi.expression.Constant;
import io.trino.spi.expression.Variable;
import io.trinoraster.core.crs.Footprints;
import io.trinoraster.core.crs.SearchBoxes;
import io.trinoraster.core.model.GeoBounds;
import io.trinoraster.core.model.Raster;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;

import static java.util.Locale.ENGLISH;

/**
 * A spatial predicate between a column and a constant geometry or raster. It can hold only where their bounds meet.
 *
 * @param metres how far apart the two may be
 */
public record SpatialCondition(String variable, Geometry geometry, OptionalDouble metres)
{
    private static final Set<String> RASTER_PREDICATES = ImmutableSet.of("rs_intersects", "rs_contains", "rs_within");
    private static final Set<String> GEOMETRY_PREDICATES = ImmutableSet.of("st_intersects", "st_contains", "st_within");
    private static final String RASTER_DISTANCE_PREDICATE = "rs_dwithin";

    public static Optional<SpatialCondition> ofRaster(Call call)
    {
        if (!isRasterPredicate(call)) {
            return Optional.empty();
        }
        if (call.getArguments().size() == 2) {
            return of(call, OptionalDouble.empty());
        }
        if (call.getArguments().getLast() instanceof Constant constant && constant.getValue() instanceof Double metres) {
            return of(call, OptionalDouble.of(metres));
        }
        return Optional.empty();
    }

    public static Optional<SpatialCondition> ofGeometry(Call call)
    {
        return GEOMETRY_PREDICATES.contains(name(call)) && call.getArguments().size() == 2 ? of(call, OptionalDouble.empty()) : Optional.empty();
    }

    private static boolean isRasterPredicate(Call call)
    {
        int arguments = call.getArguments().size();
        return (RASTER_PREDICATES.contains(name(call)) && arguments == 2) || (RASTER_DISTANCE_PREDICATE.equals(name(call)) && arguments == 3);
    }

    /**
     * Boxes in longitude and latitude of which a matching raster's bounds meet at least one.
     * Empty where no raster may be skipped, as when testing it could raise an error.
     */
    public Optional<List<GeoBounds>> rasterBoxes()
    {
        return metres.isPresent() ? SearchBoxes.of(geometry, metres.orElseThrow()) : SearchBoxes.of(geometry);
    }

    /**
     * The same for a geometry column, in its own coordinates. Geometries of another SRID are an error, which skipping must not hide.
     */
    public Optional<List<GeoBounds>> geometryBoxes(int columnSrid)
    {
        Envelope envelope = geometry.getEnvelopeInternal();
        if ((geometry.getSRID() != 0 && geometry.getSRID() != columnSrid) || envelope.isNull() || Double.isNaN(envelope.getArea())) {
            return Optional.empty();
        }
        return Optional.of(ImmutableList.of(new GeoBounds(envelope.getMinX(), envelope.getMinY(), envelope.getMaxX(), envelope.getMaxY())));
    }

    private static Optional<SpatialCondition> of(Call call, OptionalDouble metres)
    {
        ConnectorExpression first = call.getArguments().get(0);
        ConnectorExpression second = call.getArguments().get(1);
        return of(first, second, metres).or(() -> of(second, first, metres));
    }

    private static Optional<SpatialCondition> of(ConnectorExpression column, ConnectorExpression value, OptionalDouble metres)
    {
        if (column instanceof Variable variable && value instanceof Constant constant && constant.getValue() instanceof Geometry geometry) {
            return Optional.of(new SpatialCondition(variable.getName(), geometry, metres));
        }
        // A constant raster, such as a map's tile, stands as the boxes around it
        if (column instanceof Variable variable && value instanceof Constant constant && constant.getValue() instanceof Raster raster && Footprints.bounds(raster).isKnown()) {
            return Optional.of(new SpatialCondition(variable.getName(), SearchBoxes.around(raster, 0), metres));
        }
        return Optional.empty();
    }

    private static String name(Call call)
    {
        return call.getFunctionName().getCatalogSchema().isPresent() ? "" : call.getFunctionName().getName().toLowerCase(ENGLISH);
    }
}
