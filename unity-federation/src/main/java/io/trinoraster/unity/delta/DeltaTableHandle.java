package io.trinoraster.unity.delta;

import io.trino.spi.connector.ConnectorTableHandle;
import io.trino.spi.connector.SchemaTableName;
import io.trino.spi.predicate.TupleDomain;

import java.util.OptionalLong;

/**
 * @param version as asked for by FOR VERSION AS OF
 * @param predicate skips files and row groups; the engine still filters the rows
 */
public record DeltaTableHandle(SchemaTableName name, OptionalLong version, TupleDomain<DeltaColumn> predicate)
        implements ConnectorTableHandle, DeltaHandle
{
    @Override
    public String toString()
    {
        return name + (version.isPresent() ? "@" + version.orElseThrow() : "") + (predicate.isAll() ? "" : " skipping by " + predicate);
    }
}
