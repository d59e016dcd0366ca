package io.trinoraster.core.geotiff;

import com.google.common.collect.ImmutableList;
import io.trinoraster.core.crs.GeoKeys;
import io.trinoraster.core.crs.definition.GeoKeyDirectory;
import io.trinoraster.core.geotiff.GdalMetadata.Item;
import io.trinoraster.core.io.Scaling;
import io.trinoraster.core.io.WorldFile;
import io.trinoraster.core.model.BandInfo;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Raster;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

import static com.google.common.base.Ascii.toUpperCase;
import static io.trinoraster.core.geotiff.Description.AREA_OR_POINT;
import static io.trinoraster.core.geotiff.Description.COLOR_KEY;
import static io.trinoraster.core.geotiff.Description.COLOR_MAP_FACTOR;
import static io.trinoraster.core.geotiff.Description.TEXT_TAGS;
import static io.trinoraster.core.geotiff.Georeference.KEY_LENGTH;
import static io.trinoraster.core.geotiff.Georeference.PIXEL_IS_POINT;
import static io.trinoraster.core.geotiff.Georeference.RASTER_TYPE_KEY;
import static java.lang.Math.min;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

/**
 * Writes the tags that say what a raster's samples mean and where they lie.
 */
record DescriptionWriter(Raster raster, ValidityPlan validity, Encoding encoding)
{
    // Beyond it, whole numbers are shorter with an exponent
    private static final double LARGEST_PLAIN_NUMBER = 1e20;

    /**
     * The tags that every resolution has.
     */
    void writeColors(DirectoryWriter directory)
    {
        int bands = raster.bands().size();
        PixelType type = raster.pixelType();
        boolean alpha = validity.masks() == ValidityPlan.Masking.ALPHA_BAND;
        List<Integer> colors = raster.band(1).info().colorTable();
        int colorBands = 1;
        if (bands == 3 && encoding.isJpeg()) {
            directory.shorts(Tag.PHOTOMETRIC, Tag.YCBCR).shorts(Tag.YCBCR_SUBSAMPLING, 2, 2);
            colorBands = 3;
        }
        else if (!colors.isEmpty() && type.bytes() <= Short.BYTES && !encoding.isJpeg()) {
            directory.shorts(Tag.PHOTOMETRIC, Tag.PALETTE).shorts(Tag.COLOR_MAP, colorMap(colors, 1 << type.bytes() * Byte.SIZE));
        }
        else if ((bands == 3 || bands == 4) && (type == PixelType.UINT8 || alpha)) {
            directory.shorts(Tag.PHOTOMETRIC, Tag.RGB);
            colorBands = 3;
        }
        else {
            directory.shorts(Tag.PHOTOMETRIC, Tag.BLACK_IS_ZERO);
        }
        if (bands > colorBands) {
            int[] extraSamples = new int[bands - colorBands];
            extraSamples[extraSamples.length - 1] = alpha ? Tag.STRAIGHT_ALPHA : 0;
            directory.shorts(Tag.EXTRA_SAMPLES, extraSamples);
        }
        validity.noData().ifPresent(value -> directory.text(Tag.GDAL_NODATA, format(value)));
    }

    private static int[] colorMap(List<Integer> colors, int size)
    {
        int[] map = new int[3 * size];
        for (int i = 0; i < min(size, colors.size()); i++) {
            for (int channel = 0; channel < 3; channel++) {
                map[channel * size + i] = (colors.get(i) >> (2 - channel) * Byte.SIZE & 0xFF) * COLOR_MAP_FACTOR;
            }
        }
        return map;
    }

    void writeMetadata(DirectoryWriter directory)
    {
        List<Item> items = new ArrayList<>();
        raster.tags().forEach((name, value) -> {
            if (TEXT_TAGS.containsKey(name)) {
                directory.text(TEXT_TAGS.get(name), value);
            }
            // The mask holds what a colour key once said, and the bands may have changed since
            else if (!name.equals(AREA_OR_POINT) && !name.equals(COLOR_KEY)) {
                items.add(new Item(name, OptionalInt.empty(), "", value));
            }
        });
        for (int band = 0; band < raster.bands().size(); band++) {
            items.addAll(bandItems(band, raster.bands().get(band).info()));
        }
        if (!items.isEmpty()) {
            directory.text(Tag.GDAL_METADATA, GdalMetadata.format(items));
        }
    }

    private List<Item> bandItems(int band, BandInfo info)
    {
        ImmutableList.Builder<Item> items = ImmutableList.builder();
        info.name().ifPresent(name -> items.add(bandItem(band, GdalMetadata.DESCRIPTION, name)));
        info.unit().ifPresent(unit -> items.add(bandItem(band, GdalMetadata.UNIT, unit)));
        if (Scaling.changes(info)) {
            items.add(bandItem(band, GdalMetadata.SCALE, format(info.scale())), bandItem(band, GdalMetadata.OFFSET, format(info.offset())));
        }
        if (validity.noData().isEmpty() && !encoding.isJpeg()) {
            info.noData().ifPresent(value -> items.add(bandItem(band, GdalMetadata.NO_DATA, format(value))));
        }
        return items.build();
    }

    private static Item bandItem(int band, String role, String value)
    {
        return new Item(toUpperCase(role), OptionalInt.of(band), role, value);
    }

    private static String format(double value)
    {
        if (Double.isNaN(value)) {
            return "nan";
        }
        if (Double.isInfinite(value)) {
            return value < 0 ? "-inf" : "inf";
        }
        if (value == Math.rint(value) && Math.abs(value) < LARGEST_PLAIN_NUMBER) {
            return new BigDecimal(value).toPlainString();
        }
        return Double.toString(value);
    }

    void writeGeoreference(DirectoryWriter directory)
    {
        Grid grid = raster.grid();
        if (raster.crs().isNone()) {
            if (!grid.equals(Grid.unreferenced(grid.width(), grid.height()))) {
                writeGrid(directory, grid);
            }
            return;
        }
        GeoKeyDirectory keys = GeoKeys.encode(raster.crs());
        int[] entries = keys.directory().clone();
        Optional<Grid> centered = centeredGrid();
        for (int i = KEY_LENGTH; i < entries.length && centered.isPresent(); i += KEY_LENGTH) {
            if (entries[i] == RASTER_TYPE_KEY) {
                entries[i + 3] = PIXEL_IS_POINT;
            }
        }
        writeGrid(directory, centered.orElse(grid));
        directory.shorts(Tag.GEO_KEY_DIRECTORY, entries);
        if (keys.doubles().length > 0) {
            directory.doubles(Tag.GEO_DOUBLE_PARAMETERS, keys.doubles());
        }
        if (!keys.ascii().isEmpty()) {
            directory.text(Tag.GEO_ASCII_PARAMETERS, keys.ascii().getBytes(ISO_8859_1));
        }
    }

    /**
     * The grid from the first pixel's centre, if the raster's pixels are points and no digit of its corner is lost on the way back.
     */
    private Optional<Grid> centeredGrid()
    {
        if (!"Point".equalsIgnoreCase(raster.tags().get(AREA_OR_POINT))) {
            return Optional.empty();
        }
        Grid grid = raster.grid();
        Grid centered = new Grid(grid.width(), grid.height(), grid.worldX(0.5, 0.5), grid.worldY(0.5, 0.5), grid.scaleX(), grid.scaleY(), grid.skewX(), grid.skewY());
        return Optional.of(centered).filter(_ -> WorldFile.centerToCorner(centered).equals(grid));
    }

    private static void writeGrid(DirectoryWriter directory, Grid grid)
    {
        if (!grid.isSkewed() && grid.scaleX() > 0 && grid.scaleY() < 0) {
            directory.doubles(Tag.MODEL_PIXEL_SCALE, grid.scaleX(), -grid.scaleY(), 0).doubles(Tag.MODEL_TIEPOINT, 0, 0, 0, grid.upperLeftX(), grid.upperLeftY(), 0);
        }
        else {
            directory.doubles(Tag.MODEL_TRANSFORMATION, grid.scaleX(), grid.skewX(), 0, grid.upperLeftX(), grid.skewY(), grid.scaleY(), 0, grid.upperLeftY(), 0, 0, 0, 0, 0, 0, 0, 1);
        }
    }
}
