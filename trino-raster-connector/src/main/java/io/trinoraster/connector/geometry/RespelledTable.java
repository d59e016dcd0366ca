package io.trinoraster.connector.geometry;

import com.google.common.collect.Maps;
import io.trino.spi.TrinoException;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.EdgeAlgorithm;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;

import java.util.HashMap;
import java.util.Map;
import java.util.OptionalInt;

import static io.trino.geospatial.serde.JtsGeometrySerde.OGC_CRS84_SRID;
import static io.trino.spi.StandardErrorCode.NOT_SUPPORTED;
import static java.util.Locale.ENGLISH;

/**
 * Shows Trino's Iceberg connector each CRS as {@code EPSG:n}, since it refuses a whole table for any other name. The table's metadata keeps its own.
 * Where there is no such code, a stand-in takes its place, which {@link StandInSrids} removes from what is read.
 */
public final class RespelledTable
        extends BaseTable
{
    private static final long serialVersionUID = 1;

    private RespelledTable(BaseTable table)
    {
        super(table.operations(), table.name(), table.reporter());
    }

    public static BaseTable ifNeeded(BaseTable table)
    {
        return table.schemas().values().stream().allMatch(schema -> changes(schema).isEmpty()) ? table : new RespelledTable(table);
    }

    @Override
    public Schema schema()
    {
        return respell(super.schema());
    }

    @Override
    public Map<Integer, Schema> schemas()
    {
        return Maps.transformValues(super.schemas(), RespelledTable::respell);
    }

    /**
     * A stand-in must not get into a data file.
     */
    public void checkWritable()
    {
        Schema stored = super.schema();
        changes(stored).forEach((id, type) -> {
            if (StandInSrids.isStandIn(type)) {
                throw new TrinoException(NOT_SUPPORTED, "Cannot write to %s: column %s is a %s, and only a CRS with an EPSG code is written".formatted(name(), stored.findColumnName(id), stored.findType(id)));
            }
        });
    }

    private static Schema respell(Schema schema)
    {
        return new Schema(schema.schemaId(), GeometryColumns.replaceTypes(schema.asStruct(), changes(schema)).asStructType().fields(), schema.identifierFieldIds());
    }

    private static Map<Integer, Type> changes(Schema schema)
    {
        Map<Integer, Type> types = new HashMap<>();
        for (int id : schema.idToName().keySet()) {
            Type stored = schema.findType(id);
            Type shown = switch (stored) {
                case Types.GeometryType geometry -> respell(geometry);
                case Types.GeographyType geography -> respell(geography);
                default -> stored;
            };
            if (shown != stored) {
                types.put(id, shown);
            }
        }
        return types;
    }

    private static Type respell(Types.GeometryType type)
    {
        OptionalInt srid = CrsNames.srid(type.crs());
        if (srid.isEmpty()) {
            return StandInSrids.UNREADABLE;
        }
        if (srid.orElseThrow() == 0) {
            return StandInSrids.NO_CRS;
        }
        return isSridName(type.crs()) ? Types.GeometryType.of("EPSG:" + srid.orElseThrow()) : type;
    }

    private static Type respell(Types.GeographyType type)
    {
        if (CrsNames.srid(type.crs()).orElse(0) != OGC_CRS84_SRID || (type.algorithm() != null && type.algorithm() != EdgeAlgorithm.SPHERICAL)) {
            return StandInSrids.UNREADABLE;
        }
        return isSridName(type.crs()) ? Types.GeographyType.crs84() : type;
    }

    private static boolean isSridName(String crs)
    {
        return crs != null && crs.toLowerCase(ENGLISH).startsWith("srid:");
    }
}
