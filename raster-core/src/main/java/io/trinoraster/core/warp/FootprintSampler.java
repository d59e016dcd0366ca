package io.trinoraster.core.warp;

import io.trinoraster.core.memory.MemoryBudget;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.Cancellation;
import io.trinoraster.core.model.Pieces;
import io.trinoraster.core.model.Window;
import org.locationtech.jts.geom.Envelope;

import java.util.Arrays;
import java.util.Optional;

import static io.trinoraster.core.warp.Resampling.BILINEAR;
import static io.trinoraster.core.warp.Resampling.NEAREST;
import static java.lang.Double.NaN;
import static java.lang.Math.ceil;
import static java.lang.Math.floor;
import static jdk.incubator.vector.VectorOperators.MAX;
import static jdk.incubator.vector.VectorOperators.MIN;

/**
 * Gives each pixel a statistic of the valid source pixels under it. It is valid if there are any.
 * The source is read in windows of bounded size, so one pixel may cover more than memory holds.
 */
final class FootprintSampler
        implements Sampler
{
    private final GridMapping mapping;
    private final double turn;
    private final PixelOutlines outlines;
    private final FootprintStatistic statistic;
    private final double[][] blockOutlines;
    private final Envelope box = new Envelope();
    private Window block;
    private double[] window = new double[0];

    FootprintSampler(GridMapping mapping, Resampling resampling, int width, int height)
    {
        this.mapping = mapping;
        turn = mapping.columnsPerTurn();
        outlines = new PixelOutlines(mapping, resampling, width, height);
        statistic = switch (resampling) {
            case AVERAGE -> new BoxStatistic.Average();
            case MODE -> new BoxStatistic.Mode();
            case MIN -> new BoxStatistic.Extreme(-1);
            case MAX -> new BoxStatistic.Extreme(1);
            case SUM -> new RingSum();
            case NEAREST, BILINEAR, BICUBIC -> throw new IllegalArgumentException(resampling + " is no statistic");
        };
        blockOutlines = new double[width * height][];
    }

    @Override
    public void moveTo(Window newBlock)
    {
        block = newBlock;
        outlines.moveTo(block);
        for (int row = block.y(); row < block.endY(); row++) {
            for (int column = block.x(); column < block.endX(); column++) {
                blockOutlines[index(column, row)] = outlines.of(column, row);
            }
        }
    }

    @Override
    public void sample(Band band, double[] values)
    {
        Arrays.fill(values, NaN);
        sample(band, block, values);
    }

    private void sample(Band band, Window part, double[] values)
    {
        Cancellation.poll();
        Optional<Window> reach = reach(part).filter(present -> JoinedPixels.mayHoldValues(band, present));
        if (reach.isEmpty()) {
            return;
        }
        if (reach.get().size() <= PointSampler.MAX_WINDOW_PIXELS) {
            load(band, reach.get());
            for (int row = part.y(); row < part.endY(); row++) {
                for (int column = part.x(); column < part.endX(); column++) {
                    gather(blockOutlines[index(column, row)], reach.get());
                    values[index(column, row)] = statistic.finish();
                }
            }
        }
        else if (part.size() > 1) {
            SourcePositions.halves(part).forEach(half -> sample(band, half, values));
        }
        else {
            for (Window piece : Pieces.of(reach.get())) {
                if (JoinedPixels.mayHoldValues(band, piece)) {
                    load(band, piece);
                    gather(blockOutlines[index(part.x(), part.y())], piece);
                }
            }
            values[index(part.x(), part.y())] = statistic.finish();
        }
    }

    private Optional<Window> reach(Window part)
    {
        Envelope all = new Envelope();
        for (int row = part.y(); row < part.endY(); row++) {
            for (int column = part.x(); column < part.endX(); column++) {
                measure(blockOutlines[index(column, row)]);
                for (int copy = firstCopy(); copy <= lastCopy(); copy++) {
                    if (box.getMaxY() > 0 && box.getMinY() < mapping.to().height()) {
                        all.expandToInclude(box.getMinX() + copy * turn, box.getMinY());
                        all.expandToInclude(box.getMaxX() + copy * turn, box.getMaxY());
                    }
                }
            }
        }
        return mapping.pixelsUnder(all);
    }

    private void gather(double[] outline, Window loaded)
    {
        measure(outline);
        for (int copy = firstCopy(); copy <= lastCopy(); copy++) {
            statistic.add(outline, copy * turn - loaded.x(), -loaded.y(), window, loaded.width(), loaded.height());
        }
    }

    private void measure(double[] outline)
    {
        box.setToNull();
        for (int i = 0; i < outline.length; i += 2) {
            box.expandToInclude(outline[i], outline[i + 1]);
        }
    }

    /**
     * The turns of the Earth by which the measured outline can move and meet the source.
     */
    private int firstCopy()
    {
        return turn == 0 || box.isNull() ? 0 : (int) floor(-box.getMaxX() / turn) + 1;
    }

    private int lastCopy()
    {
        if (box.isNull()) {
            return -1;
        }
        return turn == 0 ? 0 : (int) ceil((mapping.to().width() - box.getMinX()) / turn) - 1;
    }

    private void load(Band band, Window piece)
    {
        if (window.length < piece.size()) {
            MemoryBudget.reserveCopies(piece.size() * Double.BYTES);
            window = new double[(int) piece.size()];
        }
        band.read(piece).readValues(0, (int) piece.size(), window, 0);
    }

    private int index(int column, int row)
    {
        return (row - block.y()) * block.width() + column - block.x();
    }
}
