package io.trinoraster.functions.spatial;

import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.index.hprtree.HPRtree;

import static java.lang.Double.NEGATIVE_INFINITY;
import static java.lang.Double.POSITIVE_INFINITY;

/**
 * A box for each value of a block, all in one CRS. Values whose boxes are apart do not meet. Thread-safe.
 */
final class Boxes
{
    /**
     * For NULL, and for a value that only the predicate itself can judge.
     */
    static final Envelope EVERYWHERE = new Envelope(NEGATIVE_INFINITY, POSITIVE_INFINITY, NEGATIVE_INFINITY, POSITIVE_INFINITY);

    // With its entry in the index
    static final int BYTES_PER_BOX = 128;

    private final int srid;
    private final Envelope[] boxes;
    private final boolean[] everywhere;
    private final boolean areFilled;
    // Built by its first query
    private final HPRtree index = new HPRtree();

    /**
     * @param areFilled whether each value covers all of its box, as an upright raster does in its own CRS
     */
    Boxes(int srid, Envelope[] boxes, boolean areFilled)
    {
        this.areFilled = areFilled;
        this.srid = srid;
        this.boxes = boxes;
        everywhere = new boolean[boxes.length];
        for (int position = 0; position < boxes.length; position++) {
            everywhere[position] = boxes[position] == EVERYWHERE;
            if (!everywhere[position]) {
                index.insert(boxes[position], position);
            }
        }
    }

    int srid()
    {
        return srid;
    }

    /**
     * A single box stands for every position of a repeated value.
     */
    Envelope get(int position)
    {
        return boxes[boxes.length == 1 ? 0 : position];
    }

    /**
     * Whether the value surely covers all that lies in the given box.
     */
    boolean covers(int position, Envelope other)
    {
        return areFilled && get(position) != EVERYWHERE && get(position).containsProperly(other);
    }

    /**
     * For each position, whether its box meets the given one.
     */
    boolean[] meeting(Envelope box)
    {
        boolean[] flags = everywhere.clone();
        index.query(box, position -> flags[(Integer) position] = true);
        return flags;
    }
}
