package io.trinoraster.core.tiles;

import com.google.common.collect.ImmutableList;
import io.trinoraster.core.editing.NoDataValues;
import io.trinoraster.core.memory.Limits;
import io.trinoraster.core.memory.WayOut;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.BandInfo;
import io.trinoraster.core.model.Cancellation;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.model.Window;

import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.UnaryOperator;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static java.lang.Math.max;
import static java.lang.Math.toIntExact;

/**
 * Cuts a raster into tiles. Out-db bands stay references, except in tiles that are padded.
 */
public final class Tiler
{
    // What a tile takes besides its pixels, as objects and again as bytes
    private static final int TILE_OVERHEAD_BYTES = 256;
    private static final int BAND_OVERHEAD_BYTES = 64;

    private Tiler() {}

    /**
     * Right and bottom tiles are smaller where the size does not divide the raster's.
     */
    public static List<Tile> cut(Raster raster, long tileWidth, long tileHeight)
    {
        Tiling tiling = Tiling.of(raster.grid(), tileWidth, tileHeight);
        reserve(raster, tiling, 0);
        return cut(raster, tiling, UnaryOperator.identity());
    }

    /**
     * All tiles have the full size, and the padding is invalid. A nodata value, if given, becomes that
     * of the padded tiles, whose invalid pixels stay invalid.
     */
    public static List<Tile> cutAndPad(Raster raster, long tileWidth, long tileHeight, OptionalDouble noData)
    {
        Tiling tiling = Tiling.of(raster.grid(), tileWidth, tileHeight);
        NoDataValues.checkHeld(raster.pixelType(), noData);
        long fullTiles = (long) (tiling.gridWidth() / tiling.tileWidth()) * (tiling.gridHeight() / tiling.tileHeight());
        reserve(raster, tiling, (double) (tiling.count() - fullTiles) * tileWidth * tileHeight);
        return cut(raster, tiling, tile -> pad(tile, tiling, noData));
    }

    private static void reserve(Raster raster, Tiling tiling, double paddedPixels)
    {
        double bytesPerTile = TILE_OVERHEAD_BYTES + raster.crs().text().map(String::length).orElse(0);
        for (Map.Entry<String, String> tag : raster.tags().entrySet()) {
            bytesPerTile += tag.getKey().length() + tag.getValue().length();
        }
        double pixels = 0;
        for (Band band : raster.bands()) {
            bytesPerTile += BAND_OVERHEAD_BYTES + band.info().colorTable().size() * Integer.BYTES + band.source().descriptionBytes();
            pixels += max(paddedPixels, band.source().holdsPixels() ? raster.grid().size() : 0);
        }
        Limits.reserveResult("An array of %s tiles".formatted(tiling.count()), tiling.count() * bytesPerTile + pixels * raster.pixelType().bytes(), WayOut.TILES_AS_ROWS);
    }

    private static List<Tile> cut(Raster raster, Tiling tiling, UnaryOperator<Raster> finisher)
    {
        // Decoded once, since many small tiles would otherwise decode the same block
        Raster decoded = raster.withBands(raster.pixelType(), raster.bands().stream()
                .map(band -> band.source().holdsPixels() ? new Band(band.info(), Limits.readWhole(raster, band)) : band)
                .collect(toImmutableList()));
        ImmutableList.Builder<Tile> tiles = ImmutableList.builderWithExpectedSize(toIntExact(tiling.count()));
        for (int row = 0; row < tiling.rows(); row++) {
            for (int column = 0; column < tiling.columns(); column++) {
                Cancellation.poll();
                tiles.add(new Tile(column, row, finisher.apply(decoded.crop(tiling.window(column, row)))));
            }
        }
        return tiles.build();
    }

    private static Raster pad(Raster tile, Tiling tiling, OptionalDouble noData)
    {
        Window full = new Window(0, 0, tiling.tileWidth(), tiling.tileHeight());
        if (tile.grid().window().equals(full)) {
            return tile;
        }
        ImmutableList.Builder<Band> bands = ImmutableList.builder();
        for (Band band : tile.bands()) {
            BandInfo info = noData.isPresent() ? band.info().withNoData(noData) : band.info();
            bands.add(new Band(info, pad(band.read(tile.grid().window()), full, info.noData())));
        }
        return new Raster(tile.grid().crop(full), tile.crs(), tile.pixelType(), bands.build(), tile.tags());
    }

    private static Pixels pad(Pixels pixels, Window full, OptionalDouble noData)
    {
        Pixels padded = Pixels.allocate(pixels.type(), full.width(), full.height(), noData);
        padded.invalidate(0, padded.size());
        double[] values = new double[pixels.width()];
        for (int row = 0; row < pixels.height(); row++) {
            pixels.readValues(row * pixels.width(), values.length, values, 0);
            padded.writeValues(row * full.width(), values.length, values, 0);
        }
        return padded;
    }
}
