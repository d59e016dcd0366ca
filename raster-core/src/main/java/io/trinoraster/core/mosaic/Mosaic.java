package io.trinoraster.core.mosaic;

import com.google.common.collect.ImmutableList;
import io.trinoraster.core.memory.Limits;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.BandInfo;
import io.trinoraster.core.model.Cancellation;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.model.Window;
import io.trinoraster.core.mosaic.Stack.PlacedLayer;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.trinoraster.core.model.RasterException.invalid;
import static java.lang.Math.min;

/**
 * One raster in the making from many on the same lattice. It holds its inputs as layers, and folds them into one whenever
 * they outweigh that, so memory follows the result and not the depth of a time series. Only the median needs them all.
 */
public final class Mosaic
{
    private static final int PIECE_WIDTH = 256;
    private static final int PIECE_HEIGHT = 64;

    private final MosaicMethod method;
    private final List<Layer> layers = new ArrayList<>();
    private Layout layout;
    private long retainedBytes;

    public Mosaic(MosaicMethod method)
    {
        this.method = method;
    }

    public MosaicMethod method()
    {
        return method;
    }

    /**
     * Adding these to another mosaic, in order, is adding all of this one's inputs.
     */
    public List<Layer> layers()
    {
        return ImmutableList.copyOf(layers);
    }

    public long retainedBytes()
    {
        return retainedBytes;
    }

    public void checkMethod(MosaicMethod other)
    {
        if (other != method) {
            throw invalid("A mosaic has one method, not both '%s' and '%s'", method.name().toLowerCase(Locale.ROOT), other.name().toLowerCase(Locale.ROOT));
        }
    }

    public void add(Raster raster)
    {
        // Before any pixel is read
        include(raster);
        append(new Layer(raster, Optional.empty()));
    }

    public void add(Layer layer)
    {
        include(layer.values());
        append(layer);
    }

    public void addAll(Mosaic other)
    {
        checkMethod(other.method);
        other.layers.forEach(this::add);
    }

    private void include(Raster raster)
    {
        layout = (layout == null ? Layout.of(raster) : layout).including(raster, method);
    }

    private void append(Layer layer)
    {
        layers.add(layer);
        retainedBytes += layer.retainedBytes();
        long foldedBytes = layout.grid().size() * layout.bands().size() * (foldedType().bytes() + (keepsCounts() ? Integer.BYTES : 1));
        if (method != MosaicMethod.MEDIAN && layers.size() > 2 && retainedBytes > 2 * foldedBytes) {
            // The engine accounts for this, since it replaces layers of twice its size
            Raster values = render(foldedType(), this::valueInfo, Stack::values);
            Layer folded = new Layer(values, keepsCounts() ? Optional.of(renderCounts()) : Optional.empty());
            layers.clear();
            layers.add(folded);
            retainedBytes = folded.retainedBytes();
        }
    }

    /**
     * Needs at least one input.
     */
    public Raster result()
    {
        PixelType type = method.resultType(layout.type());
        Limits.reserveResult(layout.grid().width(), layout.grid().height(), layout.bands().size(), type);
        return switch (method) {
            case FIRST, LAST, MIN, MAX, MEDIAN -> render(type, this::valueInfo, Stack::values);
            case SUM -> render(type, this::sumInfo, Stack::values);
            case MEAN -> render(type, this::valueInfo, Mosaic::means);
            case COUNT -> renderCounts();
        };
    }

    private boolean keepsCounts()
    {
        return method == MosaicMethod.MEAN || method == MosaicMethod.COUNT;
    }

    private PixelType foldedType()
    {
        // A count keeps one of the values, to mark where there are any
        return method == MosaicMethod.COUNT ? layout.type() : method.resultType(layout.type());
    }

    private BandInfo valueInfo(BandInfo shared)
    {
        if (method.picks()) {
            return shared;
        }
        // A computed value could equal the nodata value, and is no index of a colour
        return new BandInfo(OptionalDouble.empty(), shared.scale(), shared.offset(), shared.name(), shared.unit(), ImmutableList.of());
    }

    private BandInfo sumInfo(BandInfo shared)
    {
        // No one offset fits sums of different numbers of samples
        return shared.offset() == 0 ? valueInfo(shared) : namedOnly(shared);
    }

    private static BandInfo namedOnly(BandInfo shared)
    {
        return new BandInfo(OptionalDouble.empty(), 1, 0, shared.name(), Optional.empty(), ImmutableList.of());
    }

    private Raster renderCounts()
    {
        return render(PixelType.INT32, Mosaic::namedOnly, Stack::counts);
    }

    private static double[] means(Stack stack)
    {
        double[] values = stack.values();
        double[] counts = stack.counts();
        for (int i = 0; i < values.length; i++) {
            values[i] /= counts[i];
        }
        return values;
    }

    private Raster render(PixelType type, Function<BandInfo, BandInfo> describe, Function<Stack, double[]> outcome)
    {
        Grid grid = layout.grid();
        List<Band> bands = layout.bands().stream()
                .map(describe)
                .map(info -> new Band(info, Pixels.allocate(type, grid.width(), grid.height(), info.noData())))
                .collect(toImmutableList());
        Raster result = new Raster(grid, layout.crs(), type, bands, layout.tags());

        List<PlacedLayer> placed = layers.stream().map(layer -> new PlacedLayer(layer, layout.place(layer.values().grid()))).collect(toImmutableList());
        for (int y = 0; y < grid.height(); y += PIECE_HEIGHT) {
            Window strip = new Window(0, y, grid.width(), min(PIECE_HEIGHT, grid.height() - y));
            List<PlacedLayer> inStrip = reaching(placed, strip);
            for (int x = 0; x < grid.width(); x += PIECE_WIDTH) {
                Window piece = new Window(x, y, min(PIECE_WIDTH, grid.width() - x), strip.height());
                renderPiece(new Stack(method, reaching(inStrip, piece), piece), piece, outcome, result);
            }
        }
        return result;
    }

    private static void renderPiece(Stack stack, Window piece, Function<Stack, double[]> outcome, Raster result)
    {
        for (int band = 0; band < result.bands().size(); band++) {
            Cancellation.poll();
            Pixels target = Layer.pixels(result, band);
            for (int row = piece.y(); row < piece.endY(); row++) {
                stack.combine(band, row);
                target.writeValues(row * target.width() + piece.x(), piece.width(), outcome.apply(stack), 0);
            }
        }
    }

    private static List<PlacedLayer> reaching(List<PlacedLayer> layers, Window window)
    {
        return layers.stream().filter(layer -> layer.place().intersect(window).isPresent()).collect(toImmutableList());
    }
}
