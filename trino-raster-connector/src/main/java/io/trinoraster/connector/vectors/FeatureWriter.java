package io.trinoraster.connector.vectors;

import org.locationtech.jts.geom.Geometry;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;

/**
 * Fills a local file with one layer.
 */
public interface FeatureWriter
        extends Closeable
{
    /**
     * @param values for each attribute null, or a Boolean, Long, Double, byte[] or String, which for dates and times is in ISO 8601
     * @param geometry null, or with its SRID. The writer may change it
     */
    void add(List<Object> values, Geometry geometry)
            throws IOException;

    /**
     * Completes the file, which is whole once it is closed.
     */
    void finish()
            throws IOException;
}
