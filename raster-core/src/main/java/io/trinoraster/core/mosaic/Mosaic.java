package io.trinoraster.core.mosaic;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import io.trinoraster.core.memory.Limits;
import io.trinoraster.core.memory.WayOut;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.BandInfo;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.mosaic.MosaicMethod.Kind;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.trinoraster.core.model.RasterException.invalid;
import static java.lang.Double.isFinite;
import static java.lang.Math.abs;

/**
 * One raster in the making from many on the same lattice. It holds its inputs as layers, and folds them into one whenever
 * they outweigh that, so memory follows the result and not the depth of a time series. Only percentiles and the mode need them all.
 */
public final class Mosaic
{
    // References weigh nothing, but a long series of them should be read by all workers, not by the one that ends the group
    private static final int MAX_DEPTH = 64;

    private final MosaicMethod method;
    private final List<Layer> layers = new ArrayList<>();
    private Layout layout;
    private long retainedBytes;
    private long layerPixels;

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

    /**
     * Needs at least one input.
     */
    public Grid grid()
    {
        return layout.grid();
    }

    /**
     * At most what {@link #result} takes, with its masks.
     */
    public long resultBytes()
    {
        return layout.grid().size() * layout.bands().stream().flatMap(this::resultInfos).count() * (1 + method.resultType(layout.type()).bytes());
    }

    public void checkMethod(MosaicMethod other)
    {
        if (!other.equals(method)) {
            throw invalid("A mosaic has one method, not both '%s' and '%s'", method, other);
        }
    }

    public void add(Raster raster)
    {
        add(raster, 0);
    }

    /**
     * Only a trend uses the time, and it takes only the first band.
     */
    public void add(Raster raster, double time)
    {
        if (!isFinite(time)) {
            throw invalid("A trend needs finite times, not %s", time);
        }
        if (method.kind() == Kind.BEST) {
            raster.band((long) method.parameter());
        }
        Raster input = method.kind() == Kind.TREND ? raster.withBands(raster.pixelType(), ImmutableList.of(raster.band(1))) : raster;
        // Before any pixel is read
        include(input);
        append(new Layer(ImmutableList.of(input), time));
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
        layerPixels += layer.values().grid().size();
        if (method.folds() && layers.size() > 2 && (retainedBytes > 2 * foldedBytes() || layerPixels > MAX_DEPTH * layout.grid().size())) {
            Layer folded = fold();
            layers.clear();
            layers.add(folded);
            retainedBytes = folded.retainedBytes();
            layerPixels = layout.grid().size();
        }
    }

    private long foldedBytes()
    {
        // With a byte for a mask
        return layout.grid().size() * layout.bands().size() * (1 + method.foldedTypes(layout.type()).stream().mapToInt(PixelType::bytes).sum());
    }

    private Layer fold()
    {
        // The engine accounts for this, since it is part of the aggregate's state
        List<Raster> planes = new ArrayList<>();
        for (PixelType type : method.foldedTypes(layout.type())) {
            planes.add(allocate(type, Lists.transform(layout.bands(), planes.isEmpty() ? this::valueInfo : _ -> BandInfo.PLAIN)));
        }
        new Rendering(method, layout, layers).fill(Reducer::folded, band -> Lists.transform(planes, plane -> plane.bands().get(band)));
        return new Layer(planes, 0);
    }

    /**
     * Needs at least one input.
     */
    public Raster result()
    {
        PixelType type = method.resultType(layout.type());
        List<BandInfo> infos = layout.bands().stream().flatMap(this::resultInfos).collect(toImmutableList());
        Limits.reserveResult(layout.grid().width(), layout.grid().height(), infos.size(), type, WayOut.MOSAIC_BY_TILE);
        Raster result = allocate(type, infos);
        new Rendering(method, layout, layers).fill(Reducer::result, Lists.partition(result.bands(), infos.size() / layout.bands().size())::get);
        return result;
    }

    private Raster allocate(PixelType type, List<BandInfo> infos)
    {
        Grid grid = layout.grid();
        List<Band> bands = infos.stream().map(info -> new Band(info, Pixels.allocate(type, grid.width(), grid.height(), info.noData()))).collect(toImmutableList());
        return new Raster(grid, layout.crs(), type, bands, layout.tags());
    }

    private Stream<BandInfo> resultInfos(BandInfo shared)
    {
        BandInfo namedOnly = computed(1, 0, shared.name(), Optional.empty());
        return switch (method.kind()) {
            case FIRST, LAST, MIN, MAX, MEAN, MODE, PERCENTILE, BEST -> Stream.of(valueInfo(shared));
            // No one offset fits sums of different numbers of samples
            case SUM -> Stream.of(shared.offset() == 0 ? valueInfo(shared) : namedOnly);
            case COUNT -> Stream.of(namedOnly);
            case STDDEV -> Stream.of(computed(abs(shared.scale()), 0, shared.name(), shared.unit()));
            case TREND -> Stream.of(computed(shared.scale(), 0, Optional.of("slope"), Optional.empty()), computed(shared.scale(), shared.offset(), Optional.of("intercept"), shared.unit()));
        };
    }

    private BandInfo valueInfo(BandInfo shared)
    {
        return method.picks() ? shared : computed(shared.scale(), shared.offset(), shared.name(), shared.unit());
    }

    // A computed value could equal the nodata value, and is no index of a colour
    private static BandInfo computed(double scale, double offset, Optional<String> name, Optional<String> unit)
    {
        return new BandInfo(OptionalDouble.empty(), scale, offset, name, unit, ImmutableList.of());
    }
}
