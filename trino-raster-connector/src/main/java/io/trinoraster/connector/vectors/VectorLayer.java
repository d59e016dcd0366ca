package io.trinoraster.connector.vectors;

import java.io.IOException;

/**
 * One layer of a file. The coordinator describes it, and a worker reads it by that description.
 */
public interface VectorLayer
{
    String name();

    /**
     * Goes through the whole file where the format states no types.
     */
    LayerSchema describe()
            throws IOException;

    Features read(LayerSchema schema)
            throws IOException;
}
