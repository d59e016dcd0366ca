package io.trinoraster.pushdown;

import io.trinoraster.core.model.GeoBounds;

import java.util.function.Supplier;

/**
 * The values of the row that a compiled condition is looking at. Suppliers give null for SQL's NULL.
 */
public interface RowCursor
{
    /**
     * The variable's value as functions take it.
     */
    Supplier<Object> value(String variable);

    /**
     * A raster variable's bounds, which cost less than its value.
     */
    Supplier<GeoBounds> bounds(String variable);
}
