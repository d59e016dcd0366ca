package io.trinoraster.connector.scan;

import io.trino.plugin.iceberg.IcebergColumnHandle;
import io.trino.spi.block.Block;
import io.trino.spi.connector.ColumnHandle;
import io.trino.spi.connector.SourcePage;
import io.trino.spi.predicate.Domain;
import io.trino.spi.predicate.Range;
import io.trino.spi.predicate.TupleDomain;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

import static io.trino.spi.type.DoubleType.DOUBLE;

/**
 * Drops the rows whose bounds lie outside the ranges by which files were skipped, before anything else of them is read.
 */
final class BoundsFilter
{
    private final List<Limit> limits = new ArrayList<>();

    private record Limit(int channel, double low, double high) {}

    /**
     * @param columns those of the pages, among which the bounds are fields of a struct
     */
    BoundsFilter(TupleDomain<IcebergColumnHandle> predicate, List<ColumnHandle> columns)
    {
        predicate.getDomains().ifPresent(domains -> domains.forEach((column, domain) -> {
            if (!column.isBaseColumn() && column.getType().equals(DOUBLE) && columns.contains(column) && !domain.getValues().isNone()) {
                limits.add(limit(columns.indexOf(column), domain));
            }
        }));
    }

    private static Limit limit(int channel, Domain domain)
    {
        Range span = domain.getValues().getRanges().getSpan();
        return new Limit(channel, (double) span.getLowValue().orElse(Double.NEGATIVE_INFINITY), (double) span.getHighValue().orElse(Double.POSITIVE_INFINITY));
    }

    /**
     * Returns whether any row is left. What it cannot rule out, such as NULL, is left for the engine's own filter.
     */
    boolean narrow(SourcePage page)
    {
        int count = page.getPositionCount();
        if (limits.isEmpty()) {
            return true;
        }
        int[] kept = new int[count];
        Arrays.setAll(kept, position -> position);
        for (Limit limit : limits) {
            Block values = page.getBlock(limit.channel());
            int left = 0;
            for (int index = 0; index < count; index++) {
                int position = kept[index];
                if (values.isNull(position) || !(DOUBLE.getDouble(values, position) < limit.low() || DOUBLE.getDouble(values, position) > limit.high())) {
                    kept[left++] = position;
                }
            }
            count = left;
            if (count == 0) {
                return false;
            }
        }
        if (count < kept.length) {
            page.selectPositions(kept, 0, count);
        }
        return true;
    }
}
