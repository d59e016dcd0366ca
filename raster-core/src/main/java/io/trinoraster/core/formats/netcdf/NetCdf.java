package io.trinoraster.core.formats.netcdf;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import io.trinoraster.core.formats.netcdf.Variable.Dimension;
import io.trinoraster.core.io.ArraySource;
import io.trinoraster.core.io.Scaling;
import io.trinoraster.core.memory.Limits;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.BandInfo;
import io.trinoraster.core.model.Cancellation;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.model.RasterException;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

import static com.google.common.base.Ascii.truncate;
import static com.google.common.base.Throwables.getRootCause;
import static io.trinoraster.core.model.RasterException.Kind.INVALID;
import static io.trinoraster.core.model.RasterException.invalid;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;

/**
 * Reads a variable of a classic or NetCDF-4 file as a north-up raster, with a band for each combination of its other dimensions.
 */
public final class NetCdf
{
    private static final int SIGNATURE_BYTES = 4;
    private static final int LISTED_VARIABLES = 50;

    private NetCdf() {}

    /**
     * A line for each variable that can be a raster.
     */
    public static String describe(ArraySource source)
    {
        return withContents(source, NetCdf::describe);
    }

    /**
     * The last two dimensions are y and x, unless their names show the opposite.
     */
    public static Raster read(ArraySource source, String variableName)
    {
        return withContents(source, contents -> {
            Variable variable = find(contents, variableName);
            int last = variable.dimensions().size() - 1;
            boolean swapped = Axis.of(contents, variable.dimensions().get(last - 1)).runsEast() && !Axis.of(contents, variable.dimensions().get(last)).runsEast();
            return swapped ? read(contents, variable, last - 1, last) : read(contents, variable, last, last - 1);
        });
    }

    public static Raster read(ArraySource source, String variableName, String xDimension, String yDimension)
    {
        return withContents(source, contents -> {
            Variable variable = find(contents, variableName);
            List<String> names = Lists.transform(variable.dimensions(), Dimension::name);
            if (!names.contains(xDimension) || !names.contains(yDimension) || xDimension.equals(yDimension)) {
                throw refusal(contents.file(), "'%s' and '%s' are not two dimensions of %s", xDimension, yDimension, variable);
            }
            return read(contents, variable, names.indexOf(xDimension), names.indexOf(yDimension));
        });
    }

    private static <T> T withContents(ArraySource source, Function<Contents, T> body)
    {
        ByteBuffer input = ByteBuffer.wrap(source.bytes()).slice(source.offset(), source.size());
        String signature = new String(source.bytes(), source.offset(), Math.min(SIGNATURE_BYTES, source.size()), ISO_8859_1);
        if (!signature.startsWith("CDF") && !signature.endsWith("HDF")) {
            throw refusal(source.name(), "it is not a NetCDF file");
        }
        try {
            return body.apply(signature.startsWith("CDF") ? ClassicFormat.read(source.name(), input) : Hdf5Format.read(source.name(), input));
        }
        catch (RuntimeException | StackOverflowError e) {
            // The library wraps a cancellation or a spent budget as it does anything else
            if (getRootCause(e) instanceof RasterException known && (known.kind() != INVALID || known.getMessage().contains(source.name()))) {
                throw known;
            }
            // Both parsers meet damaged input with unchecked exceptions of any kind, and the library recurses along whatever a file links
            throw new RasterException(INVALID, "Cannot read %s: it is damaged or not supported (%s)".formatted(source.name(), getRootCause(e).getMessage()), e);
        }
    }

    private static String describe(Contents contents)
    {
        double bytes = lines(contents).mapToDouble(line -> line.length() + 1).sum();
        Limits.reserveResult("The list of the variables of " + contents.file(), bytes);
        return lines(contents).collect(joining("\n"));
    }

    private static Stream<String> lines(Contents contents)
    {
        return contents.variables().values().stream().filter(NetCdf::isGridded).map(Variable::toString);
    }

    private static boolean isGridded(Variable variable)
    {
        return variable.dimensions().size() >= 2 && variable.type().isPresent();
    }

    private static Variable find(Contents contents, String name)
    {
        Variable variable = contents.variables().get(name.startsWith("/") ? name.substring(1) : name);
        if (variable == null || !isGridded(variable)) {
            throw refusal(contents.file(), "it has no grid of numbers named '%s'. It has: %s", name, truncate(lines(contents).limit(LISTED_VARIABLES).collect(joining("; ")), 1000, "..."));
        }
        if (variable.dimensions().stream().anyMatch(dimension -> dimension.length() == 0)) {
            throw refusal(contents.file(), "%s has no values", variable);
        }
        return variable;
    }

    private static Raster read(Contents contents, Variable variable, int x, int y)
    {
        SampleRules rules = new SampleRules(variable.attributes(), variable.type().orElseThrow());
        boolean scaled = Scaling.changes(rules.band(variable.name()));
        PixelType type = scaled ? PixelType.FLOAT64 : rules.type().pixelType();
        variable.reserve(contents.file(), type.bytes());
        List<Dimension> dimensions = variable.dimensions();
        int[] strides = new int[dimensions.size()];
        for (int i = strides.length - 1; i >= 0; i--) {
            strides[i] = i == strides.length - 1 ? 1 : strides[i + 1] * dimensions.get(i + 1).length();
        }
        int bandCount = strides[0] * dimensions.getFirst().length() / dimensions.get(x).length() / dimensions.get(y).length();
        if (bandCount > Raster.MAX_BANDS) {
            throw refusal(contents.file(), "%s makes %s bands, and a raster has at most %s", variable, bandCount, Raster.MAX_BANDS);
        }
        Placement placement = Placement.of(contents, variable, Axis.of(contents, dimensions.get(x)), Axis.of(contents, dimensions.get(y)));

        List<Slice> slices = ImmutableList.of(new Slice(variable.name(), 0));
        for (int i = 0; i < strides.length; i++) {
            if (i != x && i != y) {
                slices = split(slices, Axis.of(contents, dimensions.get(i)), strides[i]);
            }
        }
        variable.reserve(contents.file(), rules.type().bytes());
        ByteBuffer data = variable.loader().get();
        List<Band> bands = new ArrayList<>();
        for (Slice slice : slices) {
            BandInfo info = rules.band(slice.name());
            Pixels pixels = Pixels.allocate(rules.type().pixelType(), placement.grid().width(), placement.grid().height(), info.noData());
            double[] values = new double[pixels.width()];
            for (int row = 0; row < pixels.height(); row++) {
                readRow(contents.file(), rules, data, slice.start() + (placement.southFirst() ? pixels.height() - 1 - row : row) * strides[y], strides[x], values);
                pixels.writeValues(row * values.length, values.length, values, 0);
            }
            bands.add(scaled ? new Band(Scaling.applied(info, pixels.type()), Scaling.apply(pixels, info)) : new Band(info, pixels));
        }
        return new Raster(placement.grid(), placement.crs(), type, bands, contents.attributes().asTags());
    }

    private static List<Slice> split(List<Slice> slices, Axis axis, int stride)
    {
        double[] coordinates = axis.coordinates();
        List<Slice> parts = new ArrayList<>();
        for (Slice slice : slices) {
            for (int i = 0; i < coordinates.length; i++) {
                parts.add(new Slice(truncate(slice.name() + " " + axis.dimension().name() + "=" + Attributes.format(coordinates[i]), 1000, "..."), slice.start() + i * stride));
            }
        }
        return parts;
    }

    private static void readRow(String file, SampleRules rules, ByteBuffer data, int start, int stride, double[] values)
    {
        Cancellation.poll();
        for (int i = 0; i < values.length; i++) {
            double sample = rules.type().read(data, start + i * stride);
            values[i] = rules.isValid(sample) ? sample : Double.NaN;
            if (values[i] == sample && !rules.type().isExact(data, start + i * stride)) {
                throw refusal(file, "it has a 64-bit integer near %.0f, which float64 cannot hold exactly", sample);
            }
        }
    }

    static RasterException refusal(String file, String reason, Object... arguments)
    {
        return invalid("Cannot read %s: %s", file, reason.formatted(arguments));
    }

    /**
     * A band, and the index of its first value.
     */
    private record Slice(String name, int start) {}
}
