package io.trinoraster.connector.scan;

import com.google.common.collect.ImmutableList;
import io.airlift.slice.Slices;
import io.trino.spi.Page;
import io.trino.spi.block.RunLengthEncodedBlock;
import io.trino.spi.connector.ConnectorPageSource;
import io.trino.spi.connector.FixedPageSource;
import org.junit.jupiter.api.Test;

import java.util.ArrayList;
import java.util.List;

import static io.trino.spi.type.VarbinaryType.VARBINARY;
import static org.assertj.core.api.Assertions.assertThat;

final class TestGatheringPageSource
{
    @Test
    void testSmallPagesAreGathered()
    {
        assertThat(rowsOfPages(repeated(10, 1), repeated(10, 2), repeated(10, 4))).containsExactly(7);
    }

    @Test
    void testRepeatsOfALargeValueAreNotWrittenOut()
    {
        Page large = repeated(500_000, 8192);
        assertThat(rowsOfPages(repeated(10, 1), repeated(10, 2), large)).containsExactly(3, 8192);
        assertThat(rowsOfPages(repeated(10, 1), large, large, repeated(10, 2), repeated(10, 4))).containsExactly(1, 8192, 8192, 6);
    }

    private static Page repeated(int bytes, int rows)
    {
        return new Page(RunLengthEncodedBlock.create(VARBINARY, Slices.allocate(bytes), rows));
    }

    private static List<Integer> rowsOfPages(Page... pages)
    {
        ConnectorPageSource source = new GatheringPageSource(new FixedPageSource(ImmutableList.copyOf(pages)), ImmutableList.of(VARBINARY));
        List<Integer> rows = new ArrayList<>();
        while (!source.isFinished()) {
            rows.add(source.getNextSourcePage().getPositionCount());
        }
        return rows;
    }
}
