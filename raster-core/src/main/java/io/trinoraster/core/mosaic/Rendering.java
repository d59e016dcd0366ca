package io.trinoraster.core.mosaic;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import io.trinoraster.core.memory.MemoryBudget;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.Cancellation;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Window;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static java.lang.Math.clamp;
import static java.lang.Math.min;

/**
 * Runs a mosaic's layers through its method, a piece at a time. A layer is read only under the piece.
 */
final class Rendering
{
    // Multiples of the side of a stored block
    private static final int PIECE_WIDTH = 256;
    private static final int PIECE_HEIGHT = 64;
    // Each read of a file checks its header, and may set up a warp and a script
    private static final int FILE_PIECE_HEIGHT = 256;
    // How many values a method that keeps them all may have for a piece
    private static final int RANKED_VALUES = 1 << 22;
    // The values of so many pixels stay in the processor's cache while they are gathered and sorted
    private static final int RANKED_TOGETHER = 512;

    private record PlacedLayer(Layer layer, Window place) {}

    private record LayerPart(Layer layer, Window place, List<Pixels> planes) {}

    private final MosaicMethod method;
    private final Layout layout;
    private final List<PlacedLayer> layers;
    private final int pieceWidth;
    private final int pieceHeight;
    private final int reducedHeight;
    private final Reducer reducer;
    private final double[][] runs;
    private long reservedBytes;

    Rendering(MosaicMethod method, Layout layout, List<Layer> layers)
    {
        this.method = method;
        this.layout = layout;
        this.layers = layers.stream().map(layer -> new PlacedLayer(layer, layout.place(layer.values().grid()))).collect(toImmutableList());
        int room = method.folds() ? RANKED_VALUES : RANKED_VALUES / layers.size();
        pieceWidth = min(layout.grid().width(), room >= PIECE_WIDTH * PIECE_HEIGHT ? PIECE_WIDTH : PIECE_HEIGHT);
        boolean readsFiles = layers.stream().flatMap(layer -> layer.values().bands().stream()).anyMatch(band -> band.source().file().isPresent());
        pieceHeight = min(layout.grid().height(), Integer.highestOneBit(clamp(room / pieceWidth, 1, readsFiles ? FILE_PIECE_HEIGHT : PIECE_HEIGHT)));
        reducedHeight = method.folds() ? pieceHeight : min(pieceHeight, RANKED_TOGETHER / pieceWidth);
        reducer = method.reducer(pieceWidth * reducedHeight);
        runs = new double[method.foldedTypes(layout.type()).size() + 1][pieceWidth];
    }

    /**
     * Fills each band's targets with the first planes of the outcome.
     */
    void fill(Function<Reducer, List<double[]>> outcome, IntFunction<List<Band>> targets)
    {
        Grid grid = layout.grid();
        for (int y = 0; y < grid.height(); y += pieceHeight) {
            Window strip = new Window(0, y, grid.width(), min(pieceHeight, grid.height() - y));
            List<PlacedLayer> inStrip = reaching(layers, strip);
            for (int x = 0; x < grid.width(); x += pieceWidth) {
                Window piece = new Window(x, y, min(pieceWidth, grid.width() - x), strip.height());
                List<PlacedLayer> inPiece = reaching(inStrip, piece);
                for (int band = 0; band < layout.bands().size(); band++) {
                    reduce(read(inPiece, band, piece), piece, outcome, targets.apply(band));
                }
            }
        }
    }

    /**
     * A method that folds needs one layer at a time. The others hold all, as samples, and rank a few rows at a time.
     */
    private List<LayerPart> read(List<PlacedLayer> inPiece, int band, Window piece)
    {
        List<LayerPart> parts = Lists.transform(inPiece, layer -> read(layer, band, piece));
        if (method.folds()) {
            return parts;
        }
        // With a byte for a mask
        long bytes = inPiece.stream().mapToLong(layer -> layer.place().intersect(piece).orElseThrow().size()).sum() * (1 + layout.type().bytes());
        if (bytes > reservedBytes) {
            MemoryBudget.reserve(bytes - reservedBytes);
            reservedBytes = bytes;
        }
        return ImmutableList.copyOf(parts.iterator());
    }

    private LayerPart read(PlacedLayer placed, int band, Window piece)
    {
        Cancellation.poll();
        Window part = placed.place().intersect(piece).orElseThrow();
        List<Band> sources = new ArrayList<>();
        placed.layer().planes().forEach(plane -> sources.add(plane.bands().get(band)));
        if (method.kind() == MosaicMethod.Kind.BEST) {
            sources.add(placed.layer().values().band((long) method.parameter()));
        }
        // Decoded bands are read in place, which spares a copy
        Window place = sources.stream().allMatch(source -> source.source() instanceof Pixels) ? placed.place() : part;
        Window window = place.shift(-placed.place().x(), -placed.place().y());
        return new LayerPart(placed.layer(), place, sources.stream().map(source -> source.read(window)).collect(toImmutableList()));
    }

    private void reduce(List<LayerPart> parts, Window piece, Function<Reducer, List<double[]>> outcome, List<Band> targets)
    {
        for (int y = piece.y(); y < piece.endY(); y += reducedHeight) {
            Cancellation.poll();
            Window rows = new Window(piece.x(), y, piece.width(), min(reducedHeight, piece.endY() - y));
            reducer.clear();
            for (LayerPart part : parts) {
                part.place().intersect(rows).ifPresent(shared -> add(part, shared, rows));
            }
            write(outcome.apply(reducer), targets, rows);
        }
    }

    private void add(LayerPart part, Window shared, Window rows)
    {
        for (int y = shared.y(); y < shared.endY(); y++) {
            int start = (y - part.place().y()) * part.place().width() + shared.x() - part.place().x();
            for (int plane = 0; plane < part.planes().size(); plane++) {
                part.planes().get(plane).readValues(start, shared.width(), runs[plane], 0);
            }
            reducer.add(part.layer(), runs, (y - rows.y()) * pieceWidth + shared.x() - rows.x(), shared.width());
        }
    }

    private void write(List<double[]> planes, List<Band> targets, Window piece)
    {
        for (int plane = 0; plane < targets.size(); plane++) {
            Pixels target = (Pixels) targets.get(plane).source();
            for (int row = 0; row < piece.height(); row++) {
                target.writeValues((piece.y() + row) * target.width() + piece.x(), piece.width(), planes.get(plane), row * pieceWidth);
            }
        }
    }

    private static List<PlacedLayer> reaching(List<PlacedLayer> layers, Window window)
    {
        return layers.stream().filter(layer -> layer.place().intersect(window).isPresent()).collect(toImmutableList());
    }
}
