package io.trinoraster.unity.catalog;

import io.trino.spi.connector.SchemaTableName;

import java.util.Optional;

/**
 * What storage credentials are asked for. It holds no secret, so it travels in plans, and each node asks the catalog itself.
 *
 * @param tableId absent for a table that is being created
 */
public record StorageScope(SchemaTableName table, Optional<String> tableId, String location, Access access)
{
    public enum Access
    {
        READ,
        READ_WRITE,
    }

    public static StorageScope reading(UnityTable table)
    {
        return new StorageScope(table.name(), Optional.of(table.id()), table.location(), Access.READ);
    }

    public static StorageScope writing(UnityTable table)
    {
        return new StorageScope(table.name(), Optional.of(table.id()), table.location(), Access.READ_WRITE);
    }

    public static StorageScope creating(SchemaTableName table, String location)
    {
        return new StorageScope(table, Optional.empty(), location, Access.READ_WRITE);
    }
}
