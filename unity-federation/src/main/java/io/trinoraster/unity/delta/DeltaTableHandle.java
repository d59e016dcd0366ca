package io.trinoraster.unity.delta;

import com.google.common.collect.ImmutableSet;
import io.trino.spi.connector.ConnectorTableHandle;
import io.trino.spi.connector.SchemaTableName;
import io.trino.spi.predicate.TupleDomain;

import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;

/**
 * @param version as asked for by FOR VERSION AS OF
 * @param predicate skips files and row groups; the engine still filters the rows
 */
public record DeltaTableHandle(SchemaTableName name, OptionalLong version, TupleDomain<DeltaColumn> predicate)
        implements ConnectorTableHandle, DeltaHandle
{
    Set<DeltaColumn> filteredColumns()
    {
        return predicate.getDomains().map(Map::keySet).orElse(ImmutableSet.of());
    }

    @Override
    public String toString()
    {
        return name + (version.isPresent() ? "@" + version.orElseThrow() : "") + (predicate.isAll() ? "" : " skipping by " + predicate);
    }
}
