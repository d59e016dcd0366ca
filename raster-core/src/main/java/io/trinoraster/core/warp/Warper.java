package io.trinoraster.core.warp;

import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Streams;
import io.trinoraster.core.memory.Limits;
import io.trinoraster.core.memory.WayOut;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.ComputedValues;
import io.trinoraster.core.model.Geolocation;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.Overview;
import io.trinoraster.core.model.Pieces;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.model.Window;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.trinoraster.core.warp.Resampling.BILINEAR;
import static io.trinoraster.core.warp.Resampling.NEAREST;
import static java.lang.Math.min;
import static jdk.incubator.vector.VectorOperators.MAX;
import static jdk.incubator.vector.VectorOperators.MIN;

/**
 * Computes a window of a target grid from a source's bands. The window may reach outside the grid.
 */
final class Warper
{
    // A block's arrays stay in the processor's cache
    private static final int BLOCK_SIDE = 128;
    // gdalwarp takes an overview that is coarser than the target by less than this
    private static final double OVERVIEW_SLACK = 0.1;

    private final WarpTarget target;
    private final Resampling resampling;
    private final Function<GridMapping, Reduction> reductions;

    private Warper(WarpTarget target, Function<GridMapping, Reduction> reductions)
    {
        this.target = target;
        this.resampling = target.resampling();
        this.reductions = reductions;
    }

    static Warper ontoWholeGrid(WarpTarget target)
    {
        return new Warper(target, Reduction::of);
    }

    /**
     * Its kernels do not narrow at the source's edge, so the tiles of a grid fit together.
     */
    static Warper ontoTile(WarpTarget target)
    {
        return new Warper(target, Reduction::ofTile);
    }

    /**
     * The whole target, within the limit of one value.
     */
    Raster warp(Raster source, Optional<Geolocation> geolocation)
    {
        Grid grid = target.grid();
        PixelType type = resampling.resultType(source.pixelType());
        Limits.reserveResult(grid.width(), grid.height(), source.bands().size(), type, WayOut.COARSER_GRID);
        List<Pixels> results = geolocation
                .map(places -> fill(source, new GridMapping(grid, new AffineGeolocation(grid, target.crs()), source.grid(), places), grid.window()))
                .orElseGet(() -> read(source, grid.window()));
        List<Band> bands = Streams.zip(source.bands().stream(), results.stream(), (band, pixels) -> new Band(resampling.resultInfo(band.info()), pixels)).collect(toImmutableList());
        return new Raster(grid, target.crs(), type, bands, source.tags());
    }

    /**
     * The window of each band. Bands that are best read at the same resolution share the search for their positions.
     */
    List<Pixels> read(Raster source, Window window)
    {
        List<Raster> levels = levels(source);
        if (levels.stream().map(Raster::grid).distinct().count() > 1) {
            return levels.stream().map(level -> fill(level, target.mappingTo(level), window).getFirst()).collect(toImmutableList());
        }
        Raster level = levels.getFirst().withBands(source.pixelType(), levels.stream().map(band -> band.band(1)).collect(toImmutableList()));
        return fill(level, target.mappingTo(level), window);
    }

    /**
     * Each band as a raster, which is the overview that gdalwarp would read in its place.
     */
    List<Raster> levels(Raster source)
    {
        double reduction = overviewReduction(source);
        return source.bands().stream()
                .map(band -> (reduction > 1 ? band.source().overview(reduction + OVERVIEW_SLACK) : Optional.<Overview>empty())
                        .map(overview -> new Raster(overview.placeOn(source.grid()), source.crs(), source.pixelType(), ImmutableList.of(new Band(band.info(), overview.source())), source.tags()))
                        .orElseGet(() -> source.withBands(source.pixelType(), ImmutableList.of(band))))
                .collect(toImmutableList());
    }

    private double overviewReduction(Raster source)
    {
        if (resampling.needsEveryPixel() || source.bands().stream().allMatch(band -> band.source().file().isEmpty())) {
            return 1;
        }
        Reduction reduction = Reduction.ofTile(target.mappingTo(source));
        return reduction.isSlight() ? 1 : min(reduction.across(), reduction.down());
    }

    private List<Pixels> fill(Raster source, GridMapping mapping, Window window)
    {
        List<Pixels> results = source.bands().stream()
                .map(band -> Pixels.allocate(resampling.resultType(source.pixelType()), window.width(), window.height(), resampling.resultInfo(band.info()).noData()))
                .collect(toImmutableList());
        Optional<Window> aligned = mapping.alignedWindow();
        Optional<Window> filled = target.onEarth(window);
        if (aligned.isPresent()) {
            filled = filled.flatMap(source.grid().window().shift(-aligned.get().x(), -aligned.get().y())::intersect);
        }
        else if (target.grid().window().contains(window)) {
            // A small source costs what it covers, not what the target holds
            filled = filled.flatMap(part -> mapping.inverse().reach(1).flatMap(part::intersect));
        }
        if (!filled.equals(Optional.of(window))) {
            results.forEach(result -> result.invalidate(0, result.size()));
        }
        filled.ifPresent(part -> aligned.ifPresentOrElse(
                place -> copy(source, place, part, window, results),
                () -> resample(source, mapping, part, window, results)));
        return results;
    }

    private static void copy(Raster source, Window place, Window part, Window window, List<Pixels> results)
    {
        for (Window piece : Pieces.of(part.shift(place.x(), place.y()))) {
            double[] values = new double[piece.width()];
            for (int band = 0; band < results.size(); band++) {
                Pixels pixels = source.bands().get(band).read(piece);
                for (int row = 0; row < piece.height(); row++) {
                    pixels.readValues(row * piece.width(), piece.width(), values, 0);
                    results.get(band).writeValues((piece.y() - place.y() - window.y() + row) * window.width() + piece.x() - place.x() - window.x(), piece.width(), values, 0);
                }
            }
        }
    }

    private void resample(Raster source, GridMapping mapping, Window part, Window window, List<Pixels> results)
    {
        if (resampling == Resampling.NEAREST && EnlargingNearest.takes(mapping)) {
            forEachBlock(part, EnlargingNearest.BLOCK_SIDE, block -> EnlargingNearest.warp(mapping, source.bands(), block, window, results));
            return;
        }
        int width = min(BLOCK_SIDE, part.width());
        int height = min(BLOCK_SIDE, part.height());
        Reduction reduction = resampling.radius() > 0 ? reductions.apply(mapping) : Reduction.NONE;
        Supplier<Sampler> sampler = Suppliers.memoize(() -> sampler(mapping, reduction, width, height));
        Supplier<double[]> values = Suppliers.memoize(() -> new double[width * height]);
        Consumer<Window> sample = block -> {
            sampler.get().moveTo(block);
            for (int band = 0; band < results.size(); band++) {
                sampler.get().sample(source.bands().get(band), values.get());
                write(resampling, values.get(), block.shift(-window.x(), -window.y()), results.get(band));
            }
        };
        if (resampling != Resampling.BILINEAR || !reduction.isSlight() || !WholeNumberBilinear.takes(source.pixelType())) {
            forEachBlock(part, BLOCK_SIDE, sample);
            return;
        }
        WholeNumberBilinear bilinear = new WholeNumberBilinear(mapping, source.pixelType());
        forEachBlock(part, WholeNumberBilinear.BLOCK_SIDE, block -> {
            if (!bilinear.warp(source.bands(), block, window, results)) {
                forEachBlock(block, BLOCK_SIDE, sample);
            }
        });
    }

    private static void forEachBlock(Window part, int side, Consumer<Window> action)
    {
        for (int y = part.y(); y < part.endY(); y += side) {
            for (int x = part.x(); x < part.endX(); x += side) {
                action.accept(new Window(x, y, min(side, part.endX() - x), min(side, part.endY() - y)));
            }
        }
    }

    private Sampler sampler(GridMapping mapping, Reduction reduction, int width, int height)
    {
        return switch (resampling) {
            case NEAREST, BILINEAR, BICUBIC -> reduction.isSlight() ? new PointSampler(mapping, resampling, width * height) : new AreaSampler(mapping, resampling, reduction, width * height);
            case AVERAGE, SUM, MODE, MIN, MAX -> new FootprintSampler(mapping, resampling, width, height);
        };
    }

    static void write(Resampling resampling, double[] values, Window block, Pixels result)
    {
        if (!resampling.picks()) {
            ComputedValues.round(result.type(), values, (int) block.size());
            ComputedValues.avoidNoData(result, values, (int) block.size());
        }
        for (int row = 0; row < block.height(); row++) {
            result.writeValues((block.y() + row) * result.width() + block.x(), block.width(), values, row * block.width());
        }
    }
}
