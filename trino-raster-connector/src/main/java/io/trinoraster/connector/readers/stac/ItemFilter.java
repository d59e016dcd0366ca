package io.trinoraster.connector.readers.stac;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import io.airlift.slice.Slice;
import io.trino.plugin.base.expression.ConnectorExpressions;
import io.trino.plugin.base.filter.UtcConstraintExtractor;
import io.trino.spi.connector.ColumnHandle;
import io.trino.spi.connector.Constraint;
import io.trino.spi.expression.Call;
import io.trino.spi.expression.ConnectorExpression;
import io.trino.spi.predicate.Domain;
import io.trino.spi.predicate.Range;
import io.trino.spi.predicate.TupleDomain;
import io.trino.spi.predicate.ValueSet;
import io.trinoraster.core.crs.Footprints;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.GeoBounds;
import io.trinoraster.core.model.Raster;
import io.trinoraster.pushdown.SpatialCondition;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

import static com.google.common.collect.ImmutableSet.toImmutableSet;
import static io.airlift.slice.Slices.utf8Slice;
import static io.trino.plugin.base.expression.ConnectorExpressions.extractConjuncts;
import static io.trino.spi.expression.StandardFunctions.AND_FUNCTION_NAME;
import static io.trino.spi.expression.StandardFunctions.EQUAL_OPERATOR_FUNCTION_NAME;
import static io.trino.spi.expression.StandardFunctions.IN_PREDICATE_FUNCTION_NAME;
import static io.trino.spi.expression.StandardFunctions.OR_FUNCTION_NAME;
import static io.trino.spi.type.BooleanType.BOOLEAN;
import static io.trino.spi.type.VarcharType.VARCHAR;
import static java.util.Comparator.comparingDouble;
import static java.util.stream.Collectors.joining;

/**
 * What a query's filter says of the items and assets that it can use.
 *
 * @param domains by column name
 * @param places boxes that an item's footprint must each meet
 * @param rasterPlaces the same for a raster. A search knows only footprints, beyond which a raster has no valid pixel
 */
public record ItemFilter(Map<String, Domain> domains, Set<GeoBounds> places, Set<GeoBounds> rasterPlaces)
{
    static final ItemFilter ALL = new ItemFilter(ImmutableMap.of(), ImmutableSet.of(), ImmutableSet.of());

    private static final Set<StacColumn> KNOWN_EARLY = ImmutableSet.of(StacColumn.ID, StacColumn.COLLECTION, StacColumn.TIME, StacColumn.CLOUD_COVER, StacColumn.ASSET, StacColumn.HREF);

    public ItemFilter
    {
        domains = ImmutableMap.copyOf(domains);
        places = ImmutableSet.copyOf(places);
        rasterPlaces = ImmutableSet.copyOf(rasterPlaces);
    }

    ItemFilter and(Constraint constraint)
    {
        // It turns tests of the date, month or year of a time in UTC into ranges
        ConnectorExpression condition = ConnectorExpressions.and(Lists.transform(extractConjuncts(constraint.getExpression()), ItemFilter::inAsOr));
        TupleDomain<ColumnHandle> summary = UtcConstraintExtractor.extractTupleDomain(new Constraint(constraint.getSummary(), condition, constraint.getAssignments())).tupleDomain();
        Map<String, Domain> merged = new HashMap<>(domains);
        if (summary.isNone()) {
            merged.put(StacColumn.ID.sqlName(), Domain.none(VARCHAR));
        }
        summary.getDomains().orElse(ImmutableMap.of()).forEach((handle, domain) -> {
            StacColumn column = StacColumn.of(handle);
            if (KNOWN_EARLY.contains(column)) {
                merged.merge(column.sqlName(), domain, Domain::intersect);
            }
        });
        return new ItemFilter(
                merged,
                Sets.union(places, places(constraint, call -> SpatialCondition.ofGeometry(call).flatMap(test -> test.geometryBoxes(Crs.WGS84.srid())))),
                Sets.union(rasterPlaces, places(constraint, call -> SpatialCondition.ofRaster(call)
                        .filter(test -> StacColumn.of(constraint.getAssignments().get(test.variable())) == StacColumn.RAST)
                        .flatMap(SpatialCondition::rasterBoxes))));
    }

    private static Set<GeoBounds> places(Constraint constraint, Function<Call, Optional<List<GeoBounds>>> boxesOf)
    {
        return extractConjuncts(constraint.getExpression()).stream().flatMap(conjunct -> place(conjunct, boxesOf).stream()).collect(toImmutableSet());
    }

    // The extractor knows a list of dates only as an OR, which the engine has made an IN
    private static ConnectorExpression inAsOr(ConnectorExpression condition)
    {
        if (condition instanceof Call call && call.getFunctionName().equals(IN_PREDICATE_FUNCTION_NAME) && call.getArguments().getLast() instanceof Call list) {
            return ConnectorExpressions.or(Lists.transform(list.getArguments(), value -> new Call(BOOLEAN, EQUAL_OPERATOR_FUNCTION_NAME, ImmutableList.of(call.getArguments().getFirst(), value))));
        }
        return condition;
    }

    // A footprint can meet two boxes and miss their overlap, so unlike bounds it is held to one of them only
    private static Optional<GeoBounds> place(ConnectorExpression condition, Function<Call, Optional<List<GeoBounds>>> boxesOf)
    {
        if (!(condition instanceof Call call)) {
            return Optional.empty();
        }
        if (call.getFunctionName().equals(AND_FUNCTION_NAME)) {
            return smallest(call.getArguments().stream().flatMap(operand -> place(operand, boxesOf).stream()));
        }
        if (call.getFunctionName().equals(OR_FUNCTION_NAME)) {
            List<GeoBounds> boxes = call.getArguments().stream().flatMap(operand -> place(operand, boxesOf).stream()).toList();
            return boxes.size() == call.getArguments().size() ? around(boxes) : Optional.empty();
        }
        return boxesOf.apply(call).flatMap(ItemFilter::around);
    }

    private static Optional<GeoBounds> around(List<GeoBounds> boxes)
    {
        return boxes.stream().reduce((first, second) -> new GeoBounds(
                Math.min(first.minX(), second.minX()),
                Math.min(first.minY(), second.minY()),
                Math.max(first.maxX(), second.maxX()),
                Math.max(first.maxY(), second.maxY())));
    }

    private static Optional<GeoBounds> smallest(Stream<GeoBounds> boxes)
    {
        return boxes.min(comparingDouble(box -> box.maxX() - box.minX() + box.maxY() - box.minY()));
    }

    Optional<GeoBounds> smallestPlace()
    {
        return smallest(Sets.union(places, rasterPlaces).stream());
    }

    boolean admitsNothing()
    {
        return domains.values().stream().anyMatch(Domain::isNone);
    }

    boolean admits(StacColumn column, Optional<?> value)
    {
        Domain domain = domains.get(column.sqlName());
        return domain == null || domain.includesNullableValue(value.map(present -> present instanceof String text ? utf8Slice(text) : present).orElse(null));
    }

    boolean admits(Geometry footprint)
    {
        return footprint.isEmpty() || places.stream().allMatch(box -> footprint.getEnvelopeInternal().intersects(new Envelope(box.minX(), box.maxX(), box.minY(), box.maxY())));
    }

    boolean admits(Raster raster)
    {
        return rasterPlaces.stream().allMatch(Footprints.bounds(raster)::intersects);
    }

    /**
     * The only values that a text column may have, if the filter lists them.
     */
    Optional<List<String>> values(StacColumn column)
    {
        return required(column)
                .filter(ValueSet::isDiscreteSet)
                .map(values -> values.getDiscreteSet().stream().map(value -> ((Slice) value).toStringUtf8()).toList());
    }

    Optional<Range> span(StacColumn column)
    {
        return required(column).map(values -> values.getRanges().getSpan()).filter(span -> !span.isAll());
    }

    // A server leaves out the items that lack a property it is asked about
    private Optional<ValueSet> required(StacColumn column)
    {
        return Optional.ofNullable(domains.get(column.sqlName())).filter(domain -> !domain.isNullAllowed()).map(Domain::getValues);
    }

    @Override
    public String toString()
    {
        return Stream.concat(
                        domains.entrySet().stream().map(domain -> ", %s in %s".formatted(domain.getKey(), domain.getValue())).sorted(),
                        Sets.union(places, rasterPlaces).stream().map(box -> ", place [%s %s, %s %s]".formatted(box.minX(), box.minY(), box.maxX(), box.maxY())))
                .collect(joining());
    }
}
