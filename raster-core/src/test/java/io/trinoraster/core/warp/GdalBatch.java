package io.trinoraster.core.warp;

import io.trinoraster.core.editing.NoDataValues;
import io.trinoraster.core.editing.Rasters;
import io.trinoraster.core.memory.Limits;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Raster;
import io.trinoraster.prerequisites.Prerequisites;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

import static io.trinoraster.core.model.PixelType.UINT8;
import static org.assertj.core.api.Assertions.assertThat;

/**
 * Runs gdalwarp, gdal_sieve and gdaldem on rasters of one band, all in one process.
 */
public final class GdalBatch
{
    private static final String SCRIPT =
            """
            import sys, numpy
            from osgeo import gdal
            gdal.UseExceptions()
            folder = sys.argv[1]
            for number, line in enumerate(open(folder + '/jobs')):
                tool, options, kind, srid, nodata, grid = line.strip().split('|')
                width, height, *transform = map(float, grid.split())
                source = gdal.GetDriverByName('MEM').Create('', int(width), int(height), 1, gdal.GetDataTypeByName(kind))
                source.SetGeoTransform(transform)
                source.SetProjection('EPSG:' + srid)
                source.GetRasterBand(1).WriteArray(numpy.fromfile(f'{folder}/{number}.in', '>f8').astype('f8').reshape(int(height), -1))
                if nodata != 'NaN':
                    source.GetRasterBand(1).SetNoDataValue(float(nodata))
                if tool == 'sieve':
                    result = source
                    gdal.SieveFilter(source.GetRasterBand(1), source.GetRasterBand(1).GetMaskBand(), source.GetRasterBand(1), *map(int, options.split()))
                elif tool == 'warp':
                    result = gdal.Warp('', source, options='-of MEM -et 0 -dstalpha ' + options)
                else:
                    result = gdal.DEMProcessing('', source, tool, options='-of MEM ' + options)
                band = result.GetRasterBand(1)
                valid = (result.GetRasterBand(2) if tool == 'warp' else band.GetMaskBand()).ReadAsArray() > 0
                values = numpy.where(valid, band.ReadAsArray().astype('f8'), numpy.nan)
                numpy.concatenate([[result.RasterXSize, result.RasterYSize], result.GetGeoTransform(), values.ravel()]).astype('>f8').tofile(f'{folder}/{number}.out')
            """;

    /**
     * The values are NaN where invalid.
     */
    public record Result(Grid grid, double[] values) {}

    private record Job(String line, Consumer<Result> check) {}

    private final Path folder;
    private final List<Job> jobs = new ArrayList<>();

    public GdalBatch(Path folder)
    {
        this.folder = folder;
    }

    /**
     * The tool is warp, sieve, or a mode of gdaldem.
     */
    public void add(Raster raster, String tool, String options, Consumer<Result> check)
            throws IOException
    {
        Pixels pixels = Limits.readWhole(raster, raster.band(1));
        ByteBuffer bytes = ByteBuffer.allocate(pixels.size() * Double.BYTES);
        IntStream.range(0, pixels.size()).forEach(index -> bytes.putDouble(pixels.sample(index)));
        Files.write(folder.resolve(jobs.size() + ".in"), bytes.array());
        Grid grid = raster.grid();
        String line = "%s|%s|%s|%s|%s|%s %s %s %s %s %s %s %s".formatted(
                tool,
                options,
                raster.pixelType() == UINT8 ? "Byte" : raster.pixelType().plainName(),
                raster.crs().srid(),
                pixels.noDataSample(),
                grid.width(),
                grid.height(),
                grid.upperLeftX(),
                grid.scaleX(),
                grid.skewX(),
                grid.upperLeftY(),
                grid.skewY(),
                grid.scaleY());
        jobs.add(new Job(line, check));
    }

    public void runAndCheck()
            throws IOException
    {
        Files.write(folder.resolve("jobs"), jobs.stream().map(Job::line).toList());
        Prerequisites.runGdal(SCRIPT, folder);
        List<String> failures = new ArrayList<>();
        for (int number = 0; number < jobs.size(); number++) {
            DoubleBuffer output = ByteBuffer.wrap(Files.readAllBytes(folder.resolve(number + ".out"))).asDoubleBuffer();
            Grid grid = new Grid((int) output.get(0), (int) output.get(1), output.get(2), output.get(5), output.get(3), output.get(7), output.get(4), output.get(6));
            double[] values = new double[(int) grid.size()];
            output.get(8, values);
            try {
                jobs.get(number).check().accept(new Result(grid, values));
            }
            catch (AssertionError e) {
                failures.add(jobs.get(number).line() + ": " + e.getMessage() + "\n");
            }
        }
        assertThat(failures).isEmpty();
    }

    public static double[] values(Raster raster)
    {
        Pixels pixels = Limits.readWhole(raster, raster.band(1));
        return IntStream.range(0, pixels.size()).mapToDouble(pixels::value).toArray();
    }

    /**
     * Whole numbers from 1 to 250 without any order, of which a share is the nodata value 0 if the share is above 0.
     */
    public static Raster noise(Random random, Grid grid, int srid, PixelType type, double invalidShare)
    {
        double[] values = DoubleStream.generate(() -> random.nextDouble() < invalidShare ? 0 : 1 + random.nextInt(250)).limit(grid.size()).toArray();
        return NoDataValues.declare(Rasters.fromValues(grid, Crs.ofSrid(srid), type, values), 1, invalidShare > 0 ? OptionalDouble.of(0) : OptionalDouble.empty());
    }
}
