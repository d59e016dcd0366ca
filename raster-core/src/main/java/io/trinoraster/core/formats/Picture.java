package io.trinoraster.core.formats;

import com.google.common.primitives.Ints;
import io.trinoraster.core.memory.Limits;
import io.trinoraster.core.memory.MemoryBudget;
import io.trinoraster.core.memory.WayOut;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.Cancellation;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.Pieces;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.model.Window;

import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleToIntFunction;
import java.util.function.Function;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.trinoraster.core.model.RasterException.invalid;
import static java.lang.Math.max;
import static java.lang.Math.min;

/**
 * Paints a raster as a PNG, shrunk by nearest neighbour if it is too wide. A pixel is transparent if any band that it shows is invalid there.
 */
public final class Picture
{
    static final int OPAQUE = 0xFF00_0000;

    private static final int GRAY = 0x01_0101;

    private final Raster raster;
    private final int width;
    private final int height;
    private final int[] colors;
    private final boolean[] hidden;

    public Picture(Raster raster, long maxWidth)
    {
        if (maxWidth < 1) {
            throw invalid("The width of a picture must be at least 1, not %s", maxWidth);
        }
        this.raster = raster;
        Grid grid = raster.grid();
        width = (int) min(maxWidth, grid.width());
        height = (int) max(1, Math.round((double) grid.height() * width / grid.width()));
        Limits.reserveResult("A picture of %s x %s pixels".formatted(width, height), (double) width * height * Integer.BYTES, WayOut.SMALLER_PICTURE);
        colors = new int[width * height];
        hidden = new boolean[colors.length];
    }

    /**
     * Bytes as they are, a band with a colour table in its colours, and other bands stretched over their own range.
     */
    public byte[] plainPng()
    {
        List<Band> bands = raster.bands();
        int[] table = Ints.toArray(bands.getFirst().info().colorTable());
        if (table.length > 0 && bands.size() < 3) {
            paint(sample(bands.getFirst()), value -> value >= 0 && value < table.length ? table[(int) value] : 0);
            return png();
        }
        boolean bytes = raster.pixelType() == PixelType.UINT8;
        Function<Pixels, Stretch> stretch = bytes ? _ -> Stretch.BYTES : Stretch::of;
        if (bands.size() < 3) {
            paintChannel(bands.getFirst(), stretch, GRAY);
        }
        else {
            paintRgb(bands, stretch);
        }
        if (bytes && (bands.size() == 2 || bands.size() == 4)) {
            paintChannel(bands.getLast(), stretch, 1 << 3 * Byte.SIZE);
        }
        else {
            makeOpaque();
        }
        return png();
    }

    /**
     * Band 1 in the colours of a map.
     */
    public byte[] coloredPng(ColorMap colorMap, Stretch stretch)
    {
        paint(sample(raster.band(1)), value -> colorMap.color(stretch.level(value)));
        return png();
    }

    /**
     * Three bands, which count from 1, as red, green and blue.
     */
    public byte[] compositePng(List<Long> bandNumbers, Stretch stretch)
    {
        if (bandNumbers.size() != 3) {
            throw invalid("A composite takes 3 bands, for red, green and blue, not %s", bandNumbers.size());
        }
        paintRgb(bandNumbers.stream().map(raster::band).collect(toImmutableList()), _ -> stretch);
        makeOpaque();
        return png();
    }

    private void paintRgb(List<Band> bands, Function<Pixels, Stretch> stretch)
    {
        for (int channel = 0; channel < 3; channel++) {
            paintChannel(bands.get(channel), stretch, 1 << (2 - channel) * Byte.SIZE);
        }
    }

    private void paintChannel(Band band, Function<Pixels, Stretch> stretchOf, int unit)
    {
        Pixels pixels = sample(band);
        Stretch stretch = stretchOf.apply(pixels);
        paint(pixels, value -> stretch.level(value) * unit);
    }

    private void paint(Pixels pixels, DoubleToIntFunction color)
    {
        double[] row = new double[width];
        for (int start = 0; start < colors.length; start += width) {
            Cancellation.poll();
            pixels.readValues(start, width, row, 0);
            for (int x = 0; x < width; x++) {
                hidden[start + x] |= Double.isNaN(row[x]);
                colors[start + x] |= color.applyAsInt(row[x]);
            }
        }
    }

    private void makeOpaque()
    {
        for (int i = 0; i < colors.length; i++) {
            colors[i] |= OPAQUE;
        }
    }

    private Pixels sample(Band band)
    {
        Grid grid = raster.grid();
        if (width == grid.width()) {
            return Limits.readWhole(raster, band);
        }
        MemoryBudget.reserve((long) colors.length * Double.BYTES);
        return band.source().overview((double) grid.width() / width)
                .map(overview -> sample(new Band(band.info(), overview.source()), overview.grid()))
                .orElseGet(() -> sample(band, Grid.unreferenced(grid.width(), grid.height())));
    }

    /**
     * The grid says where the band's pixels lie among the raster's.
     */
    private Pixels sample(Band band, Grid grid)
    {
        int[] columns = centers(width, raster.grid().width(), grid.upperLeftX(), grid.scaleX());
        int[] rows = centers(height, raster.grid().height(), grid.upperLeftY(), grid.scaleY());
        double[] values = new double[colors.length];
        for (Window piece : Pieces.of(grid.window())) {
            int left = firstFrom(columns, piece.x());
            int right = firstFrom(columns, piece.endX());
            int top = firstFrom(rows, piece.y());
            int bottom = firstFrom(rows, piece.endY());
            if (left == right || top == bottom) {
                continue;
            }
            Pixels pixels = band.read(piece);
            for (int y = top; y < bottom; y++) {
                for (int x = left; x < right; x++) {
                    values[y * width + x] = pixels.value((rows[y] - piece.y()) * piece.width() + columns[x] - piece.x());
                }
            }
        }
        return Pixels.wrap(PixelType.FLOAT64, width, height, values, null);
    }

    /**
     * A band's column or row under the centre of each of the picture's.
     */
    private static int[] centers(int count, int rasterCount, double origin, double scale)
    {
        int[] centers = new int[count];
        Arrays.setAll(centers, i -> (int) (((2.0 * i + 1) * rasterCount / (2.0 * count) - origin) / scale));
        return centers;
    }

    private static int firstFrom(int[] ascending, int value)
    {
        int index = Arrays.binarySearch(ascending, value);
        return index < 0 ? -index - 1 : index;
    }

    private byte[] png()
    {
        for (int i = 0; i < colors.length; i++) {
            colors[i] = hidden[i] ? 0 : colors[i];
        }
        return PngWriter.write(colors, width);
    }
}
