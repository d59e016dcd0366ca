package io.trinoraster.core.warp;

import io.trinoraster.core.model.Cancellation;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.index.strtree.STRtree;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;

import static java.lang.Math.abs;
import static java.lang.Math.min;
import static java.lang.Math.rint;

/**
 * Outlines the part of a target pixel that has a place in the source, where some of it has none: at the edge of a swath, or of the Earth.
 * The pixel is quartered until the pieces have a place or are a fraction of a source pixel.
 */
final class PartialRings
{
    private static final int EDGE_STEPS = 256;
    private static final int EXTRA_QUARTERINGS = 2;
    private static final int MAX_QUARTERINGS = 12;

    private final GridMapping mapping;
    private final int quarterings;
    // In the target: where the source's edge is, which may enter a square between its corners
    private final STRtree edge = new STRtree();

    PartialRings(GridMapping mapping)
    {
        this.mapping = mapping;
        GridMapping inverse = mapping.inverse();
        double[] outline = SamplePoints.outline(mapping.to(), EDGE_STEPS);
        // In the target: the least width of a source pixel on the edge
        double finest = 1;
        for (int i = 0; i < outline.length; i += 2) {
            double[] points = inverse.map(outline[i], outline[i + 1], outline[i] + 1, outline[i + 1], outline[i], outline[i + 1] + 1);
            if (SamplePoints.allFinite(points)) {
                edge.insert(new Envelope(points[0], points[0], points[1], points[1]), i);
                double area = abs((points[2] - points[0]) * (points[5] - points[1]) - (points[3] - points[1]) * (points[4] - points[0]));
                finest = min(finest, area / SamplePoints.box(points).getDiameter());
            }
        }
        quarterings = min(MAX_QUARTERINGS, EXTRA_QUARTERINGS - Math.getExponent(finest));
    }

    /**
     * One ring that runs around each piece, and between them there and back.
     */
    double[] of(int column, int row)
    {
        List<double[]> pieces = new ArrayList<>();
        collect(column, row, 1, quarterings, pieces);
        return pieces.stream().flatMapToDouble(piece -> DoubleStream.concat(Arrays.stream(piece), Arrays.stream(pieces.getFirst(), 0, 2))).toArray();
    }

    private void collect(double x, double y, double side, int remaining, List<double[]> pieces)
    {
        Cancellation.poll();
        double[] ring = mapping.map(x, y, x + side, y, x + side, y + side, x, y + side, x, y);
        if (SamplePoints.allFinite(ring)) {
            double turn = mapping.columnsPerTurn();
            for (int i = 0; i < ring.length && turn > 0; i += 2) {
                ring[i] -= turn * rint((ring[i] - (pieces.isEmpty() ? ring[0] : pieces.getFirst()[0])) / turn);
            }
            pieces.add(ring);
        }
        else if (remaining > 0 && (!SamplePoints.box(ring).isNull() || !edge.query(new Envelope(x, x + side, y, y + side)).isEmpty())) {
            for (int quarter = 0; quarter < 4; quarter++) {
                collect(x + quarter % 2 * side / 2, y + quarter / 2 * side / 2, side / 2, remaining - 1, pieces);
            }
        }
    }
}
