package io.trinoraster.connector.vectors;

import org.locationtech.jts.geom.Geometry;

import java.io.IOException;

/**
 * A cursor over a layer.
 */
public interface Features
{
    boolean next()
            throws IOException;

    /**
     * The attribute at this index of the schema: null, or one of the objects that {@link AttributeValues} writes.
     */
    Object value(int index)
            throws IOException;

    /**
     * Null if the feature has none.
     */
    Geometry geometry()
            throws IOException;

    /**
     * Memory held beyond the file's buffers and the current feature.
     */
    default long retainedBytes()
    {
        return 0;
    }
}
