package io.trinoraster.connector.readers;

/**
 * What a query does with a scan's rows, as far as its connector can tell.
 */
public enum Destination
{
    UNKNOWN,
    /**
     * It keeps only the first or the top few.
     */
    FEW_ROWS,
    /**
     * It writes a table.
     */
    TABLE,
}
