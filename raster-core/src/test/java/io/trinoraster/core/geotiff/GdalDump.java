package io.trinoraster.core.geotiff;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.io.Resources;
import io.trinoraster.core.model.BandInfo;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Samples;
import io.trinoraster.core.model.Window;
import io.trinoraster.prerequisites.Prerequisites;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.channels.FileChannel.MapMode.READ_ONLY;
import static java.nio.charset.StandardCharsets.UTF_8;

/**
 * What GDAL reads from one file.
 *
 * @param crs an EPSG code, or else a PROJ string, or empty
 */
public record GdalDump(Path path, String compression, PixelType type, String crs, Grid grid, Map<String, String> tags, List<BandInfo> bands, List<Level> levels)
{
    public record Level(int width, int height, List<Part> parts) {}

    /**
     * For each band its little-endian samples, and then a byte for each that says whether it is valid.
     */
    public record Part(Window window, PixelType type, ByteBuffer data)
    {
        public Pixels band(int band)
        {
            Pixels pixels = Pixels.allocate(type, window.width(), window.height());
            int start = band * pixels.size() * (type.bytes() + 1);
            Samples.fromBytes(data, start, pixels.samples(), 0, pixels.size());
            byte[] valid = new byte[pixels.size()];
            data.get(start + pixels.size() * type.bytes(), valid);
            boolean[] mask = pixels.writableMask();
            for (int i = 0; i < valid.length; i++) {
                mask[i] = valid[i] != 0;
            }
            return pixels;
        }
    }

    public static String runScript(String resource, Object... arguments)
    {
        try {
            return Prerequisites.runGdal(Resources.toString(Resources.getResource(resource), UTF_8), arguments);
        }
        catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /**
     * Has GDAL read files, or the TIFFs under folders, into a scratch folder.
     */
    public static List<GdalDump> of(Path scratch, List<Path> paths)
            throws IOException
    {
        Path output = scratch.resolve("gdal.dump");
        runScript("geotiff/dump.py", Stream.concat(Stream.of(output), paths.stream()).toArray());
        try (FileChannel channel = FileChannel.open(output)) {
            ByteBuffer input = channel.map(READ_ONLY, 0, channel.size());
            List<GdalDump> dumps = new ArrayList<>();
            while (input.hasRemaining()) {
                dumps.add(read(input));
            }
            return dumps;
        }
    }

    private static GdalDump read(ByteBuffer input)
    {
        Path path = Path.of(text(input));
        String compression = text(input);
        PixelType type = PixelType.parse(text(input));
        String crs = text(input);
        int width = input.getInt();
        int height = input.getInt();
        double[] terms = Stream.generate(input::getDouble).limit(6).mapToDouble(Double::doubleValue).toArray();
        Grid grid = new Grid(width, height, terms[0], terms[3], terms[1], terms[5], terms[2], terms[4]);
        ImmutableMap.Builder<String, String> tags = ImmutableMap.builder();
        for (int count = input.getInt(); count > 0; count--) {
            tags.put(text(input), text(input));
        }
        List<BandInfo> bands = Stream.generate(() -> band(input)).limit(input.getInt()).collect(toImmutableList());
        List<Level> levels = Stream.generate(() -> level(input, type, bands.size())).limit(input.getInt()).collect(toImmutableList());
        return new GdalDump(path, compression, type, crs, grid, tags.buildOrThrow(), bands, levels);
    }

    private static BandInfo band(ByteBuffer input)
    {
        boolean hasNoData = input.getInt() != 0;
        double noData = input.getDouble();
        return new BandInfo(
                hasNoData ? OptionalDouble.of(noData) : OptionalDouble.empty(),
                input.getDouble(),
                input.getDouble(),
                Optional.of(text(input)).filter(text -> !text.isEmpty()),
                Optional.of(text(input)).filter(text -> !text.isEmpty()),
                Stream.generate(input::getInt).limit(input.getInt()).collect(toImmutableList()));
    }

    private static Level level(ByteBuffer input, PixelType type, int bands)
    {
        int width = input.getInt();
        int height = input.getInt();
        ImmutableList.Builder<Part> parts = ImmutableList.builder();
        for (int count = input.getInt(); count > 0; count--) {
            Window window = new Window(input.getInt(), input.getInt(), input.getInt(), input.getInt());
            int length = (int) window.size() * bands * (type.bytes() + 1);
            parts.add(new Part(window, type, input.slice(input.position(), length).order(LITTLE_ENDIAN)));
            input.position(input.position() + length);
        }
        return new Level(width, height, parts.build());
    }

    private static String text(ByteBuffer input)
    {
        byte[] bytes = new byte[input.getInt()];
        input.get(bytes);
        return new String(bytes, UTF_8);
    }
}
