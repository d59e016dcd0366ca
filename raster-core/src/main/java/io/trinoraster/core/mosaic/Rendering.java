package io.trinoraster.core.mosaic;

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

    private record PlacedLayer(Layer layer, Window place) {}

    private final MosaicMethod method;
    private final Layout layout;
    private final List<PlacedLayer> layers;
    private final int pieceWidth;
    private final int pieceHeight;
    private final Reducer reducer;
    private final double[][] runs;

    Rendering(MosaicMethod method, Layout layout, List<Layer> layers)
    {
        this.method = method;
        this.layout = layout;
        this.layers = layers.stream().map(layer -> new PlacedLayer(layer, layout.place(layer.values().grid()))).collect(toImmutableList());
        int room = method.folds() ? RANKED_VALUES : RANKED_VALUES / layers.size();
        pieceWidth = min(layout.grid().width(), room >= PIECE_WIDTH * PIECE_HEIGHT ? PIECE_WIDTH : PIECE_HEIGHT);
        boolean readsFiles = layers.stream().flatMap(layer -> layer.values().bands().stream()).anyMatch(band -> band.source().file().isPresent());
        pieceHeight = min(layout.grid().height(), Integer.highestOneBit(clamp(room / pieceWidth, 1, readsFiles ? FILE_PIECE_HEIGHT : PIECE_HEIGHT)));
        reducer = method.reducer(pieceWidth * pieceHeight);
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
                    Cancellation.poll();
                    reducer.clear();
                    for (PlacedLayer layer : inPiece) {
                        add(layer, band, piece);
                    }
                    write(outcome.apply(reducer), targets.apply(band), piece);
                }
            }
        }
    }

    private void add(PlacedLayer placed, int band, Window piece)
    {
        Cancellation.poll();
        Window part = placed.place().intersect(piece).orElseThrow();
        List<Band> sources = new ArrayList<>();
        placed.layer().planes().forEach(plane -> sources.add(plane.bands().get(band)));
        if (method.kind() == MosaicMethod.Kind.BEST) {
            sources.add(placed.layer().values().band((long) method.parameter()));
        }
        Window window = part.shift(-placed.place().x(), -placed.place().y());
        // Decoded bands are read in place, which spares a copy
        Pixels[] planes = sources.stream().map(source -> source.read(source.source() instanceof Pixels whole ? whole.window() : window)).toArray(Pixels[]::new);
        for (int row = 0; row < part.height(); row++) {
            for (int plane = 0; plane < planes.length; plane++) {
                int start = sources.get(plane).source() instanceof Pixels ? window.y() * planes[plane].width() + window.x() : 0;
                planes[plane].readValues(start + row * planes[plane].width(), part.width(), runs[plane], 0);
            }
            reducer.add(placed.layer(), runs, (part.y() - piece.y() + row) * pieceWidth + part.x() - piece.x(), part.width());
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
