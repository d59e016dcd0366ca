package io.trinoraster.core.warp;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import io.trinoraster.core.crs.CoordinateSystems;
import io.trinoraster.core.memory.MemoryBudget;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.BandInfo;
import io.trinoraster.core.model.Cancellation;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.Pieces;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.model.Window;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.trinoraster.core.warp.Resampling.BILINEAR;
import static io.trinoraster.core.warp.Resampling.NEAREST;
import static java.lang.Double.NaN;
import static java.lang.Double.isNaN;
import static java.lang.Math.max;
import static java.lang.Math.min;
import static jdk.incubator.vector.VectorOperators.MAX;
import static jdk.incubator.vector.VectorOperators.MIN;

/**
 * Pieces of one band, joined wherever their pixels line up. Each lattice is warped as one raster, and the results are combined.
 */
final class Lattices
{
    private final WarpTarget target;
    private final List<Lattice> lattices = new ArrayList<>();

    private record Lattice(Grid origin, Crs crs, List<JoinedPixels.Piece> pieces)
    {
        Optional<Window> place(Raster piece)
        {
            return CoordinateSystems.same(crs, piece.crs()) ? origin.windowOf(piece.grid()) : Optional.empty();
        }

        Window extent()
        {
            return pieces.stream().map(JoinedPixels.Piece::place).reduce(Window::span).orElseThrow();
        }

        Raster join(List<JoinedPixels.Shadow> shadows)
        {
            Window extent = extent();
            List<JoinedPixels.Piece> moved = pieces.stream().map(piece -> new JoinedPixels.Piece(piece.band(), piece.place().shift(-extent.x(), -extent.y()))).collect(toImmutableList());
            return new Raster(origin.crop(extent), crs, PixelType.FLOAT64, ImmutableList.of(new Band(BandInfo.PLAIN, new JoinedPixels(moved, shadows))), ImmutableMap.of());
        }
    }

    /**
     * A joined lattice, and the window of the target that it can reach.
     */
    private record Placed(Lattice lattice, Raster raster, Window reach) {}

    Lattices(WarpTarget target, List<Raster> pieces)
    {
        this.target = target;
        pieces.forEach(this::add);
    }

    private void add(Raster piece)
    {
        Cancellation.poll();
        for (Lattice lattice : target.resampling().takesPiecesSingly() ? ImmutableList.<Lattice>of() : lattices) {
            Optional<Window> place = lattice.place(piece);
            if (place.isPresent()) {
                lattice.pieces().add(new JoinedPixels.Piece(piece.band(1), place.get()));
                return;
            }
        }
        lattices.add(new Lattice(piece.grid(), piece.crs(), Lists.newArrayList(new JoinedPixels.Piece(piece.band(1), piece.grid().window()))));
    }

    void warpInto(Pixels result)
    {
        List<Placed> placed = new ArrayList<>();
        for (Lattice lattice : lattices) {
            Raster joined = lattice.join(ImmutableList.of());
            target.mappingTo(joined).inverse().reach(1).ifPresent(reach -> placed.add(new Placed(lattice, joined, reach)));
        }
        for (Window piece : Pieces.of(result.window())) {
            MemoryBudget.reserveCopies(3 * piece.size() * Double.BYTES);
            double[] values = new double[(int) piece.size()];
            Arrays.fill(values, NaN);
            for (int index = 0; index < placed.size(); index++) {
                Optional<Window> part = placed.get(index).reach().intersect(piece);
                if (part.isPresent()) {
                    Raster source = withoutCounted(placed.get(index), placed.subList(0, index));
                    combine(Warper.ontoTile(target).read(source, part.get()).getFirst(), part.get().shift(-piece.x(), -piece.y()), values, piece.width());
                }
            }
            Warper.write(target.resampling(), values, piece, result);
        }
    }

    /**
     * A sum adds up the lattices, so each leaves out the pixels whose centres an earlier one has a value for.
     */
    private Raster withoutCounted(Placed later, List<Placed> earlier)
    {
        if (target.resampling() != Resampling.SUM) {
            return later.raster();
        }
        Warper ontoLater = Warper.ontoTile(new WarpTarget(later.raster().grid(), later.raster().crs(), Resampling.NEAREST));
        return later.lattice().join(earlier.stream()
                .filter(other -> other.reach().intersect(later.reach()).isPresent())
                .<JoinedPixels.Shadow>map(other -> window -> ontoLater.read(other.raster(), window).getFirst())
                .collect(toImmutableList()));
    }

    private void combine(Pixels warped, Window place, double[] values, int width)
    {
        double[] run = new double[place.width()];
        for (int row = 0; row < place.height(); row++) {
            warped.readValues(row * place.width(), place.width(), run, 0);
            int start = (place.y() + row) * width + place.x();
            for (int i = 0; i < run.length; i++) {
                if (!isNaN(run[i])) {
                    values[start + i] = isNaN(values[start + i]) ? run[i] : combine(values[start + i], run[i]);
                }
            }
        }
    }

    private double combine(double earlier, double later)
    {
        return switch (target.resampling()) {
            case SUM -> earlier + later;
            case MIN -> min(earlier, later);
            case MAX -> max(earlier, later);
            case NEAREST, BILINEAR, BICUBIC, AVERAGE, MODE -> earlier;
        };
    }
}
