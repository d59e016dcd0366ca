package io.trinoraster.connector.format;

import io.airlift.slice.Slice;
import io.airlift.slice.Slices;
import io.trino.spi.block.ArrayBlockBuilder;
import io.trino.spi.block.BlockBuilder;
import io.trino.spi.block.MapBlockBuilder;
import io.trino.spi.type.RowType;
import io.trinoraster.connector.format.StructLayout.Nested;
import io.trinoraster.core.codec.BandCodec;
import io.trinoraster.core.codec.EncodedPixels;
import io.trinoraster.core.codec.PlainPixels;
import io.trinoraster.core.crs.Footprints;
import io.trinoraster.core.memory.MemoryBudget;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.BandInfo;
import io.trinoraster.core.model.GeoBounds;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.outdb.FileReference;
import io.trinoraster.core.outdb.OutDbPixels;
import io.trinoraster.core.warp.WarpedPixels;
import io.trinoraster.functions.CoreCalls;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;

import static io.airlift.slice.Slices.utf8Slice;
import static io.trino.spi.type.IntegerType.INTEGER;
import static io.trino.spi.type.TypeUtils.writeNativeValue;
import static io.trino.spi.type.VarbinaryType.VARBINARY;
import static io.trino.spi.type.VarcharType.VARCHAR;

/**
 * Makes stored structs of rasters. Bands that came from a table are not encoded again.
 */
final class StoredRasterWriter
{
    private final StructLayout<StoredField> layout;
    private final StructLayout<BandField> bandLayout;
    private final StructLayout<FileField> fileLayout;

    StoredRasterWriter(RowType struct)
    {
        layout = new StructLayout<>(struct, StoredField.values());
        bandLayout = layout.elementsOf(StoredField.BANDS, BandField.values());
        fileLayout = layout.elementsOf(StoredField.FILES, FileField.values());
    }

    void write(Raster raster, BlockBuilder builder)
    {
        Map<StoredField, Object> values = header(raster);
        List<Band> bands = raster.bands();
        if (bands.stream().anyMatch(band -> !band.info().equals(BandInfo.PLAIN))) {
            values.put(StoredField.BANDS, list(bands, (band, element) -> bandLayout.write(element, infoValues(band.info()))));
        }
        if (bands.stream().anyMatch(band -> reference(raster, band).isPresent())) {
            values.put(StoredField.FILES, list(bands, (band, element) -> writeReference(raster, band, element)));
        }
        if (!raster.tags().isEmpty()) {
            values.put(StoredField.TAGS, tags(raster.tags()));
        }
        for (int band = 1; band <= Math.min(bands.size(), StoredField.BANDS_WITH_OWN_FIELD); band++) {
            StoredField field = StoredField.pixelsOf(band);
            pixels(raster, raster.band(band), values).ifPresent(bytes -> values.put(field, bytes));
        }
        if (bands.size() > StoredField.BANDS_WITH_OWN_FIELD) {
            List<Optional<Slice>> rest = bands.stream().skip(StoredField.BANDS_WITH_OWN_FIELD).map(band -> pixels(raster, band, values)).toList();
            values.put(StoredField.MORE_PIXELS, list(rest, (bytes, element) -> writeNativeValue(VARBINARY, element, bytes.orElse(null))));
        }
        layout.write(builder, values);
    }

    /**
     * Writes only the fields that a table can be partitioned or ordered by.
     */
    void writeHeader(Raster raster, BlockBuilder builder)
    {
        layout.write(builder, header(raster));
    }

    private static Map<StoredField, Object> header(Raster raster)
    {
        GeoBounds bounds = Footprints.bounds(raster);
        Grid grid = raster.grid();
        Map<StoredField, Object> values = new EnumMap<>(StoredField.class);
        values.put(StoredField.RASTER_FORMAT_VERSION, (long) (raster.bands().stream().anyMatch(StoredRasterWriter::needsNewFields) ? StoredFormat.VERSION : StoredFormat.FIRST_VERSION));
        values.put(StoredField.MIN_LON, bounds.minX());
        values.put(StoredField.MIN_LAT, bounds.minY());
        values.put(StoredField.MAX_LON, bounds.maxX());
        values.put(StoredField.MAX_LAT, bounds.maxY());
        values.put(StoredField.HILBERT_KEY, bounds.hilbertKey());
        values.put(StoredField.WIDTH, (long) grid.width());
        values.put(StoredField.HEIGHT, (long) grid.height());
        values.put(StoredField.BAND_COUNT, (long) raster.bands().size());
        values.put(StoredField.PIXEL_TYPE, utf8Slice(raster.pixelType().plainName()));
        values.put(StoredField.UPPER_LEFT_X, grid.upperLeftX());
        values.put(StoredField.UPPER_LEFT_Y, grid.upperLeftY());
        values.put(StoredField.SCALE_X, grid.scaleX());
        values.put(StoredField.SCALE_Y, grid.scaleY());
        values.put(StoredField.SKEW_X, grid.skewX());
        values.put(StoredField.SKEW_Y, grid.skewY());
        values.put(StoredField.SRID, (long) raster.crs().srid());
        raster.crs().text().ifPresent(text -> values.put(StoredField.CRS_TEXT, utf8Slice(text)));
        return values;
    }

    // A value has the lowest version that can hold it, so that older releases read all that they can read rightly
    private static boolean needsNewFields(Band band)
    {
        return band.info().packing().isPresent() || (band.source() instanceof OutDbPixels outDb && needsNewFields(outDb.reference())) || band.source() instanceof WarpedPixels;
    }

    private static boolean needsNewFields(FileReference reference)
    {
        return reference.sidecars() || reference.cubeStep().isPresent() || reference.isFromCatalog();
    }

    private static Optional<Slice> pixels(Raster raster, Band band, Map<StoredField, Object> values)
    {
        if (reference(raster, band).isPresent()) {
            return Optional.empty();
        }
        return Optional.of(CoreCalls.call(() -> {
            if (band.source() instanceof PlainPixels plain) {
                // The encoder's growing buffer, and its result
                MemoryBudget.reserveCopies(3L * plain.length());
            }
            EncodedPixels encoded = BandCodec.encode(raster, band);
            if (encoded.isScaled()) {
                values.put(StoredField.RASTER_FORMAT_VERSION, (long) StoredFormat.VERSION);
            }
            return Slices.wrappedHeapBuffer(encoded.bytes());
        }));
    }

    private static Map<BandField, Object> infoValues(BandInfo info)
    {
        Map<BandField, Object> values = new EnumMap<>(BandField.class);
        info.noData().ifPresent(noData -> values.put(BandField.NODATA, noData));
        values.put(BandField.SCALE, info.scale());
        values.put(BandField.OFFSET, info.offset());
        info.name().ifPresent(name -> values.put(BandField.NAME, utf8Slice(name)));
        info.unit().ifPresent(unit -> values.put(BandField.UNIT, utf8Slice(unit)));
        if (!info.colorTable().isEmpty()) {
            values.put(BandField.COLOR_TABLE, list(info.colorTable(), (color, element) -> INTEGER.writeInt(element, color)));
        }
        info.packing().ifPresent(packing -> {
            values.put(BandField.PACKED_TYPE, utf8Slice(packing.type().plainName()));
            values.put(BandField.PACKED_SCALE, packing.scale());
            values.put(BandField.PACKED_OFFSET, packing.offset());
        });
        return values;
    }

    /**
     * Of warps, the format can say only that a file's whole image goes onto the raster's own grid. Any other is stored as pixels.
     */
    private static Optional<FileReference> reference(Raster raster, Band band)
    {
        if (band.source() instanceof WarpedPixels warped && warped.source() instanceof OutDbPixels outDb) {
            return Optional.of(outDb.reference()).filter(file -> file.window().equals(file.fileGrid().window()) && warped.goesFrom(file.fileGrid(), file.fileCrs()) && warped.goesOnto(raster.grid(), raster.crs()));
        }
        return band.source() instanceof OutDbPixels outDb ? Optional.of(outDb.reference()) : Optional.empty();
    }

    private void writeReference(Raster raster, Band band, BlockBuilder builder)
    {
        Optional<FileReference> reference = reference(raster, band);
        if (reference.isEmpty()) {
            builder.appendNull();
            return;
        }
        FileReference file = reference.get();
        Grid grid = file.fileGrid();
        Map<FileField, Object> values = new EnumMap<>(FileField.class);
        values.put(FileField.URI, utf8Slice(file.uri()));
        values.put(FileField.OVERVIEW, (long) file.overview());
        values.put(FileField.WINDOW_X, (long) file.window().x());
        values.put(FileField.WINDOW_Y, (long) file.window().y());
        values.put(FileField.BAND, (long) file.band());
        values.put(FileField.RESCALED, file.rescaled());
        values.put(FileField.FILE_WIDTH, (long) grid.width());
        values.put(FileField.FILE_HEIGHT, (long) grid.height());
        values.put(FileField.FILE_UPPER_LEFT_X, grid.upperLeftX());
        values.put(FileField.FILE_UPPER_LEFT_Y, grid.upperLeftY());
        values.put(FileField.FILE_SCALE_X, grid.scaleX());
        values.put(FileField.FILE_SCALE_Y, grid.scaleY());
        values.put(FileField.FILE_SKEW_X, grid.skewX());
        values.put(FileField.FILE_SKEW_Y, grid.skewY());
        values.put(FileField.FILE_SRID, (long) file.fileCrs().srid());
        file.fileCrs().text().ifPresent(text -> values.put(FileField.FILE_CRS_TEXT, utf8Slice(text)));
        if (file.sidecars()) {
            values.put(FileField.SIDECARS, true);
        }
        file.cubeStep().ifPresent(step -> {
            values.put(FileField.VARIABLE, utf8Slice(step.variable()));
            values.put(FileField.STEP, step.step());
        });
        file.catalogValues().noData().ifPresent(value -> values.put(FileField.CATALOG_NODATA, value));
        file.catalogValues().scale().ifPresent(value -> values.put(FileField.CATALOG_SCALE, value));
        file.catalogValues().offset().ifPresent(value -> values.put(FileField.CATALOG_OFFSET, value));
        if (band.source() instanceof WarpedPixels warped) {
            values.put(FileField.RESAMPLING, utf8Slice(warped.target().resampling().sqlName()));
            warped.noData().ifPresent(value -> values.put(FileField.SOURCE_NODATA, value));
            warped.target().westEdge().ifPresent(value -> values.put(FileField.WEST_EDGE, value));
        }
        fileLayout.write(builder, values);
    }

    private static Nested tags(Map<String, String> tags)
    {
        return builder -> ((MapBlockBuilder) builder).buildEntry((keys, values) -> tags.forEach((key, value) -> {
            VARCHAR.writeString(keys, key);
            VARCHAR.writeString(values, value);
        }));
    }

    private static <T> Nested list(List<T> items, BiConsumer<T, BlockBuilder> writer)
    {
        return builder -> ((ArrayBlockBuilder) builder).buildEntry(elements -> items.forEach(item -> writer.accept(item, elements)));
    }
}
