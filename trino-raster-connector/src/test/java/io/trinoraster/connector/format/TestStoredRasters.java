package io.trinoraster.connector.format;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import io.trino.spi.Page;
import io.trino.spi.type.RowType;
import io.trinoraster.core.crs.Footprints;
import io.trinoraster.core.memory.Limits;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.BandInfo;
import io.trinoraster.core.model.ConstantPixels;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.GeoBounds;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.PixelSource;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.model.Window;
import io.trinoraster.core.outdb.FileReference;
import io.trinoraster.core.outdb.FileReference.CatalogValues;
import io.trinoraster.core.outdb.OutDbPixels;
import org.junit.jupiter.api.Test;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.IntegerType.INTEGER;
import static io.trino.spi.type.TypeUtils.writeNativeValue;
import static io.trino.spi.type.VarcharType.VARCHAR;
import static io.trinoraster.functions.RasterType.RASTER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

final class TestStoredRasters
{
    private static final Grid GRID = new Grid(3, 2, 500_000, 4_000_000, 10, -10, 0.5, 0.25);

    @Test
    void testEverythingSurvives()
    {
        BandInfo info = new BandInfo(OptionalDouble.of(Double.NaN), 0.5, -3, Optional.of("red"), Optional.of("m"), ImmutableList.of(0xFF102030, 0));
        FileReference reference = new FileReference("s3://bucket/a.tif", 2, new Window(7, 9, 3, 2), 4, true, new Grid(100, 200, 1, 2, 3, 4, 5, 6), Crs.ofText("LOCAL_CS[\"site\"]"), true, Optional.of(new FileReference.CubeStep("tas", 5_000_000_000L)), new CatalogValues(OptionalDouble.of(0), OptionalDouble.of(0.5), OptionalDouble.empty()));
        List<Band> bands = new ArrayList<>();
        for (int band = 1; band <= 20; band++) {
            PixelSource source = band == 2 || band == 18 ? new OutDbPixels(reference, PixelType.FLOAT32) : new ConstantPixels(PixelType.FLOAT32, band);
            bands.add(new Band(band == 3 ? info : BandInfo.PLAIN, source));
        }
        GeoBounds bounds = new GeoBounds(1, 2, 3, 4);
        Raster raster = new Raster(GRID, Crs.ofText("LOCAL_CS[\"site\"]"), PixelType.FLOAT32, bands, ImmutableMap.of("time", "noon"), bounds);

        Raster read = roundTrip(raster, StoredFormat.STRUCT);

        assertThat(read).extracting(Raster::grid, Raster::crs, Raster::pixelType, Raster::tags, Footprints::bounds)
                .containsExactly(GRID, raster.crs(), PixelType.FLOAT32, raster.tags(), bounds);
        assertThat(Lists.transform(read.bands(), Band::info)).isEqualTo(Lists.transform(bands, Band::info));
        for (int band = 1; band <= 20; band++) {
            if (band == 2 || band == 18) {
                assertThat(read.band(band).source()).isEqualTo(new OutDbPixels(reference, PixelType.FLOAT32));
            }
            else {
                assertThat(Limits.readWhole(read, read.band(band)).value(5)).isEqualTo(band);
            }
        }
    }

    @Test
    void testOlderReadersAreKeptFromWhatTheyWouldMisread()
    {
        CatalogValues scaled = new CatalogValues(OptionalDouble.of(0), OptionalDouble.of(0.5), OptionalDouble.empty());
        assertThat(storedVersion(false, Optional.empty(), CatalogValues.NONE)).isEqualTo(1);
        assertThat(storedVersion(true, Optional.empty(), CatalogValues.NONE)).isEqualTo(2);
        assertThat(storedVersion(false, Optional.of(new FileReference.CubeStep("tas", 0)), CatalogValues.NONE)).isEqualTo(2);
        assertThat(storedVersion(false, Optional.empty(), scaled)).isEqualTo(2);
    }

    private static int storedVersion(boolean sidecars, Optional<FileReference.CubeStep> step, CatalogValues values)
    {
        FileReference reference = new FileReference("s3://bucket/a.tif", 0, GRID.window(), 1, true, GRID, Crs.NONE, sidecars, step, values);
        Raster raster = new Raster(GRID, Crs.NONE, PixelType.UINT8, ImmutableList.of(new Band(BandInfo.PLAIN, new OutDbPixels(reference, PixelType.UINT8))), ImmutableMap.of());
        Page stored = RasterBlocks.pageEncoder(ImmutableList.of(StoredFormat.STRUCT)).apply(new Page(writeNativeValue(RASTER, raster)));
        return new StoredRasterReader(StoredFormat.STRUCT).fields(stored.getBlock(0), 0).getInt(StoredField.RASTER_FORMAT_VERSION);
    }

    @Test
    void testFieldsAreFoundByName()
    {
        RowType shuffled = RowType.from(ImmutableList.<RowType.Field>builder()
                .add(RowType.field("added", VARCHAR))
                .addAll(StoredFormat.STRUCT.getFields().reversed())
                .build());
        Raster raster = new Raster(GRID, Crs.NONE, PixelType.UINT8, ImmutableList.of(new Band(BandInfo.PLAIN, new ConstantPixels(PixelType.UINT8, 9))), ImmutableMap.of());

        Raster read = roundTrip(raster, shuffled);

        assertThat(read.grid()).isEqualTo(GRID);
        assertThat(Limits.readWhole(read, read.band(1)).value(0)).isEqualTo(9);
    }

    @Test
    void testFieldOfAnotherTypeIsRefused()
    {
        RowType widened = RowType.rowType(RowType.field("raster_format_version", INTEGER), RowType.field("width", BIGINT));
        assertThatThrownBy(() -> RasterBlocks.decoder(widened)).hasMessage("Field width of a stored raster must have type integer");
    }

    private static Raster roundTrip(Raster raster, RowType struct)
    {
        Page stored = RasterBlocks.pageEncoder(ImmutableList.of(struct)).apply(new Page(writeNativeValue(RASTER, raster)));
        return RASTER.getObject(RasterBlocks.decoder(struct).apply(stored.getBlock(0)), 0);
    }
}
