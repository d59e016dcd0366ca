package io.trinoraster.core.warp;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.collect.Streams;
import io.trinoraster.core.crs.CoordinateSystems;
import io.trinoraster.core.memory.Limits;
import io.trinoraster.core.memory.WayOut;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.BandInfo;
import io.trinoraster.core.model.ConstantPixels;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.model.Window;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.trinoraster.core.model.RasterException.invalid;
import static java.lang.Math.max;
import static java.lang.Math.min;

/**
 * A warp in the making of a layer that comes in pieces. It keeps of each piece what the target needs, and warps them as one,
 * so that no kernel stops at a piece's edge. Where pieces overlap, the earlier valid pixel counts.
 */
public final class PieceWarp
{
    private static final int PIECE_BYTES = 256;
    private static final int BAND_BYTES = 64;
    // A fold passes over the whole result, which must stay little next to the work on its pieces
    private static final int RESULTS_PER_FOLD = 8;

    private final WarpTarget target;
    private final List<Raster> pieces = new ArrayList<>();
    private Raster description;
    private long retainedBytes;

    public PieceWarp(WarpTarget target)
    {
        this.target = target;
    }

    public WarpTarget target()
    {
        return target;
    }

    /**
     * One pixel with what the inputs share: a type that holds them, their bands' descriptions and their tags.
     */
    public Raster description()
    {
        return description;
    }

    /**
     * What is kept of the inputs, in their order.
     */
    public List<Raster> pieces()
    {
        return ImmutableList.copyOf(pieces);
    }

    public long retainedBytes()
    {
        return PIECE_BYTES + retainedBytes;
    }

    public void checkTarget(WarpTarget other)
    {
        if (other.resampling() != target.resampling()) {
            throw invalid("A group is warped by one algorithm, not by both %s and %s", target.resampling().sqlName(), other.resampling().sqlName());
        }
        if (!other.grid().matches(target.grid()) || !CoordinateSystems.same(other.crs(), target.crs())) {
            throw invalid("All rows of a group must have the same reference. Group by the x and y that RS_Cells gives with each cell");
        }
    }

    public void add(Raster raster)
    {
        Warp.checkBothPlaced(raster.crs(), target.crs());
        describe(raster);
        GridMapping mapping = target.mappingTo(raster);
        if (target.resampling() == Resampling.NEAREST && holdsPixels(raster)) {
            Optional<Window> covered = mapping.inverse().reach(1);
            if (covered.isEmpty()) {
                return;
            }
            if (covered.get().size() < min(raster.grid().size(), target.grid().size())) {
                keep(warped(raster, covered.get()));
                return;
            }
        }
        double margin = 1;
        if (target.resampling().radius() > 0) {
            Reduction reduction = Reduction.ofTile(mapping);
            margin += target.resampling().radius() * max(reduction.across(), reduction.down());
        }
        mapping.reach(margin).ifPresent(window -> keep(needed(raster, window)));
    }

    public void addAll(PieceWarp other)
    {
        checkTarget(other.target);
        describe(other.description);
        other.pieces.forEach(this::keep);
    }

    /**
     * Adds one of the {@link #pieces} of another warp onto the same target, once its description has been passed to {@link #describe}.
     */
    public void restore(Raster piece)
    {
        keep(needed(piece, piece.grid().window()));
    }

    /**
     * Zoomed out, a piece is least as its part of the result, and is made that by the thread that reads it.
     */
    private Raster warped(Raster raster, Window covered)
    {
        Limits.reserveResult(covered.width(), covered.height(), raster.bands().size(), raster.pixelType());
        List<Band> bands = Streams.zip(raster.bands().stream(), Warper.ontoTile(target).read(raster, covered).stream(), (band, pixels) -> new Band(band.info(), pixels)).collect(toImmutableList());
        return new Raster(target.grid().crop(covered), target.crs(), raster.pixelType(), bands, ImmutableMap.of());
    }

    private static boolean holdsPixels(Raster raster)
    {
        return raster.bands().stream().anyMatch(band -> band.source().holdsPixels());
    }

    /**
     * Pixels are copied, so that none keeps a page alive. References stay whole, which costs nothing and lets them use overviews.
     */
    private static Raster needed(Raster raster, Window window)
    {
        if (!holdsPixels(raster)) {
            return raster;
        }
        Limits.reserveResult(window.width(), window.height(), raster.bands().size(), raster.pixelType());
        List<Band> bands = raster.bands().stream().map(band -> new Band(band.info(), band.read(window))).collect(toImmutableList());
        return new Raster(raster.grid().crop(window), raster.crs(), raster.pixelType(), bands, ImmutableMap.of());
    }

    private void keep(Raster piece)
    {
        pieces.add(piece);
        retainedBytes += retainedBytes(piece);
        double resultBytes = (double) target.grid().size() * description.bands().size() * (description.pixelType().bytes() + 1);
        // These need no piece's neighbours, so memory can follow the result however many pieces there are
        if (target.resampling().takesPiecesSingly() && pieces.size() > 1 && retainedBytes > RESULTS_PER_FOLD * resultBytes) {
            Raster folded = render();
            pieces.clear();
            pieces.add(folded);
            retainedBytes = retainedBytes(folded);
        }
    }

    private static long retainedBytes(Raster piece)
    {
        return PIECE_BYTES + piece.bands().stream()
                .mapToLong(band -> BAND_BYTES + (band.source() instanceof Pixels pixels ? pixels.sizeInBytes() : band.source().descriptionBytes()))
                .sum();
    }

    /**
     * Takes in a raster's type, band descriptions and tags, but none of its pixels.
     */
    public void describe(Raster raster)
    {
        Raster known = description == null ? raster : description;
        if (raster.bands().size() != known.bands().size()) {
            throw invalid("The pieces of a layer need the same number of bands, not %s and %s. Pick them with RS_Band", known.bands().size(), raster.bands().size());
        }
        PixelType type = known.pixelType().widen(raster.pixelType());
        description = new Raster(
                Grid.unreferenced(1, 1),
                Crs.NONE,
                type,
                Streams.zip(known.bands().stream(), raster.bands().stream(), (first, second) -> new Band(first.info().sharedWith(second.info()), new ConstantPixels(type, 0))).collect(toImmutableList()),
                Maps.filterEntries(known.tags(), tag -> tag.getValue().equals(raster.tags().get(tag.getKey()))));
    }

    /**
     * Needs at least one input.
     */
    public Raster result()
    {
        Limits.reserveResult(target.grid().width(), target.grid().height(), description.bands().size(), target.resampling().resultType(description.pixelType()), WayOut.COARSER_GRID);
        return render();
    }

    private Raster render()
    {
        Resampling resampling = target.resampling();
        PixelType type = resampling.resultType(description.pixelType());
        Warper warper = Warper.ontoTile(target);
        List<List<Raster>> levels = pieces.stream().map(warper::levels).collect(toImmutableList());
        ImmutableList.Builder<Band> bands = ImmutableList.builder();
        for (int band = 0; band < description.bands().size(); band++) {
            int index = band;
            BandInfo info = resampling.resultInfo(description.bands().get(band).info());
            Pixels result = Pixels.allocate(type, target.grid().width(), target.grid().height(), info.noData());
            new Lattices(target, Lists.transform(levels, piece -> piece.get(index))).warpInto(result);
            bands.add(new Band(info, result));
        }
        return new Raster(target.grid(), target.crs(), type, bands.build(), description.tags());
    }
}
