package io.trinoraster.connector.vectors.geopackage;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Iterables;
import io.airlift.slice.Slice;
import io.trino.geospatial.serde.JtsGeometrySerde;
import io.trino.spi.type.Type;
import io.trinoraster.connector.vectors.Attribute;
import io.trinoraster.connector.vectors.FeatureWriter;
import io.trinoraster.core.crs.CoordinateSystems;
import io.trinoraster.core.crs.Latitudes;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.RasterException;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import org.sqlite.JDBC;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.BooleanType.BOOLEAN;
import static io.trino.spi.type.DateType.DATE;
import static io.trino.spi.type.DoubleType.DOUBLE;
import static io.trino.spi.type.TimestampType.TIMESTAMP_MICROS;
import static io.trino.spi.type.VarbinaryType.VARBINARY;
import static io.trino.spi.type.VarcharType.VARCHAR;
import static io.trinoraster.core.model.RasterException.invalid;
import static java.util.stream.Collectors.joining;

/**
 * Writes a GeoPackage 1.2 of one layer. The rows wait in a temporary table, since the layer's table must declare the kind of all its geometries.
 */
public final class GeoPackageWriter
        implements FeatureWriter
{
    private static final int APPLICATION_ID = 0x47504B47;
    private static final int VERSION = 10200;
    private static final int EMPTY_FLAG = 0x10;
    private static final int XY_ENVELOPE_FLAG = 0x02;
    private static final Map<Type, String> DECLARED_TYPES = ImmutableMap.of(
            BOOLEAN, "BOOLEAN",
            BIGINT, "INTEGER",
            DOUBLE, "REAL",
            VARCHAR, "TEXT",
            VARBINARY, "BLOB",
            DATE, "DATE",
            TIMESTAMP_MICROS, "DATETIME");
    private static final List<String> METADATA_TABLES = ImmutableList.of(
            """
            CREATE TABLE gpkg_spatial_ref_sys (srs_name TEXT NOT NULL, srs_id INTEGER NOT NULL PRIMARY KEY, organization TEXT NOT NULL,
            organization_coordsys_id INTEGER NOT NULL, definition TEXT NOT NULL, description TEXT)""",
            """
            CREATE TABLE gpkg_contents (table_name TEXT NOT NULL PRIMARY KEY, data_type TEXT NOT NULL, identifier TEXT UNIQUE, description TEXT DEFAULT '',
            last_change DATETIME NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%fZ','now')), min_x DOUBLE, min_y DOUBLE, max_x DOUBLE, max_y DOUBLE,
            srs_id INTEGER REFERENCES gpkg_spatial_ref_sys(srs_id))""",
            """
            CREATE TABLE gpkg_geometry_columns (table_name TEXT NOT NULL UNIQUE REFERENCES gpkg_contents(table_name), column_name TEXT NOT NULL,
            geometry_type_name TEXT NOT NULL, srs_id INTEGER NOT NULL REFERENCES gpkg_spatial_ref_sys(srs_id), z TINYINT NOT NULL, m TINYINT NOT NULL,
            PRIMARY KEY (table_name, column_name))""",
            "INSERT INTO gpkg_spatial_ref_sys VALUES ('Undefined Cartesian SRS', -1, 'NONE', -1, 'undefined', NULL), ('Undefined geographic SRS', 0, 'NONE', 0, 'undefined', NULL)");

    private final String layer;
    private final String geometryName;
    private final List<Attribute> attributes;
    private final Connection connection;
    private final PreparedStatement insert;
    private final Envelope extent = new Envelope();
    private final Set<String> kinds = new HashSet<>();
    private final Set<Boolean> heights = new HashSet<>();
    private int srid;

    public GeoPackageWriter(Path file, String layer, String geometryName, List<Attribute> attributes)
            throws IOException
    {
        this.layer = layer;
        this.geometryName = geometryName;
        this.attributes = ImmutableList.copyOf(attributes);
        try {
            // As a URI, so that a question mark in the path stays part of it
            connection = JDBC.createConnection("jdbc:sqlite:" + file.toUri(), new Properties());
        }
        catch (SQLException e) {
            throw new IOException(e);
        }
        try {
            execute("PRAGMA journal_mode = OFF");
            execute("PRAGMA synchronous = OFF");
            execute("PRAGMA application_id = " + APPLICATION_ID);
            execute("PRAGMA user_version = " + VERSION);
            connection.setAutoCommit(false);
            execute("CREATE TEMP TABLE gpkg_waiting (%s)".formatted(IntStream.rangeClosed(0, attributes.size()).mapToObj(index -> "c" + index).collect(joining(", "))));
            insert = connection.prepareStatement("INSERT INTO gpkg_waiting VALUES (?%s)".formatted(", ?".repeat(attributes.size())));
        }
        catch (SQLException e) {
            close();
            throw new IOException(e);
        }
    }

    @Override
    public void add(List<Object> values, Geometry geometry)
            throws IOException
    {
        try {
            insert.setBytes(1, geometry == null ? null : encode(geometry));
            for (int index = 0; index < values.size(); index++) {
                // The format has only UTC
                boolean lacksZone = values.get(index) instanceof String text && !text.endsWith("Z") && attributes.get(index).type().orElseThrow().equals(TIMESTAMP_MICROS);
                insert.setObject(index + 2, lacksZone ? values.get(index) + "Z" : values.get(index));
            }
            // A single update would also query the generated key
            insert.addBatch();
            insert.executeBatch();
        }
        catch (SQLException e) {
            throw new IOException(e);
        }
    }

    @Override
    public void finish()
            throws IOException
    {
        int code = srid == 0 ? Crs.WGS84.srid() : srid;
        String kind = kinds.size() == 1 ? Ascii.toUpperCase(Iterables.getOnlyElement(kinds)) : "GEOMETRY";
        // 0 is none, 1 all, 2 some
        int z = heights.contains(true) ? heights.size() : 0;
        String columns = attributes.stream().map(attribute -> ", %s %s".formatted(quote(attribute.name()), DECLARED_TYPES.get(attribute.type().orElseThrow()))).collect(joining());
        try {
            for (String statement : METADATA_TABLES) {
                execute(statement);
            }
            for (int system : ImmutableSet.of(Crs.WGS84.srid(), code)) {
                execute("INSERT INTO gpkg_spatial_ref_sys VALUES (?, ?, 'EPSG', ?, ?, NULL)", "EPSG:" + system, system, system, definition(system));
            }
            execute("INSERT INTO gpkg_contents (table_name, data_type, identifier, srs_id) VALUES (?, 'features', ?, ?)", layer, layer, code);
            if (!extent.isNull()) {
                execute("UPDATE gpkg_contents SET min_x = ?, min_y = ?, max_x = ?, max_y = ?", extent.getMinX(), extent.getMinY(), extent.getMaxX(), extent.getMaxY());
            }
            execute("INSERT INTO gpkg_geometry_columns VALUES (?, ?, ?, ?, ?, 0)", layer, geometryName, kind, code, z);
            execute("CREATE TABLE %s (%s INTEGER PRIMARY KEY AUTOINCREMENT NOT NULL, %s %s%s)".formatted(quote(layer), keyName(), quote(geometryName), kind, columns));
            execute("INSERT INTO %s SELECT rowid, * FROM gpkg_waiting".formatted(quote(layer)));
            connection.commit();
        }
        catch (SQLException e) {
            throw new IOException(e);
        }
    }

    @Override
    public void close()
            throws IOException
    {
        try {
            connection.close();
        }
        catch (SQLException e) {
            throw new IOException(e);
        }
    }

    private byte[] encode(Geometry geometry)
    {
        if (srid != 0 && geometry.getSRID() != srid) {
            throw invalid("A GeoPackage layer has one CRS, but the geometries have SRID %s and %s. Bring them into one with ST_Transform", srid, geometry.getSRID());
        }
        srid = geometry.getSRID();
        Envelope box = geometry.getEnvelopeInternal();
        if (Latitudes.areImpossible(box, srid)) {
            throw invalid("SRID %s is longitude and latitude, but a geometry lies within %s. Give the geometries their EPSG code with ST_SetSRID", srid, box);
        }
        extent.expandToInclude(box);
        kinds.add(geometry.getGeometryType());
        heights.add(JtsGeometrySerde.hasZ(geometry));
        Slice shape = JtsGeometrySerde.serializeWithoutSrid(geometry);
        ByteBuffer blob = ByteBuffer.allocate(8 + (box.isNull() ? 0 : 4 * Double.BYTES) + shape.length());
        blob.put(new byte[] {'G', 'P', 0, (byte) (box.isNull() ? EMPTY_FLAG : XY_ENVELOPE_FLAG)}).putInt(srid);
        if (!box.isNull()) {
            blob.putDouble(box.getMinX()).putDouble(box.getMaxX()).putDouble(box.getMinY()).putDouble(box.getMaxY());
        }
        return blob.put(shape.toByteBuffer()).array();
    }

    private static String definition(int code)
    {
        try {
            return CoordinateSystems.wellKnownText(Crs.ofSrid(code));
        }
        catch (RasterException _) {
            // Readers go by the code, also of a system that we cannot transform
            return "undefined";
        }
    }

    private String keyName()
    {
        return Stream.concat(Stream.of("fid", "ogc_fid"), Stream.iterate(1, number -> number + 1).map(number -> "fid_" + number))
                .filter(name -> !name.equalsIgnoreCase(geometryName) && attributes.stream().map(Attribute::name).noneMatch(name::equalsIgnoreCase))
                .findFirst()
                .orElseThrow();
    }

    private void execute(String sql, Object... parameters)
            throws SQLException
    {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int index = 0; index < parameters.length; index++) {
                statement.setObject(index + 1, parameters[index]);
            }
            statement.execute();
        }
    }

    private static String quote(String name)
    {
        return '"' + name.replace("\"", "\"\"") + '"';
    }
}
