package io.trinoraster.core.zones;

import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.Pieces;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Window;

import java.util.List;

import static java.lang.Math.min;

/**
 * Feeds the values of a band, or of its part under a zone, to a sink. It reads a piece at a time, and only where pixels are selected.
 */
public final class BandValues
{
    private static final int BATCH = 2048;

    private final ValueSink sink;
    private final InvalidPixels invalidPixels;
    private final Pixels pixels;
    private final double[] batch;
    private int used;

    private BandValues(Pixels pixels, int pixelCount, InvalidPixels invalidPixels, ValueSink sink)
    {
        this.pixels = pixels;
        this.batch = new double[min(pixelCount, BATCH)];
        this.invalidPixels = invalidPixels;
        this.sink = sink;
    }

    public static void feed(Band band, Window window, ValueSink sink)
    {
        for (Window piece : Pieces.of(window)) {
            Pixels pixels = band.read(piece);
            BandValues values = new BandValues(pixels, pixels.size(), InvalidPixels.SKIPPED, sink);
            values.append(0, pixels.size());
            values.flush();
        }
    }

    /**
     * Each band goes to the sink at its position. The zone is rasterized once for all.
     */
    public static void feed(List<Band> bands, Zone zone, SelectionRule rule, InvalidPixels invalidPixels, List<? extends ValueSink> sinks)
    {
        zone.select(rule, runs -> {
            for (int index = 0; index < bands.size(); index++) {
                feed(bands.get(index), runs, invalidPixels, sinks.get(index));
            }
        });
    }

    public static void feed(Band band, PixelRuns runs, InvalidPixels invalidPixels, ValueSink sink)
    {
        Window window = runs.window();
        BandValues values = new BandValues(band.read(window), runs.pixelCount(), invalidPixels, sink);
        for (int run = 0; run < runs.count(); run++) {
            values.append(runs.offset(run, window), runs.length(run));
        }
        values.flush();
    }

    private void append(int offset, int length)
    {
        int done = 0;
        while (done < length) {
            if (used == batch.length) {
                flush();
            }
            int count = min(length - done, batch.length - used);
            if (invalidPixels == InvalidPixels.SKIPPED) {
                pixels.readValues(offset + done, count, batch, used);
            }
            else {
                pixels.readSamples(offset + done, count, batch, used);
            }
            used += count;
            done += count;
        }
    }

    private void flush()
    {
        sink.add(batch, used);
        used = 0;
    }
}
