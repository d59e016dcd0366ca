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
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import static io.trinoraster.core.model.PixelType.UINT16;
import static io.trinoraster.testing.benchmark.Inputs.BANDS;
import static io.trinoraster.testing.benchmark.Inputs.CHIP_SIDE;
import static io.trinoraster.testing.benchmark.Inputs.CHIP_ZONES;
import static io.trinoraster.testing.benchmark.Inputs.DISTRICT_SRID;
import static io.trinoraster.testing.benchmark.Inputs.NEAR_INFRARED_BAND;
import static io.trinoraster.testing.benchmark.Inputs.SCENE_SRID;
import static io.trinoraster.testing.benchmark.Inputs.TILE_SIDE;
import static io.trinoraster.testing.benchmark.Inputs.WARP_SRID;
import static java.lang.Math.PI;
import static java.lang.Math.cos;
import static java.lang.Math.hypot;
import static java.lang.Math.max;
import static java.lang.Math.min;
import static java.lang.Math.sin;
import static java.util.Comparator.comparingDouble;

/**
 * Writes the {@link Inputs} that a folder lacks. {@code inputs.py} writes the files of the season, the cube and the JPEG 2000 band.
 */
record InputWriter(Inputs inputs, SourcePixels source)
{
    private static final int FIRST_CHIP_SRID = 32611;
    private static final int METRES = 10;
    private static final int FIELDS = 1000;
    private static final int FIELD_CORNERS = 12;
    private static final int REGIONS = 50;
    private static final int REGION_CORNERS = 100;

    /**
     * Leaves the files in the page cache, so that the first engine to read them does not wait for the disk.
     */
    void provide(Set<Input> wanted)
    {
        Limits.setMaxValueBytes(Limits.LARGEST_VALUE_BYTES);
        Set<Input> needed = EnumSet.noneOf(Input.class);
        for (Input input : wanted) {
            needed.add(input);
            if (input == Input.SEASON || input == Input.JP2) {
                needed.add(input == Input.SEASON ? Input.CHIPS : Input.SCENE);
            }
        }
        needed.stream().filter(input -> !input.isWrittenByGdal()).toList().parallelStream().forEach(this::provide);
        needed.stream().filter(Input::isWrittenByGdal).toList().parallelStream().forEach(this::provide);
    }

    private void provide(Input input)
    {
        Path folder = inputs.folder(input);
        Path finished = folder.resolve("finished");
        try {
            if (Files.exists(finished)) {
                readAll(folder);
                return;
            }
            Files.createDirectories(folder);
            Random random = new Random(1);
            switch (input) {
                case CHIPS -> writeChips(random);
                case SCENE -> writeScene(random);
                case JP2 -> GdalEngine.runScript(folder, "inputs.py", "jp2", inputs.scene());
                case SEASON -> writeSeason(random);
                case CUBE -> writeCube(random);
            }
            Files.createFile(finished);
        }
        catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void readAll(Path folder)
            throws IOException
    {
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Files.copy(file, OutputStream.nullOutputStream());
            }
        }
    }

    private void writeChips(Random random)
            throws IOException
    {
        record Place(Grid grid, int srid) {}

        // One lies in the search area at any scale

        Place searched = new Place(new Grid(CHIP_SIDE, CHIP_SIDE, 500_000, 5_030_000, METRES, -METRES, 0, 0), DISTRICT_SRID);
        Stream<Place> scattered = Stream.generate(() -> new Place(
                new Grid(CHIP_SIDE, CHIP_SIDE, random.nextInt(300_000, 700_000), random.nextInt(4_400_000, 5_600_000), METRES, -METRES, 0, 0),
                FIRST_CHIP_SRID + random.nextInt(CHIP_ZONES)));
        List<Place> places = Stream.concat(Stream.of(searched), scattered).limit(inputs.chipCount()).toList();
        Files.createDirectories(inputs.chips());
        for (int number = 0; number < places.size(); number++) {
            int chip = number;
            List<Band> bands = IntStream.range(0, BANDS).mapToObj(band -> Band.of(source.vary(chip, band))).toList();
            Raster raster = new Raster(places.get(chip).grid(), Crs.ofSrid(places.get(chip).srid()), UINT16, bands, ImmutableMap.of());
            Files.write(inputs.chips().resolve("chip_%05d.tif".formatted(chip)), GeoTiffWriter.write(raster, Encoding.NONE));
        }
        List<Grid> district = places.stream()
                .filter(place -> place.srid() == DISTRICT_SRID)
                .map(Place::grid)
                .sorted(comparingDouble(grid -> hypot(grid.worldX(0, 0) - 500_000, grid.worldY(0, 0) - 5_000_000)))
                .limit(Math.ceilDiv(places.size(), 100))
                .toList();
        Files.write(inputs.districtFields(), IntStream.range(0, inputs.scaled(FIELDS)).mapToObj(number -> field(district.get(number % district.size()), random)).toList());
    }

    private void writeScene(Random random)
            throws IOException
    {
        Grid grid = sceneGrid(inputs.scaledSide(10_980));
        Pixels pixels = Pixels.allocate(UINT16, grid.width(), grid.height(), OptionalDouble.of(0));
        int number = 0;
        for (int y = 0; y < grid.height(); y += CHIP_SIDE) {
            for (int x = 0; x < grid.width(); x += CHIP_SIDE) {
                pixels.paste(source.vary(number++, NEAR_INFRARED_BAND - 1), new Window(0, 0, min(CHIP_SIDE, grid.width() - x), min(CHIP_SIDE, grid.height() - y)), x, y);
            }
        }
        Raster raster = new Raster(grid, Crs.ofSrid(SCENE_SRID), UINT16, ImmutableList.of(Band.of(pixels)), ImmutableMap.of());
        Files.write(inputs.scene(), GeoTiffWriter.writeCloudOptimized(raster, Encoding.of("Deflate", 1), new Pyramid(TILE_SIDE, Resampling.NEAREST, 0)));

        writeFields(inputs.zones(), 10_000, grid, random);
        writeFields(inputs.scatteredFields(), FIELDS, grid, random);
        Files.write(inputs.points(), Stream.generate(() -> "POINT (%s %s)".formatted(randomX(grid, random), randomY(grid, random))).limit(inputs.scaled(100_000)).toList());
        writeWarpGrids(grid);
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
        Files.write(inputs.warpGrids(), lines);
    }

    private void writeSeason(Random random)
            throws IOException
    {
        // An even side, for the band of 20 m
        Grid grid = sceneGrid(2 * inputs.scaledSide(2048));
        Path fields = inputs.seasonFields().resolveSibling("fields.txt");
        writeFields(fields, FIELDS, grid, random);
        GdalEngine.runScript(inputs.folder(Input.SEASON), "inputs.py", "season", inputs.chips(), fields, grid.width(), grid.worldX(0, 0), grid.worldY(0, 0));
    }

    private void writeCube(Random random)
            throws IOException
    {
        Files.write(inputs.regions(), Stream.generate(() -> outline(random.nextDouble(-165, 165), random.nextDouble(-55, 70), random.nextDouble(3, 10), REGION_CORNERS, random)).limit(REGIONS).toList());
        GdalEngine.runScript(inputs.folder(Input.CUBE), "inputs.py", "cube", max(2, (int) (365 * inputs.scale())));
    }

    private static Grid sceneGrid(int side)
    {
        return new Grid(side, side, 399_960, 5_300_040, METRES, -METRES, 0, 0);
    }

    private void writeFields(Path file, int fullCount, Grid grid, Random random)
            throws IOException
    {
        Files.write(file, Stream.generate(() -> field(grid, random)).limit(inputs.scaled(fullCount)).toList());
    }

    /**
     * Some 1 to 30 hectares, with their middle on the grid.
     */
    private static String field(Grid grid, Random random)
    {
        return outline(randomX(grid, random), randomY(grid, random), random.nextDouble(80, 400), FIELD_CORNERS, random);
    }

    private static String outline(double x, double y, double size, int cornerCount, Random random)
    {
        List<String> corners = new ArrayList<>();
        for (int corner = 0; corner < cornerCount; corner++) {
            double radius = size * random.nextDouble(0.6, 1);
            corners.add((x + radius * cos(2 * PI * corner / cornerCount)) + " " + (y + radius * sin(2 * PI * corner / cornerCount)));
        }
        return "POLYGON ((%s, %s))".formatted(String.join(", ", corners), corners.getFirst());
    }

    private static double randomX(Grid grid, Random random)
    {
        return grid.worldX(random.nextDouble(grid.width()), 0);
    }

    private static double randomY(Grid grid, Random random)
    {
        return grid.worldY(0, random.nextDouble(grid.height()));
    }
}
