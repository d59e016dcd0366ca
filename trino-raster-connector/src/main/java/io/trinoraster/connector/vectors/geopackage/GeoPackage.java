package io.trinoraster.connector.vectors.geopackage;

import com.google.common.collect.ImmutableSet;
import io.trino.spi.type.Type;
import io.trinoraster.connector.vectors.Attribute;
import io.trinoraster.connector.vectors.Features;
import io.trinoraster.connector.vectors.LayerCrs;
import io.trinoraster.connector.vectors.LayerSchema;
import io.trinoraster.connector.vectors.Shapes;
import io.trinoraster.connector.vectors.VectorFile;
import io.trinoraster.connector.vectors.VectorLayer;
import org.locationtech.jts.geom.Geometry;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.airlift.slice.SizeOf.estimatedSizeOf;
import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.BooleanType.BOOLEAN;
import static io.trino.spi.type.DateType.DATE;
import static io.trino.spi.type.DoubleType.DOUBLE;
import static io.trino.spi.type.TimestampWithTimeZoneType.TIMESTAMP_TZ_MICROS;
import static io.trino.spi.type.VarbinaryType.VARBINARY;
import static io.trino.spi.type.VarcharType.VARCHAR;
import static io.trinoraster.core.model.RasterException.invalid;

/**
 * The feature tables of an OGC GeoPackage.
 */
public final class GeoPackage
{
    private static final String GEOMETRY_COLUMNS = "gpkg_geometry_columns";
    // The row numbers that GDAL adds to every table
    private static final Set<String> GENERATED_KEYS = ImmutableSet.of("fid", "ogc_fid");
    private static final int[] ENVELOPE_BYTES = {0, 32, 48, 48, 64};
    private static final int GEOMETRY_HEADER_BYTES = 8;

    private final VectorFile file;
    private final SqliteFile database;
    private final Map<String, Supplier<SqliteTable>> tables = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    private GeoPackage(VectorFile file)
    {
        this.file = file;
        database = new SqliteFile(file);
        for (SqliteFile.Rows rows = database.rows(SqliteFile.SCHEMA_PAGE); rows.next(); ) {
            List<Object> row = rows.values();
            if ("table".equals(row.getFirst()) && row.get(1) instanceof String name && row.get(3) instanceof Long root && row.get(4) instanceof String sql) {
                tables.put(name, () -> SqliteTable.parse(root, sql));
            }
        }
    }

    public static boolean recognizes(String head)
    {
        return head.startsWith("SQLite format 3\0");
    }

    public static List<VectorLayer> layers(VectorFile file)
    {
        GeoPackage geoPackage = new GeoPackage(file);
        if (!geoPackage.tables.containsKey(GEOMETRY_COLUMNS)) {
            throw invalid("%s is an SQLite database without the vector layers of a GeoPackage. Convert it with ogr2ogr -f GPKG", file.name());
        }
        return geoPackage.select(GEOMETRY_COLUMNS, "table_name", "column_name", "srs_id").stream()
                .map(row -> geoPackage.new FeatureTable(row.get(0), row.get(1), row.get(2)))
                .collect(toImmutableList());
    }

    private SqliteTable table(String name)
    {
        if (!tables.containsKey(name)) {
            throw invalid("'%s' of %s is a view or is missing. Read the tables that it joins, or export it as a layer of its own", name, file.name());
        }
        return tables.get(name).get();
    }

    private List<List<String>> select(String name, String... columns)
    {
        SqliteTable table = table(name);
        List<List<String>> selected = new ArrayList<>();
        long bytes = 0;
        for (SqliteFile.Rows rows = database.rows(table.rootPage()); rows.next(); ) {
            List<Object> stored = rows.values();
            List<String> row = new ArrayList<>();
            for (String column : columns) {
                row.add(String.valueOf(table.value(rows.rowId(), stored, table.indexOf(column))));
                bytes += estimatedSizeOf(row.getLast());
            }
            file.checkFeatureSize(bytes);
            selected.add(row);
        }
        return selected;
    }

    private LayerCrs crs(String id)
    {
        for (List<String> system : select("gpkg_spatial_ref_sys", "srs_id", "organization", "organization_coordsys_id", "definition")) {
            // 0 and -1 are the standard's undefined systems
            if (system.getFirst().equals(id) && !id.equals("0") && !id.equals("-1")) {
                return LayerCrs.parse(file.name(), system.get(system.get(1).equalsIgnoreCase("EPSG") ? 2 : 3));
            }
        }
        return LayerCrs.unknown(file.name() + " states no CRS");
    }

    private static Type type(String declared)
    {
        return switch (declared) {
            case "BOOLEAN" -> BOOLEAN;
            case "TINYINT", "SMALLINT", "MEDIUMINT", "INT", "INTEGER", "BIGINT" -> BIGINT;
            case "FLOAT", "DOUBLE", "REAL", "NUMERIC", "DECIMAL" -> DOUBLE;
            case "DATE" -> DATE;
            case "DATETIME" -> TIMESTAMP_TZ_MICROS;
            case "BLOB" -> VARBINARY;
            default -> VARCHAR;
        };
    }

    private Geometry decode(Object value)
    {
        if (value == null) {
            return null;
        }
        if (!(value instanceof byte[] bytes) || bytes.length < GEOMETRY_HEADER_BYTES || bytes[0] != 'G' || bytes[1] != 'P') {
            throw file.damaged("a geometry lacks its header");
        }
        return Shapes.fromBinary(Arrays.copyOfRange(bytes, GEOMETRY_HEADER_BYTES + ENVELOPE_BYTES[bytes[3] >> 1 & 7], bytes.length));
    }

    private final class FeatureTable
            implements VectorLayer
    {
        private final String name;
        private final String geometryColumn;
        private final String systemId;

        FeatureTable(String name, String geometryColumn, String systemId)
        {
            this.name = name;
            this.geometryColumn = geometryColumn;
            this.systemId = systemId;
        }

        @Override
        public String name()
        {
            return name;
        }

        @Override
        public LayerSchema describe()
        {
            SqliteTable table = table(name);
            List<Attribute> attributes = table.columns().stream()
                    .filter(column -> !column.name().equalsIgnoreCase(geometryColumn) && !(column.isRowId() && GENERATED_KEYS.contains(column.name())))
                    .map(column -> Attribute.of(column.name(), type(column.type())))
                    .collect(toImmutableList());
            return new LayerSchema(attributes, crs(systemId), database.estimateRows(table.rootPage()));
        }

        @Override
        public Features read(LayerSchema schema)
        {
            SqliteTable table = table(name);
            int[] indexes = schema.attributes().stream().mapToInt(attribute -> table.indexOf(attribute.name())).toArray();
            int geometryIndex = table.indexOf(geometryColumn);
            SqliteFile.Rows rows = database.rows(table.rootPage());
            return new Features()
            {
                private List<Object> stored;

                @Override
                public boolean next()
                {
                    stored = null;
                    return rows.next();
                }

                @Override
                public Object value(int index)
                {
                    return column(indexes[index]);
                }

                @Override
                public Geometry geometry()
                {
                    return decode(column(geometryIndex));
                }

                private Object column(int index)
                {
                    if (stored == null) {
                        stored = rows.values();
                    }
                    return table.value(rows.rowId(), stored, index);
                }
            };
        }
    }
}
