package io.trinoraster.pushdown;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import io.trino.spi.expression.Call;
import io.trino.spi.expression.ConnectorExpression;
import io.trino.spi.predicate.Domain;
import io.trino.spi.predicate.Range;
import io.trino.spi.predicate.TupleDomain;
import io.trino.spi.predicate.ValueSet;
import io.trinoraster.core.model.GeoBounds;
import org.locationtech.jts.geom.Envelope;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

import static com.google.common.collect.ImmutableMap.toImmutableMap;
import static io.trino.spi.expression.StandardFunctions.AND_FUNCTION_NAME;
import static io.trino.spi.expression.StandardFunctions.OR_FUNCTION_NAME;
import static io.trino.spi.type.DoubleType.DOUBLE;
import static java.lang.Math.max;
import static java.lang.Math.min;

/**
 * What the bounds of a matching value must reach: as far east as {@code west}, as far west as {@code east}, and so on.
 * After an AND of two distant places {@code west} lies east of {@code east}, and only bounds that span the gap pass.
 */
public record SearchWindow(double west, double south, double east, double north)
{
    /**
     * The windows, by variable, outside which the condition cannot be true.
     *
     * @param boxes for a call, the variable that it tests and the boxes of which that variable's bounds must meet one
     */
    public static Map<String, SearchWindow> of(ConnectorExpression condition, Function<Call, Optional<Map.Entry<String, List<GeoBounds>>>> boxes)
    {
        if (!(condition instanceof Call call)) {
            return ImmutableMap.of();
        }
        Stream<Map<String, SearchWindow>> operands = call.getArguments().stream().map(operand -> of(operand, boxes));
        if (call.getFunctionName().equals(AND_FUNCTION_NAME)) {
            return operands.flatMap(windows -> windows.entrySet().stream())
                    .collect(toImmutableMap(Map.Entry::getKey, Map.Entry::getValue, SearchWindow::and));
        }
        if (call.getFunctionName().equals(OR_FUNCTION_NAME)) {
            return operands.reduce((left, right) -> Maps.toMap(Sets.intersection(left.keySet(), right.keySet()), name -> left.get(name).or(right.get(name))))
                    .orElse(ImmutableMap.of());
        }
        // Anything else, NOT included, may be true anywhere
        return boxes.apply(call)
                .flatMap(test -> test.getValue().stream()
                        .map(box -> new SearchWindow(box.minX(), box.minY(), box.maxX(), box.maxY()))
                        .reduce(SearchWindow::or)
                        .map(window -> ImmutableMap.of(test.getKey(), window)))
                .orElse(ImmutableMap.of());
    }

    public SearchWindow and(SearchWindow other)
    {
        return new SearchWindow(max(west, other.west), max(south, other.south), min(east, other.east), min(north, other.north));
    }

    private SearchWindow or(SearchWindow other)
    {
        return new SearchWindow(min(west, other.west), min(south, other.south), max(east, other.east), max(north, other.north));
    }

    public boolean admits(Envelope bounds)
    {
        return bounds.getMaxX() >= west && bounds.getMaxY() >= south && bounds.getMinX() <= east && bounds.getMinY() <= north;
    }

    /**
     * The window as ranges of the four columns that hold the bounds.
     */
    public <C> TupleDomain<C> toTupleDomain(C minX, C minY, C maxX, C maxY)
    {
        return TupleDomain.withColumnDomains(ImmutableMap.of(minX, atMost(east), minY, atMost(north), maxX, atLeast(west), maxY, atLeast(south)));
    }

    // Both ranges are a step too wide, since Iceberg orders -0.0 before 0.0
    private static Domain atMost(double limit)
    {
        return Double.isFinite(limit) ? Domain.create(ValueSet.ofRanges(Range.lessThanOrEqual(DOUBLE, Math.nextUp(limit))), false) : Domain.notNull(DOUBLE);
    }

    private static Domain atLeast(double limit)
    {
        return Double.isFinite(limit) ? Domain.create(ValueSet.ofRanges(Range.greaterThanOrEqual(DOUBLE, Math.nextDown(limit))), false) : Domain.notNull(DOUBLE);
    }

    @Override
    public String toString()
    {
        return "[%s %s, %s %s]".formatted(west, south, east, north);
    }
}
