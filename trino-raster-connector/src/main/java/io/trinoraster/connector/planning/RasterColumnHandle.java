package io.trinoraster.connector.planning;

import com.google.common.collect.ImmutableList;
import io.trino.plugin.iceberg.ColumnIdentity;
import io.trino.plugin.iceberg.IcebergColumnHandle;
import io.trino.spi.connector.ColumnHandle;
import io.trino.spi.predicate.TupleDomain;
import io.trinoraster.connector.format.ColumnTypes;
import io.trinoraster.connector.format.StoredField;
import io.trinoraster.connector.format.StoredFormat;

import java.util.List;
import java.util.Optional;

import static java.util.Objects.requireNonNull;

/**
 * A column that is a raster or holds rasters. Other columns keep the handle of the layer beneath.
 */
public record RasterColumnHandle(IcebergColumnHandle stored)
        implements ColumnHandle
{
    public RasterColumnHandle
    {
        requireNonNull(stored, "stored is null");
    }

    static ColumnHandle wrap(ColumnHandle column)
    {
        if (column instanceof IcebergColumnHandle stored && StoredFormat.holdsRasters(stored.getType())) {
            return new RasterColumnHandle(stored);
        }
        return column;
    }

    public static ColumnHandle unwrap(ColumnHandle column)
    {
        return column instanceof RasterColumnHandle raster ? raster.stored() : column;
    }

    public static TupleDomain<ColumnHandle> withoutRasters(TupleDomain<ColumnHandle> predicate)
    {
        return predicate.filter((column, _) -> !(column instanceof RasterColumnHandle));
    }

    public static boolean isRaster(ColumnHandle column)
    {
        return column instanceof RasterColumnHandle raster && StoredFormat.isRaster(raster.stored().getType());
    }

    /**
     * The handle that reads one field of this raster's struct, unless the table lacks the field.
     */
    public Optional<IcebergColumnHandle> field(StoredField field)
    {
        List<ColumnIdentity> fields = stored.getColumnIdentity().getChildren();
        for (int index = 0; index < fields.size(); index++) {
            if (fields.get(index).getName().equals(field.fieldName())) {
                return Optional.of(IcebergColumnHandle.optional(stored.getBaseColumnIdentity())
                        .fieldType(stored.getBaseType(), ColumnTypes.parts(stored.getType()).get(index))
                        .path(ImmutableList.<Integer>builder().addAll(stored.getPath()).add(fields.get(index).getId()).build())
                        .build());
            }
        }
        return Optional.empty();
    }

    @Override
    public String toString()
    {
        return "%s:%s:%s".formatted(stored.getId(), stored.getName(), StoredFormat.exposedType(stored.getType()).getDisplayName());
    }
}
