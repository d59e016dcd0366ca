package io.trinoraster.connector.geometry;

import io.airlift.slice.Slice;
import io.trino.geospatial.serde.JtsGeometrySerde;
import io.trino.spi.Page;
import io.trino.spi.TrinoException;
import io.trino.spi.block.Block;
import io.trino.spi.block.ColumnarArray;
import io.trino.spi.block.ColumnarMap;
import io.trino.spi.block.RowBlock;
import io.trinoraster.core.crs.Latitudes;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;
import org.locationtech.jts.geom.Envelope;

import java.util.List;

import static io.trino.spi.StandardErrorCode.CONSTRAINT_VIOLATION;
import static io.trino.spi.type.VarbinaryType.VARBINARY;
import static io.trinoraster.functions.CoreCalls.call;

/**
 * Keeps metres out of columns of longitude and latitude, which is what Trino makes of every geometry column that a query does not label.
 */
public final class StoredDegrees
{
    private final Schema schema;

    public StoredDegrees(Schema schema)
    {
        this.schema = schema;
    }

    /**
     * @param page has the table's columns in its first channels
     */
    public void check(Page page)
    {
        for (int channel = 0; channel < schema.columns().size(); channel++) {
            NestedField column = schema.columns().get(channel);
            if (holdsGeometry(column.type())) {
                check(column, page.getBlock(channel));
            }
        }
    }

    private static boolean holdsGeometry(Type type)
    {
        return TypeUtil.find(type, Types.GeometryType.class::isInstance) != null;
    }

    private void check(NestedField field, Block values)
    {
        switch (field.type()) {
            case Types.GeometryType type -> checkGeometries(field, GeometryColumns.srid(type), values);
            case Types.ListType list -> check(list.fields().getFirst(), ColumnarArray.toColumnarArray(values).getElementsBlock());
            case Types.MapType map -> check(map.fields().getLast(), ColumnarMap.toColumnarMap(values).getValuesBlock());
            case Types.StructType struct when holdsGeometry(struct) -> {
                List<Block> fields = RowBlock.getNullSuppressedRowFieldsFromBlock(values);
                for (int index = 0; index < fields.size(); index++) {
                    check(struct.fields().get(index), fields.get(index));
                }
            }
            default -> {}
        }
    }

    private void checkGeometries(NestedField field, int srid, Block values)
    {
        for (int position = 0; position < values.getPositionCount(); position++) {
            if (values.isNull(position)) {
                continue;
            }
            Slice geometry = VARBINARY.getSlice(values, position);
            Envelope box = JtsGeometrySerde.deserializeEnvelope(geometry);
            if (call(() -> Latitudes.areImpossible(box, srid))) {
                throw new TrinoException(CONSTRAINT_VIOLATION, "Column %s has SRID %s, which is longitude and latitude, but a geometry for it lies within %s. Give the column its true CRS, as in CAST(ST_SetSRID(geom, 32633) AS geometry(32633)), or move the geometry with ST_Transform"
                        .formatted(schema.findColumnName(field.fieldId()), srid, box));
            }
        }
    }
}
