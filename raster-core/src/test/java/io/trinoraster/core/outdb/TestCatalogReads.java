package io.trinoraster.core.outdb;

import com.google.common.collect.ImmutableList;
import io.trinoraster.core.io.RasterFile;
import io.trinoraster.core.io.Scaling;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.BandInfo;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.Packing;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Window;
import io.trinoraster.core.outdb.CatalogEntry.BandEntry;
import io.trinoraster.core.outdb.FileReference.CatalogValues;
import org.junit.jupiter.api.Test;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

import static io.trinoraster.core.model.PixelType.UINT16;
import static io.trinoraster.core.model.PixelType.UINT8;
import static java.lang.Double.NaN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

final class TestCatalogReads
{
    private static final Grid GRID = new Grid(3, 1, 500_000, 100, 10, -10, 0, 0);
    private static final Crs CRS = Crs.ofSrid(32633);
    private static final OptionalDouble NONE = OptionalDouble.empty();
    private static final RasterFile PLAIN = file(NONE, 1, 0);

    private record ThreePixels(String name, Grid place, Crs crs, PixelType storedType, int blockWidth, List<BandInfo> storedBands)
            implements RasterFile
    {
        @Override
        public Grid grid(int overview)
        {
            return place;
        }

        @Override
        public List<Pixels> readStored(int overview, List<Integer> bands, Window window)
        {
            return ImmutableList.of(Pixels.wrap(UINT16, 3, 1, new short[] {0, 10, 20}, null));
        }
    }

    private static RasterFile file(OptionalDouble noData, double scale, double offset)
    {
        return new ThreePixels("a.tif", GRID, CRS, UINT16, 3, ImmutableList.of(new BandInfo(noData, scale, offset, Optional.empty(), Optional.empty(), ImmutableList.of())));
    }

    private static RasterFile placed(Grid grid, Crs crs)
    {
        return new ThreePixels("a.tif", grid, crs, UINT16, 3, PLAIN.storedBands());
    }

    private static Band band(PixelType type, CatalogValues values, Scaling scaling)
    {
        return new CatalogEntry("a.tif", Optional.of(GRID), Optional.of(CRS), Optional.of(type), ImmutableList.of(new BandEntry(values, Optional.empty(), Optional.empty()))).refer(scaling).band(1);
    }

    private static double[] read(Band band, RasterFile file)
    {
        OutDbPixels source = (OutDbPixels) band.source();
        assertThat(source.reference().isFromCatalog()).isTrue();
        double[] values = new double[3];
        CatalogReads.read(file, source.reference(), source.type()).withNoData(band.noData()).readValues(0, 3, values, 0);
        return values;
    }

    @Test
    void testEachValueAppliesOnceFromTheCatalogOrElseTheFile()
    {
        RasterFile scaled = file(OptionalDouble.of(20), 3, 100);
        CatalogValues all = new CatalogValues(OptionalDouble.of(0), OptionalDouble.of(2), OptionalDouble.of(-1));
        assertThat(read(band(UINT16, all, Scaling.APPLY), PLAIN)).containsExactly(NaN, 19, 39);
        assertThat(read(band(UINT16, all, Scaling.APPLY), scaled)).containsExactly(NaN, 19, 39);
        assertThat(read(band(UINT16, all, Scaling.KEEP), scaled)).containsExactly(NaN, 10, 20);
        assertThat(band(UINT16, all, Scaling.APPLY).info().packing()).contains(new Packing(UINT16, 2, -1));
        assertThat(read(band(UINT16, new CatalogValues(NONE, OptionalDouble.of(2), NONE), Scaling.APPLY), scaled)).containsExactly(100, 120, NaN);
        assertThat(read(band(UINT16, CatalogValues.NONE, Scaling.APPLY), file(OptionalDouble.of(10), 1, 0))).containsExactly(0, NaN, 20);
    }

    @Test
    void testCatalogPlacesAFileWithoutGeoreference()
    {
        assertThat(read(band(UINT16, CatalogValues.NONE, Scaling.APPLY), placed(Grid.unreferenced(3, 1), Crs.NONE))).containsExactly(0, 10, 20);
    }

    @Test
    void testFileThatContradictsItsCatalogIsRefused()
    {
        Band band = band(UINT16, CatalogValues.NONE, Scaling.APPLY);
        assertThatThrownBy(() -> read(band, file(NONE, 3, 0))).hasMessageContainingAll("a.tif", "scale 3.0", "open_files => true");
        assertThatThrownBy(() -> read(band, placed(new Grid(3, 1, 500_005, 100, 10, -10, 0, 0), CRS))).hasMessageContaining("its grid is");
        assertThatThrownBy(() -> read(band, placed(Grid.unreferenced(4, 1), Crs.NONE))).hasMessageContaining("its grid is");
        assertThatThrownBy(() -> read(band, placed(GRID, Crs.ofSrid(32634)))).hasMessageContaining("its CRS is EPSG:32634");
        assertThatThrownBy(() -> read(band(UINT8, CatalogValues.NONE, Scaling.APPLY), PLAIN)).hasMessageContaining("its pixels are uint16");
    }
}
