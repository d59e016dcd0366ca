package io.trinoraster.core.formats.netcdf;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import io.trinoraster.core.cubes.Cube;
import io.trinoraster.core.cubes.Layer;
import io.trinoraster.core.cubes.Slab;
import io.trinoraster.core.cubes.SlabPlan;
import io.trinoraster.core.cubes.arrays.Attributes;
import io.trinoraster.core.cubes.arrays.CubeCache;
import io.trinoraster.core.cubes.arrays.Dimension;
import io.trinoraster.core.cubes.arrays.Variable;
import io.trinoraster.core.cubes.cf.Axis;
import io.trinoraster.core.cubes.cf.Layout;
import io.trinoraster.core.io.ArraySource;
import io.trinoraster.core.io.ByteSource;
import io.trinoraster.core.io.FileAccess;
import io.trinoraster.core.io.OutsideFile;
import io.trinoraster.core.io.RasterFile;
import io.trinoraster.core.io.Scaling;
import io.trinoraster.core.memory.Limits;
import io.trinoraster.core.memory.MemoryBudget;
import io.trinoraster.core.memory.WayOut;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.BandInfo;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.tiles.Tiling;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

import static com.google.common.base.Ascii.truncate;
import static io.trinoraster.core.cubes.arrays.Refusals.guard;
import static io.trinoraster.core.cubes.arrays.Refusals.refusal;
import static java.lang.Math.min;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;

/**
 * Opens classic and NetCDF-4 files, and reads a variable of one in memory as a raster with a band for each step.
 */
public final class NetCdf
{
    private static final int SIGNATURE_BYTES = 4;
    private static final int LONGEST_BAND_NAME = 1000;

    private enum Signature
    {
        CLASSIC, HDF5, OTHER;

        static Signature of(ByteSource file)
        {
            String start = new String(file.read(0, (int) min(SIGNATURE_BYTES, file.length())), ISO_8859_1);
            if (start.startsWith("CDF")) {
                return CLASSIC;
            }
            return start.endsWith("HDF") ? HDF5 : OTHER;
        }
    }

    private NetCdf() {}

    public static boolean recognizes(FileAccess access, OutsideFile file)
    {
        return access.header(file, Signature.class, () -> Signature.of(access.ranges(file)), _ -> 0) != Signature.OTHER;
    }

    /**
     * Reads the header alone.
     */
    public static Cube open(FileAccess access, OutsideFile file)
    {
        CubeCache cache = CubeCache.of(access, file, NetCdf.class);
        return new Cube(access.header(file, NetCdfContents.class, () -> parse(new NetCdfFile(file, () -> access.ranges(file), cache)), NetCdfContents::retainedBytes), cache);
    }

    private static Cube open(ArraySource source)
    {
        return new Cube(parse(new NetCdfFile(source, () -> source, CubeCache.NONE)), CubeCache.NONE);
    }

    private static NetCdfContents parse(NetCdfFile file)
    {
        return guard(file.name(), () -> switch (Signature.of(file.readingAhead().get())) {
            case CLASSIC -> ClassicFormat.read(file);
            case HDF5 -> Hdf5Format.read(file);
            case OTHER -> throw refusal(file.name(), "it is not a NetCDF file");
        });
    }

    /**
     * A line for each variable that can be a raster.
     */
    public static String describe(ArraySource source)
    {
        Cube cube = open(source);
        Limits.reserveResult("The list of the variables of " + cube.name(), cube.gridded().mapToDouble(variable -> variable.toString().length() + 1).sum(), WayOut.RAISE_LIMIT);
        return cube.gridded().map(Variable::toString).collect(joining("\n"));
    }

    public static Raster read(ArraySource source, String variable)
    {
        return read(open(source).layer(variable));
    }

    public static Raster read(ArraySource source, String variable, String xDimension, String yDimension)
    {
        Cube cube = open(source);
        Layout layout = cube.layout(variable);
        List<String> names = Lists.transform(layout.variable().dimensions(), Dimension::name);
        if (!names.contains(xDimension) || !names.contains(yDimension) || xDimension.equals(yDimension)) {
            throw refusal(cube.name(), "'%s' and '%s' are not two dimensions of %s", xDimension, yDimension, layout.variable());
        }
        return read(cube.layer(layout.on(names.indexOf(xDimension), names.indexOf(yDimension))));
    }

    private static Raster read(Layer layer)
    {
        layer.checkGridded();
        Variable variable = layer.layout().variable();
        if (layer.stepCount() == 0) {
            throw refusal(layer.file(), "%s has no values", variable);
        }
        if (layer.stepCount() > Raster.MAX_BANDS) {
            throw refusal(layer.file(), "%s makes %s bands, and a raster has at most %s. read_cube gives a row for each", variable, layer.stepCount(), Raster.MAX_BANDS);
        }
        Grid grid = layer.grid();
        RasterFile first = layer.step(0);
        PixelType type = first.pixelType(Scaling.APPLY);
        double bytes = (double) grid.size() * layer.stepCount() * type.bytes();
        // Bad data, not a large result: one changed byte in a header can declare any size
        if (bytes > Limits.maxValueBytes()) {
            throw refusal(layer.file(), "%s takes %.0f bytes, more than the %s of one value (raster.max-value-size). read_cube gives it in steps and tiles", variable, bytes, Limits.maxValueBytes());
        }
        MemoryBudget.reserve((long) bytes);

        List<String> names = bandNames(layer);
        BandInfo info = first.bands(Scaling.APPLY).getFirst();
        Band[] bands = new Band[names.size()];
        SlabPlan plan = new SlabPlan(layer, Tiling.of(grid, grid.width(), grid.height()), Limits.maxValueBytes());
        for (long number = 0; number < plan.count(); number++) {
            long[] steps = plan.steps(number).toArray();
            MemoryBudget.reserveCopies(steps.length * plan.stepBytes() + 2 * layer.chunkBytes());
            Slab slab = plan.open(number, steps);
            for (long step : steps) {
                BandInfo named = new BandInfo(info.noData(), info.scale(), info.offset(), Optional.of(names.get((int) step)), info.unit(), info.colorTable(), info.packing());
                bands[(int) step] = new Band(named, slab.step(step).read(0, 0, grid.window(), Scaling.APPLY));
            }
        }
        return new Raster(grid, layer.crs(), type, Arrays.asList(bands), first.tags());
    }

    private static List<String> bandNames(Layer layer)
    {
        List<String> names = ImmutableList.of(layer.name());
        for (int dimension : layer.layout().others()) {
            Axis axis = layer.layout().axes().get(dimension);
            IntToDoubleFunction values = axis.values(layer.coordinates());
            names = names.stream()
                    .flatMap(name -> IntStream.range(0, axis.dimension().length())
                            .mapToObj(i -> truncate(name + " " + axis.dimension().name() + "=" + Attributes.format(values.applyAsDouble(i)), LONGEST_BAND_NAME, "...")))
                    .toList();
        }
        return names;
    }
}
