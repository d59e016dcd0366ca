package io.trinoraster.testing.files;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;

import static java.nio.charset.StandardCharsets.US_ASCII;

/**
 * A classic NetCDF file of hourly global grids, {@code t2m(time, lat, lon)}. Its values are 0 until they are set, so it takes no room to speak of.
 */
record SparseCube(Path path, int hours, int width, int height)
{
    private static final int HEADER_BYTES = 1024;
    private static final int DIMENSIONS = 10;
    private static final int VARIABLES = 11;
    private static final int ATTRIBUTES = 12;
    private static final int TEXT = 2;
    private static final int FLOAT = 5;

    /**
     * The centres start at longitude 0 and latitude 90, as ERA5's do.
     */
    static SparseCube write(Path path, String start, int hours, double degrees)
            throws IOException
    {
        SparseCube cube = new SparseCube(path, hours, (int) (360 / degrees), (int) (180 / degrees) + 1);
        ByteBuffer file = ByteBuffer.allocate(cube.dataStart()).put(new byte[] {'C', 'D', 'F', 2}).putInt(0);
        file.putInt(DIMENSIONS).putInt(3).put(text("time")).putInt(hours).put(text("lat")).putInt(cube.height).put(text("lon")).putInt(cube.width);
        file.putLong(0).putInt(VARIABLES).putInt(4);
        declare(file, "time", "hours since " + start, HEADER_BYTES, 0);
        declare(file, "lat", "degrees_north", HEADER_BYTES + hours * Float.BYTES, 1);
        declare(file, "lon", "degrees_east", HEADER_BYTES + (hours + cube.height) * Float.BYTES, 2);
        declare(file, "t2m", "K", cube.dataStart(), 0, 1, 2);
        file.position(HEADER_BYTES);
        IntStream.range(0, hours).forEach(file::putFloat);
        IntStream.range(0, cube.height).forEach(row -> file.putFloat((float) (90 - row * degrees)));
        IntStream.range(0, cube.width).forEach(column -> file.putFloat((float) (column * degrees)));
        Files.createDirectories(path.getParent());
        Files.write(path, file.array());
        return cube.set(hours - 1, cube.width - 1, cube.height - 1, 0);
    }

    SparseCube set(long hour, int column, int row, float value)
            throws IOException
    {
        try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "rw")) {
            file.seek(dataStart() + ((hour * height + row) * width + column) * Float.BYTES);
            file.writeFloat(value);
        }
        return this;
    }

    private int dataStart()
    {
        return HEADER_BYTES + (hours + height + width) * Float.BYTES;
    }

    private static void declare(ByteBuffer file, String name, String units, long begin, int... dimensions)
    {
        file.put(text(name)).putInt(dimensions.length);
        Arrays.stream(dimensions).forEach(file::putInt);
        file.putInt(ATTRIBUTES).putInt(1).put(text("units")).putInt(TEXT).put(text(units));
        file.putInt(FLOAT).putInt(-1).putLong(begin);
    }

    private static byte[] text(String text)
    {
        return ByteBuffer.allocate(Integer.BYTES + Math.ceilDiv(text.length(), 4) * 4).putInt(text.length()).put(text.getBytes(US_ASCII)).array();
    }
}
