package io.trinoraster.connector.scan;

import com.google.common.collect.ImmutableMap;
import io.trino.spi.block.Block;
import io.trino.spi.connector.ColumnHandle;
import io.trino.spi.connector.SourcePage;
import io.trino.spi.expression.Variable;
import io.trino.spi.type.Type;
import io.trinoraster.connector.format.StoredField;
import io.trinoraster.connector.format.StoredRasterReader;
import io.trinoraster.connector.format.StructValues;
import io.trinoraster.connector.planning.DeclaredFunctions;
import io.trinoraster.connector.planning.RasterColumnHandle;
import io.trinoraster.connector.planning.RasterTableHandle;
import io.trinoraster.connector.planning.RasterTableHandle.Condition;
import io.trinoraster.core.model.GeoBounds;
import io.trinoraster.pushdown.ConditionCompiler;
import io.trinoraster.pushdown.RasterNeeds;
import io.trinoraster.pushdown.RowCursor;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;

import static com.google.common.collect.ImmutableMap.toImmutableMap;
import static io.trino.plugin.base.expression.ConnectorExpressions.extractVariables;
import static io.trino.spi.type.TypeUtils.readNativeValue;
import static java.util.Objects.requireNonNull;

/**
 * Applies to one split's pages the filter that the scan took upon itself. A column is loaded only when a row gets as far as its test.
 */
final class ScanFilter
{
    private final ScanColumns columns;
    private final List<BooleanSupplier> tests = new ArrayList<>();
    private SourcePage page;
    private int position;

    ScanFilter(RasterTableHandle table, ScanColumns columns)
    {
        this.columns = requireNonNull(columns, "columns is null");
        if (table.domains().isNone()) {
            tests.add(() -> false);
        }
        table.domains().getDomains().orElse(ImmutableMap.of()).forEach((column, domain) -> {
            // A raster's domain tells only null from not null
            Supplier<Object> value = value(RasterColumnHandle.narrow(column, RasterNeeds.FOOTPRINT), domain.getType());
            tests.add(() -> domain.includesNullableValue(value.get()));
        });
        for (Condition condition : table.conditions()) {
            Supplier<Object> value = new ConditionCompiler(DeclaredFunctions.INSTANCE, cursor(condition)).compile(condition.expression()).orElseThrow();
            tests.add(() -> Boolean.TRUE.equals(value.get()));
        }
    }

    /**
     * Drops the rows that fail, and tells whether any is left.
     */
    boolean apply(SourcePage storedPage)
    {
        if (tests.isEmpty()) {
            return true;
        }
        page = storedPage;
        int[] kept = new int[page.getPositionCount()];
        int count = 0;
        for (position = 0; position < kept.length; position++) {
            if (passes()) {
                kept[count] = position;
                count++;
            }
        }
        if (count > 0 && count < kept.length) {
            page.selectPositions(kept, 0, count);
        }
        return count > 0;
    }

    private boolean passes()
    {
        for (BooleanSupplier test : tests) {
            if (!test.getAsBoolean()) {
                return false;
            }
        }
        return true;
    }

    private RowCursor cursor(Condition condition)
    {
        Map<String, Type> types = extractVariables(condition.expression()).stream()
                .collect(toImmutableMap(Variable::getName, Variable::getType, (first, _) -> first));
        return new RowCursor()
        {
            @Override
            public Supplier<Object> value(String variable)
            {
                return ScanFilter.this.value(condition.columns().get(variable), types.get(variable));
            }

            @Override
            public Supplier<GeoBounds> bounds(String variable)
            {
                return rasterValue(columns.addRaster((RasterColumnHandle) condition.columns().get(variable)), StoredRasterReader::bounds);
            }
        };
    }

    private Supplier<Object> value(ColumnHandle column, Type type)
    {
        if (RasterColumnHandle.isRaster(column)) {
            RasterChannels raster = columns.addRaster((RasterColumnHandle) column);
            return rasterValue(raster, raster.reader()::read);
        }
        Supplier<Block> block = new PerPage<>(columns.add(column));
        return () -> readNativeValue(type, block.get(), position);
    }

    private <T> Supplier<T> rasterValue(RasterChannels raster, Function<StructValues<StoredField>, T> reader)
    {
        Supplier<Block[]> fields = new PerPage<>(raster::readFields);
        return () -> {
            StructValues<StoredField> stored = new StructValues<>(fields.get(), position);
            return StoredRasterReader.isNull(stored) ? null : reader.apply(stored);
        };
    }

    private final class PerPage<T>
            implements Supplier<T>
    {
        private final Function<SourcePage, T> loader;
        private SourcePage loadedPage;
        private T loaded;

        private PerPage(Function<SourcePage, T> loader)
        {
            this.loader = loader;
        }

        @Override
        public T get()
        {
            if (loadedPage != page) {
                loaded = loader.apply(page);
                loadedPage = page;
            }
            return loaded;
        }
    }
}
