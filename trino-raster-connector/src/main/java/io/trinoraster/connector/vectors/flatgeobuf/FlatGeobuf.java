package io.trinoraster.connector.vectors.flatgeobuf;

import com.google.common.collect.ImmutableList;
import io.trino.spi.type.Type;
import io.trinoraster.connector.vectors.Attribute;
import io.trinoraster.connector.vectors.Features;
import io.trinoraster.connector.vectors.LayerCrs;
import io.trinoraster.connector.vectors.LayerSchema;
import io.trinoraster.connector.vectors.VectorFile;
import io.trinoraster.connector.vectors.VectorLayer;
import org.locationtech.jts.geom.Geometry;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.BooleanType.BOOLEAN;
import static io.trino.spi.type.DoubleType.DOUBLE;
import static io.trino.spi.type.TimestampWithTimeZoneType.TIMESTAMP_TZ_MICROS;
import static io.trino.spi.type.VarbinaryType.VARBINARY;
import static io.trino.spi.type.VarcharType.VARCHAR;
import static java.lang.Math.ceilDiv;
import static java.lang.Math.max;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.checkIndex;

/**
 * A FlatGeobuf file: a header, an index that a scan skips, and features that each begin with their length.
 */
public final class FlatGeobuf
        implements VectorLayer
{
    private static final int MAGIC_BYTES = 8;
    private static final int INDEX_NODE_BYTES = 40;
    private static final int TYPICAL_FEATURE_BYTES = 300;

    private static final int HEADER_NAME = 0;
    private static final int HEADER_GEOMETRY_KIND = 2;
    private static final int HEADER_COLUMNS = 7;
    private static final int HEADER_FEATURE_COUNT = 8;
    private static final int HEADER_NODE_SIZE = 9;
    private static final int HEADER_CRS = 10;
    private static final int COLUMN_NAME = 0;
    private static final int COLUMN_KIND = 1;
    private static final int CRS_AUTHORITY = 0;
    private static final int CRS_CODE = 1;
    private static final int CRS_WKT = 4;
    private static final int FEATURE_GEOMETRY = 0;
    private static final int FEATURE_PROPERTIES = 1;

    private record Kind(Type type, Function<ByteBuffer, Object> reader) {}

    // In the order of the format's ColumnType
    private static final List<Kind> KINDS = ImmutableList.of(
            new Kind(BIGINT, bytes -> (long) bytes.get()),
            new Kind(BIGINT, bytes -> Byte.toUnsignedLong(bytes.get())),
            new Kind(BOOLEAN, bytes -> bytes.get() != 0),
            new Kind(BIGINT, bytes -> (long) bytes.getShort()),
            new Kind(BIGINT, bytes -> (long) bytes.getChar()),
            new Kind(BIGINT, bytes -> (long) bytes.getInt()),
            new Kind(BIGINT, bytes -> Integer.toUnsignedLong(bytes.getInt())),
            new Kind(BIGINT, ByteBuffer::getLong),
            new Kind(BIGINT, bytes -> Long.toUnsignedString(bytes.getLong())),
            new Kind(DOUBLE, bytes -> (double) bytes.getFloat()),
            new Kind(DOUBLE, ByteBuffer::getDouble),
            new Kind(VARCHAR, FlatGeobuf::readText),
            new Kind(VARCHAR, FlatGeobuf::readText),
            new Kind(TIMESTAMP_TZ_MICROS, FlatGeobuf::readText),
            new Kind(VARBINARY, FlatGeobuf::readBytes));

    private final VectorFile file;
    private final FlatTable header;
    private final long featureCount;

    public FlatGeobuf(VectorFile file)
    {
        this.file = file;
        header = sizedTable(MAGIC_BYTES);
        featureCount = header.longInteger(HEADER_FEATURE_COUNT);
        if (featureCount < 0 || featureCount > file.length()) {
            throw file.cut();
        }
    }

    public static boolean recognizes(String head)
    {
        return head.startsWith("fgb\3fgb");
    }

    @Override
    public String name()
    {
        String name = header.text(HEADER_NAME);
        return name.isEmpty() ? file.baseName() : name;
    }

    @Override
    public LayerSchema describe()
    {
        List<Attribute> attributes = new ArrayList<>();
        long nameBytes = 0;
        for (FlatTable column : header.tables(HEADER_COLUMNS)) {
            attributes.add(Attribute.of(column.text(COLUMN_NAME), kind(column).type()));
            nameBytes += attributes.getLast().name().length();
            file.checkFeatureSize(nameBytes);
        }
        LayerCrs crs = header.table(HEADER_CRS).map(this::crs).orElseGet(() -> LayerCrs.unknown(file.name() + " states no CRS"));
        return new LayerSchema(attributes, crs, featureCount > 0 ? featureCount : file.length() / TYPICAL_FEATURE_BYTES);
    }

    @Override
    public Features read(LayerSchema schema)
    {
        List<Kind> kinds = header.tables(HEADER_COLUMNS).stream().map(FlatGeobuf::kind).toList();
        int geometryKind = header.unsignedByte(HEADER_GEOMETRY_KIND);
        return new Features()
        {
            private long position = MAGIC_BYTES + Integer.BYTES + header.buffer().limit() + indexBytes();
            private long count;
            private FlatTable feature;
            private Object[] values;

            @Override
            public boolean next()
            {
                // A count of 0 means that the writer did not know it
                if (featureCount == 0 ? position == file.length() : count == featureCount) {
                    return false;
                }
                feature = sizedTable(position);
                position += Integer.BYTES + feature.buffer().limit();
                count++;
                values = null;
                return true;
            }

            @Override
            public Object value(int index)
            {
                if (values == null) {
                    values = new Object[kinds.size()];
                    for (ByteBuffer properties = feature.vector(FEATURE_PROPERTIES, 1); properties.remaining() >= Short.BYTES; ) {
                        int column = properties.getChar();
                        values[column] = kinds.get(column).reader().apply(properties);
                    }
                }
                return values[index];
            }

            @Override
            public Geometry geometry()
            {
                return feature.table(FEATURE_GEOMETRY).map(geometry -> FlatGeometries.decode(geometry, geometryKind)).orElse(null);
            }
        };
    }

    private long indexBytes()
    {
        int nodeSize = header.unsignedShort(HEADER_NODE_SIZE, 16);
        if (nodeSize == 0 || featureCount == 0) {
            return 0;
        }
        long nodes = featureCount;
        long level = featureCount;
        do {
            level = ceilDiv(level, max(2, nodeSize));
            nodes += level;
        }
        while (level > 1);
        return nodes * INDEX_NODE_BYTES;
    }

    private LayerCrs crs(FlatTable crs)
    {
        String authority = crs.text(CRS_AUTHORITY);
        if (crs.integer(CRS_CODE) > 0 && (authority.isEmpty() || authority.equalsIgnoreCase("EPSG"))) {
            return LayerCrs.ofCode(crs.integer(CRS_CODE));
        }
        return LayerCrs.parse(file.name(), crs.text(CRS_WKT));
    }

    private FlatTable sizedTable(long position)
    {
        return FlatTable.root(file.read(position + Integer.BYTES, file.read(position, Integer.BYTES).getInt()));
    }

    private static Kind kind(FlatTable column)
    {
        return KINDS.get(column.unsignedByte(COLUMN_KIND));
    }

    private static String readText(ByteBuffer properties)
    {
        return new String(readBytes(properties), UTF_8);
    }

    private static byte[] readBytes(ByteBuffer properties)
    {
        byte[] bytes = new byte[checkIndex(properties.getInt(), properties.remaining() + 1)];
        properties.get(bytes);
        return bytes;
    }
}
