package io.trinoraster.connector.vectors;

import com.google.common.collect.ImmutableList;

import java.util.List;

/**
 * What planning needs to know of a layer.
 */
public record LayerSchema(List<Attribute> attributes, LayerCrs crs, long estimatedRows)
{
    public LayerSchema
    {
        attributes = ImmutableList.copyOf(attributes);
    }
}
