package io.trinoraster.map.layers;

import io.trinoraster.map.trino.Job;
import io.trinoraster.map.trino.SideJob;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

/**
 * Draws neighbouring tiles that are asked for together by one query, which plans once and reads the rows that they share once.
 * The query is cancelled when all its tiles are.
 */
final class TileBatches
{
    // A page or QGIS asks for a view's tiles within a few milliseconds. A larger tile has more to gain by waiting: 5 ms at 256 pixels, 20 ms at 512
    private static final long WAIT_NANOS_PER_PIXEL = 75;

    private final Painter painter;
    private final List<Batch> gathering = new ArrayList<>();

    interface Painter
    {
        /**
         * A PNG for each tile, in their order.
         */
        List<byte[]> paint(Job job, TileBlock block, Style style)
                throws SQLException;
    }

    private static final class Batch
    {
        private final Style style;
        private final CompletableFuture<Void> gathered = new CompletableFuture<>();
        private TileBlock block;
        private SideJob<List<byte[]>> drawing;
        private int waiting = 1;

        Batch(Style style, Tile first)
        {
            this.style = style;
            block = new TileBlock(List.of(first));
        }
    }

    TileBatches(Painter painter)
    {
        this.painter = painter;
    }

    byte[] draw(Job job, Tile tile, Style style)
            throws SQLException
    {
        job.checkNotCancelled();
        Batch batch = join(tile, style);
        try {
            return batch.drawing.await(job).get(batch.block.tiles().indexOf(tile));
        }
        catch (SQLException e) {
            if (batch.block.tiles().size() == 1) {
                throw e;
            }
        }
        finally {
            leave(batch);
        }
        // The fault may lie under another tile
        return painter.paint(job, new TileBlock(List.of(tile)), style).getFirst();
    }

    private synchronized Batch join(Tile tile, Style style)
    {
        for (Batch batch : gathering) {
            if (batch.waiting > 0 && batch.style.equals(style) && batch.block.hasRoomFor(tile)) {
                batch.block = batch.block.with(tile);
                batch.waiting++;
                if (batch.block.isFull()) {
                    batch.gathered.complete(null);
                }
                return batch;
            }
        }
        Batch batch = new Batch(style, tile);
        gathering.add(batch);
        batch.drawing = SideJob.start(job -> {
            batch.gathered.completeOnTimeout(null, WAIT_NANOS_PER_PIXEL * tile.size() * tile.size(), NANOSECONDS).join();
            return painter.paint(job, close(batch), style);
        });
        return batch;
    }

    private synchronized TileBlock close(Batch batch)
    {
        gathering.remove(batch);
        return batch.block;
    }

    private void leave(Batch batch)
    {
        boolean last;
        synchronized (this) {
            last = --batch.waiting == 0;
        }
        // Outside the lock, since a cancel is a request to Trino
        if (last) {
            batch.drawing.close();
        }
    }
}
