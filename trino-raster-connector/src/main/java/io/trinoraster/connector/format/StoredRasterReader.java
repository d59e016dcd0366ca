package io.trinoraster.connector.format;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import io.airlift.slice.Slice;
import io.trino.spi.TrinoException;
import io.trino.spi.block.Block;
import io.trino.spi.block.SqlMap;
import io.trino.spi.type.RowType;
import io.trinoraster.core.codec.DeferredPixels;
import io.trinoraster.core.codec.EncodedPixels;
import io.trinoraster.core.codec.StoredRow;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.BandInfo;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.GeoBounds;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.Packing;
import io.trinoraster.core.model.PixelSource;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.model.RasterException;
import io.trinoraster.core.model.Window;
import io.trinoraster.core.outdb.FileReference;
import io.trinoraster.core.outdb.FileReference.CatalogValues;
import io.trinoraster.core.outdb.FileReference.CubeStep;
import io.trinoraster.core.outdb.OutDbPixels;
import io.trinoraster.core.warp.Resampling;
import io.trinoraster.core.warp.WarpTarget;
import io.trinoraster.core.warp.WarpedPixels;
import io.trinoraster.functions.CoreCalls;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;

import static com.google.common.base.Suppliers.memoize;
import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.trino.spi.StandardErrorCode.NOT_SUPPORTED;
import static io.trino.spi.type.IntegerType.INTEGER;
import static io.trino.spi.type.VarbinaryType.VARBINARY;
import static io.trino.spi.type.VarcharType.VARCHAR;
import static io.trinoraster.core.model.RasterException.corrupt;

/**
 * Makes rasters of stored structs. Their pixels stay encoded.
 */
public final class StoredRasterReader
{
    private final StructLayout<StoredField> layout;
    private final StructLayout<BandField> bandLayout;
    private final StructLayout<FileField> fileLayout;

    public StoredRasterReader(RowType struct)
    {
        layout = new StructLayout<>(struct, StoredField.values());
        bandLayout = layout.elementsOf(StoredField.BANDS, BandField.values());
        fileLayout = layout.elementsOf(StoredField.FILES, FileField.values());
    }

    public static boolean isNull(StructValues<StoredField> stored)
    {
        return stored.isNull(StoredField.RASTER_FORMAT_VERSION);
    }

    static GeoBounds bounds(StructValues<StoredField> stored)
    {
        int version = stored.getInt(StoredField.RASTER_FORMAT_VERSION);
        if (version > StoredFormat.VERSION) {
            throw new TrinoException(NOT_SUPPORTED, "The table holds a raster of format version %s, and this build of trino-raster knows version %s. Upgrade the plugin".formatted(version, StoredFormat.VERSION));
        }
        return new GeoBounds(stored.getDouble(StoredField.MIN_LON), stored.getDouble(StoredField.MIN_LAT), stored.getDouble(StoredField.MAX_LON), stored.getDouble(StoredField.MAX_LAT));
    }

    StructValues<StoredField> fields(Block structs, int position)
    {
        return layout.read(structs, position);
    }

    /**
     * Reads a struct that has all of its fields.
     */
    public Raster read(StructValues<StoredField> stored)
    {
        return read(stored, (band, _, type, grid) -> {
            // A copy, since a view would keep the other rows of the page alive
            byte[] bytes = pixelBytes(stored, band).getBytes();
            return new EncodedPixels(type, grid.width(), grid.height(), bytes, 0, bytes.length);
        });
    }

    /**
     * Reads a struct without its pixel fields. The row is asked for only if a band has its pixels in the table.
     */
    public Raster readHeader(StructValues<StoredField> stored, Supplier<StoredRow> row)
    {
        Supplier<StoredRow> shared = memoize(row::get);
        return read(stored, (band, bandCount, type, grid) -> new DeferredPixels(shared.get(), band, bandCount, type, grid.width(), grid.height()));
    }

    private Raster read(StructValues<StoredField> stored, StoredPixels pixels)
    {
        try {
            return readRaster(stored, pixels);
        }
        catch (RasterException e) {
            // What would be a bad argument elsewhere is damage here, which try() must not hide
            throw CoreCalls.toTrinoException(e.kind() == RasterException.Kind.INVALID ? corrupt("%s", e.getMessage()) : e);
        }
    }

    private Raster readRaster(StructValues<StoredField> stored, StoredPixels pixels)
    {
        GeoBounds bounds = bounds(stored);
        Grid grid = new Grid(
                stored.getInt(StoredField.WIDTH),
                stored.getInt(StoredField.HEIGHT),
                stored.getDouble(StoredField.UPPER_LEFT_X),
                stored.getDouble(StoredField.UPPER_LEFT_Y),
                stored.getDouble(StoredField.SCALE_X),
                stored.getDouble(StoredField.SCALE_Y),
                stored.getDouble(StoredField.SKEW_X),
                stored.getDouble(StoredField.SKEW_Y));
        int srid = stored.getInt(StoredField.SRID);
        Crs crs = new Crs(srid, srid == 0 ? stored.findText(StoredField.CRS_TEXT) : Optional.empty());
        PixelType type = PixelType.parse(stored.getSlice(StoredField.PIXEL_TYPE).toStringUtf8());
        int bandCount = stored.getInt(StoredField.BAND_COUNT);
        Raster.checkBandCount(bandCount);

        Optional<Block> infos = stored.findList(StoredField.BANDS);
        Optional<Block> files = stored.findList(StoredField.FILES);
        ImmutableList.Builder<Band> bands = ImmutableList.builderWithExpectedSize(bandCount);
        for (int index = 0; index < bandCount; index++) {
            BandInfo info = hasElement(infos, index) ? readInfo(bandLayout.read(infos.orElseThrow(), index)) : BandInfo.PLAIN;
            PixelSource source = hasElement(files, index)
                    ? readOutDb(fileLayout.read(files.orElseThrow(), index), grid, crs, type)
                    : pixels.source(index + 1, bandCount, type, grid);
            bands.add(new Band(info, source));
        }
        return new Raster(grid, crs, type, bands.build(), stored.findMap(StoredField.TAGS).map(StoredRasterReader::readTags).orElse(ImmutableMap.of()), bounds);
    }

    private static Slice pixelBytes(StructValues<StoredField> stored, int band)
    {
        if (band <= StoredField.BANDS_WITH_OWN_FIELD) {
            return stored.getSlice(StoredField.pixelsOf(band));
        }
        Optional<Block> more = stored.findList(StoredField.MORE_PIXELS);
        int index = StoredField.indexInField(band);
        if (!hasElement(more, index)) {
            throw corrupt("band %s has neither pixels nor a file", band);
        }
        return VARBINARY.getSlice(more.orElseThrow(), index);
    }

    private static boolean hasElement(Optional<Block> list, int index)
    {
        return list.isPresent() && index < list.orElseThrow().getPositionCount() && !list.orElseThrow().isNull(index);
    }

    private static Map<String, String> readTags(SqlMap map)
    {
        ImmutableMap.Builder<String, String> tags = ImmutableMap.builderWithExpectedSize(map.getSize());
        for (int entry = map.getRawOffset(); entry < map.getRawOffset() + map.getSize(); entry++) {
            if (!map.getRawValueBlock().isNull(entry)) {
                tags.put(VARCHAR.getSlice(map.getRawKeyBlock(), entry).toStringUtf8(), VARCHAR.getSlice(map.getRawValueBlock(), entry).toStringUtf8());
            }
        }
        return tags.buildKeepingLast();
    }

    private static BandInfo readInfo(StructValues<BandField> band)
    {
        return new BandInfo(
                band.findDouble(BandField.NODATA),
                band.getDouble(BandField.SCALE),
                band.getDouble(BandField.OFFSET),
                band.findText(BandField.NAME),
                band.findText(BandField.UNIT),
                band.findList(BandField.COLOR_TABLE).map(StoredRasterReader::readColors).orElse(ImmutableList.of()),
                band.findText(BandField.PACKED_TYPE).map(type -> new Packing(PixelType.parse(type), band.getDouble(BandField.PACKED_SCALE), band.getDouble(BandField.PACKED_OFFSET))));
    }

    private static List<Integer> readColors(Block colors)
    {
        return IntStream.range(0, colors.getPositionCount()).mapToObj(index -> INTEGER.getInt(colors, index)).collect(toImmutableList());
    }

    private static PixelSource readOutDb(StructValues<FileField> file, Grid grid, Crs crs, PixelType type)
    {
        FileReference reference = readReference(file, grid);
        Optional<Resampling> resampling = file.findText(FileField.RESAMPLING).map(Resampling::parse);
        if (resampling.isEmpty()) {
            return new OutDbPixels(reference, type);
        }
        return new WarpedPixels(
                new OutDbPixels(reference.crop(reference.fileGrid().window()), type),
                file.findDouble(FileField.SOURCE_NODATA),
                type,
                reference.fileGrid(),
                reference.fileCrs(),
                new WarpTarget(grid, crs, resampling.get(), file.findDouble(FileField.WEST_EDGE)),
                grid.window());
    }

    private static FileReference readReference(StructValues<FileField> file, Grid grid)
    {
        int srid = file.getInt(FileField.FILE_SRID);
        return new FileReference(
                file.getSlice(FileField.URI).toStringUtf8(),
                file.getInt(FileField.OVERVIEW),
                new Window(file.getInt(FileField.WINDOW_X), file.getInt(FileField.WINDOW_Y), grid.width(), grid.height()),
                file.getInt(FileField.BAND),
                file.getBoolean(FileField.RESCALED),
                new Grid(
                        file.getInt(FileField.FILE_WIDTH),
                        file.getInt(FileField.FILE_HEIGHT),
                        file.getDouble(FileField.FILE_UPPER_LEFT_X),
                        file.getDouble(FileField.FILE_UPPER_LEFT_Y),
                        file.getDouble(FileField.FILE_SCALE_X),
                        file.getDouble(FileField.FILE_SCALE_Y),
                        file.getDouble(FileField.FILE_SKEW_X),
                        file.getDouble(FileField.FILE_SKEW_Y)),
                new Crs(srid, srid == 0 ? file.findText(FileField.FILE_CRS_TEXT) : Optional.empty()),
                !file.isNull(FileField.SIDECARS) && file.getBoolean(FileField.SIDECARS),
                file.findText(FileField.VARIABLE).map(variable -> new CubeStep(variable, file.getLong(FileField.STEP))),
                new CatalogValues(file.findDouble(FileField.CATALOG_NODATA), file.findDouble(FileField.CATALOG_SCALE), file.findDouble(FileField.CATALOG_OFFSET)));
    }

    private interface StoredPixels
    {
        PixelSource source(int band, int bandCount, PixelType type, Grid grid);
    }
}
