package io.trinoraster.connector.readers.cubes;

import com.google.common.collect.ImmutableMap;
import io.trino.spi.connector.ColumnHandle;
import io.trino.spi.connector.Constraint;
import io.trino.spi.predicate.Domain;
import io.trino.spi.predicate.TupleDomain;
import io.trinoraster.connector.readers.GridArguments;
import io.trinoraster.connector.readers.ScanColumn;
import io.trinoraster.core.cubes.cf.CubeTime;
import io.trinoraster.core.grids.KeyRanges;
import io.trinoraster.core.model.GeoBounds;
import io.trinoraster.pushdown.SearchWindow;
import io.trinoraster.pushdown.SpatialCondition;
import org.locationtech.jts.geom.Envelope;

import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

import static io.airlift.slice.Slices.utf8Slice;
import static java.util.Locale.ENGLISH;
import static java.util.stream.Collectors.joining;

/**
 * What a query's filter says of the rows that it can keep.
 *
 * @param domains by the name of the column
 */
public record CubeFilter(TupleDomain<String> domains, Optional<SearchWindow> window)
{
    static final CubeFilter ALL = new CubeFilter(TupleDomain.all(), Optional.empty());

    CubeFilter and(Constraint constraint)
    {
        Map<String, SearchWindow> windows = SearchWindow.of(constraint.getExpression(), call -> SpatialCondition.ofRaster(call)
                .filter(condition -> CubeColumn.of((ScanColumn) constraint.getAssignments().get(condition.variable())) == CubeColumn.RAST)
                .flatMap(condition -> condition.rasterBoxes().map(boxes -> Map.entry(condition.variable(), boxes))));
        return new CubeFilter(and(constraint.getSummary()).domains(), Stream.concat(window.stream(), windows.values().stream()).reduce(SearchWindow::and));
    }

    CubeFilter and(TupleDomain<ColumnHandle> columns)
    {
        return new CubeFilter(domains.intersect(columns.filter((_, domain) -> isPlain(domain)).transformKeys(column -> ((ScanColumn) column).name())), window);
    }

    private static boolean isPlain(Domain domain)
    {
        return !domain.getType().equals(CubeColumn.RAST.type()) && !domain.getType().equals(CubeColumn.COORDINATES.type());
    }

    boolean admits(CubeColumn column, String text)
    {
        return admits(column, () -> utf8Slice(text));
    }

    boolean admitsTime(Supplier<Optional<CubeTime>> time)
    {
        return admits(CubeColumn.TIME, () -> time.get().map(CubeTime::epochMicros).orElse(null))
                && admits(CubeColumn.TIME_LABEL, () -> time.get().map(present -> utf8Slice(present.label())).orElse(null));
    }

    boolean admitsKey(long x, long y)
    {
        return admits(CubeColumn.X, () -> x) && admits(CubeColumn.Y, () -> y);
    }

    boolean admitsPlace(Supplier<GeoBounds> place)
    {
        return window.map(present -> {
            GeoBounds bounds = place.get();
            return present.admits(new Envelope(bounds.minX(), bounds.maxX(), bounds.minY(), bounds.maxY()));
        }).orElse(true);
    }

    KeyRanges keys()
    {
        return GridArguments.keys(domains.transformKeys(name -> CubeColumn.ALL.get(CubeColumn.valueOf(name.toUpperCase(ENGLISH)).ordinal())));
    }

    private boolean admits(CubeColumn column, Supplier<Object> value)
    {
        if (domains.isNone()) {
            return false;
        }
        Domain domain = domains.getDomains().orElseThrow().get(column.columnName());
        return domain == null || domain.includesNullableValue(value.get());
    }

    @Override
    public String toString()
    {
        Stream<String> columns = domains.getDomains().orElse(ImmutableMap.of()).entrySet().stream().map(entry -> ", %s in %s".formatted(entry.getKey(), entry.getValue()));
        return Stream.concat(columns, window.stream().map(present -> ", rast near " + present)).collect(joining());
    }
}
