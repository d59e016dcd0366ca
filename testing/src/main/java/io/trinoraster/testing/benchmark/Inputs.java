package io.trinoraster.testing.benchmark;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import io.trinoraster.core.crs.CrsTransform;
import io.trinoraster.core.geotiff.Encoding;
import io.trinoraster.core.geotiff.GeoTiffWriter;
import io.trinoraster.core.geotiff.Pyramid;
import io.trinoraster.core.memory.Limits;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.model.Window;
import io.trinoraster.core.warp.Resampling;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import static io.trinoraster.core.model.PixelType.UINT16;
import static java.lang.Math.PI;
import static java.lang.Math.cos;
import static java.lang.Math.min;
import static java.lang.Math.sin;

/**
 * The files that every engine starts from.
 *
 * @param scale the share of the full sizes
 */
record Inputs(Path folder, double scale)
{
    static final int CHIP_SIDE = 64;
    static final int BANDS = 13;
    static final int CHIP_ZONES = 4;
    static final int TILE_SIDE = 256;
    static final int SCENE_SRID = 32633;
    static final int WARP_SRID = 3857;
    static final String SEARCH_AREA = "POLYGON ((-111.5 45, -110.5 45.1, -110.6 45.8, -111.4 45.7, -111.5 45))";

    private static final int FIRST_CHIP_SRID = 32611;
    private static final int METRES = 10;
    private static final int NEAR_INFRARED = 7;
    private static final int ZONE_CORNERS = 12;

    Path chips()
    {
        return folder.resolve("chips");
    }

    Path scene()
    {
        return folder.resolve("scene.tif");
    }

    Path zones()
    {
        return folder.resolve("zones.txt");
    }

    Path points()
    {
        return folder.resolve("points.txt");
    }

    /**
     * For each tile: x, y, and the west edge, north edge and cell size of the grid that it is warped to.
     */
    Path warpGrids()
    {
        return folder.resolve("grids.csv");
    }

    double rawChipBytes()
    {
        return (double) scaled(20_000) * CHIP_SIDE * CHIP_SIDE * BANDS * UINT16.bytes();
    }

    void write(SourcePixels source)
            throws IOException
    {
        Limits.setMaxValueBytes(Limits.LARGEST_VALUE_BYTES);
        Random random = new Random(1);
        writeChips(source, random);
        int side = (int) Math.ceil(10_980 * Math.sqrt(scale));
        Grid grid = new Grid(side, side, 399_960, 5_300_040, METRES, -METRES, 0, 0);
        writeScene(source, grid);
        Files.write(zones(), Stream.generate(() -> zone(grid, random)).limit(scaled(10_000)).toList());
        Files.write(points(), Stream.generate(() -> "POINT (%s %s)".formatted(grid.worldX(random.nextDouble(side), 0), grid.worldY(0, random.nextDouble(side)))).limit(scaled(100_000)).toList());
        writeWarpGrids(grid);
    }

    private int scaled(int count)
    {
        return (int) Math.ceil(count * scale);
    }

    private void writeChips(SourcePixels source, Random random)
            throws IOException
    {
        Files.createDirectories(chips());
        for (int number = 0; number < scaled(20_000); number++) {
            int chip = number;
            Grid grid = new Grid(CHIP_SIDE, CHIP_SIDE, random.nextInt(300_000, 700_000), random.nextInt(4_400_000, 5_600_000), METRES, -METRES, 0, 0);
            List<Band> bands = IntStream.range(0, BANDS).mapToObj(band -> Band.of(source.vary(chip, band))).toList();
            Raster raster = new Raster(grid, Crs.ofSrid(FIRST_CHIP_SRID + random.nextInt(CHIP_ZONES)), UINT16, bands, ImmutableMap.of());
            Files.write(chips().resolve("chip_%05d.tif".formatted(number)), GeoTiffWriter.write(raster, Encoding.NONE));
        }
    }

    private void writeScene(SourcePixels source, Grid grid)
            throws IOException
    {
        Pixels pixels = Pixels.allocate(UINT16, grid.width(), grid.height(), OptionalDouble.of(0));
        int number = 0;
        for (int y = 0; y < grid.height(); y += CHIP_SIDE) {
            for (int x = 0; x < grid.width(); x += CHIP_SIDE) {
                pixels.paste(source.vary(number++, NEAR_INFRARED), new Window(0, 0, min(CHIP_SIDE, grid.width() - x), min(CHIP_SIDE, grid.height() - y)), x, y);
            }
        }
        Raster raster = new Raster(grid, Crs.ofSrid(SCENE_SRID), UINT16, ImmutableList.of(Band.of(pixels)), ImmutableMap.of());
        Files.write(scene(), GeoTiffWriter.writeCloudOptimized(raster, Encoding.of("Deflate", 1), new Pyramid(TILE_SIDE, Resampling.NEAREST, 0)));
    }

    /**
     * A field of some 1 to 30 hectares.
     */
    private static String zone(Grid grid, Random random)
    {
        double x = grid.worldX(random.nextDouble(grid.width()), 0);
        double y = grid.worldY(0, random.nextDouble(grid.height()));
        double size = random.nextDouble(80, 400);
        List<String> corners = new ArrayList<>();
        for (int corner = 0; corner < ZONE_CORNERS; corner++) {
            double radius = size * random.nextDouble(0.6, 1);
            corners.add((x + radius * cos(2 * PI * corner / ZONE_CORNERS)) + " " + (y + radius * sin(2 * PI * corner / ZONE_CORNERS)));
        }
        return "POLYGON ((%s, %s))".formatted(String.join(", ", corners), corners.getFirst());
    }

    private void writeWarpGrids(Grid grid)
            throws IOException
    {
        CrsTransform transform = CrsTransform.between(Crs.ofSrid(SCENE_SRID), Crs.ofSrid(WARP_SRID));
        List<String> lines = new ArrayList<>();
        for (int y = 0; y < grid.height(); y += TILE_SIDE) {
            for (int x = 0; x < grid.width(); x += TILE_SIDE) {
                double[] topEdge = {grid.worldX(x, y), grid.worldY(x, y), grid.worldX(x + TILE_SIDE, y), grid.worldY(x + TILE_SIDE, y)};
                transform.transform(topEdge, 2);
                lines.add("%s,%s,%s,%s,%s".formatted(x / TILE_SIDE, y / TILE_SIDE, topEdge[0], topEdge[1], (topEdge[2] - topEdge[0]) / TILE_SIDE));
            }
        }
        Files.write(warpGrids(), lines);
    }
}
