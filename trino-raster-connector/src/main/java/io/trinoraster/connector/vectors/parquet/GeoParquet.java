package io.trinoraster.connector.vectors.parquet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.trino.parquet.AbstractParquetDataSource;
import io.trino.parquet.Column;
import io.trino.parquet.Field;
import io.trino.parquet.ParquetDataSourceId;
import io.trino.parquet.ParquetReaderOptions;
import io.trino.parquet.ParquetTypeUtils;
import io.trino.parquet.metadata.BlockMetadata;
import io.trino.parquet.metadata.ParquetMetadata;
import io.trino.parquet.metadata.PrunedBlockMetadata;
import io.trino.parquet.reader.MetadataReader;
import io.trino.parquet.reader.ParquetReader;
import io.trino.parquet.reader.RowGroupInfo;
import io.trino.spi.block.Block;
import io.trino.spi.connector.SourcePage;
import io.trino.spi.type.Type;
import io.trinoraster.connector.vectors.Attribute;
import io.trinoraster.connector.vectors.AttributeValues;
import io.trinoraster.connector.vectors.Features;
import io.trinoraster.connector.vectors.LayerCrs;
import io.trinoraster.connector.vectors.LayerSchema;
import io.trinoraster.connector.vectors.Shapes;
import io.trinoraster.connector.vectors.VectorFile;
import io.trinoraster.connector.vectors.VectorLayer;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.io.MessageColumnIO;
import org.apache.parquet.schema.MessageType;
import org.joda.time.DateTimeZone;
import org.locationtech.jts.geom.Geometry;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

import static io.trino.memory.context.AggregatedMemoryContext.newSimpleAggregatedMemoryContext;
import static io.trino.spi.type.VarbinaryType.VARBINARY;
import static io.trinoraster.core.model.RasterException.invalid;
import static java.lang.Math.max;

/**
 * A Parquet file with a column of WKB, which its {@code geo} metadata points out.
 */
public final class GeoParquet
        implements VectorLayer
{
    private static final JsonMapper JSON = new JsonMapper();
    private static final ParquetReaderOptions OPTIONS = ParquetReaderOptions.defaultOptions();

    private final VectorFile file;
    private final AbstractParquetDataSource source;
    private final ParquetMetadata footer;
    private final MessageColumnIO columns;
    private final String geometryName;
    private final JsonNode geometryMetadata;

    public GeoParquet(VectorFile file)
            throws IOException
    {
        this.file = file;
        if (file.read(file.length() - Integer.BYTES, Integer.BYTES).getInt() != file.read(0, Integer.BYTES).getInt()) {
            throw file.cut();
        }
        source = new AbstractParquetDataSource(new ParquetDataSourceId(file.name()), file.length(), OPTIONS)
        {
            @Override
            protected void readInternal(long position, byte[] buffer, int offset, int length)
            {
                file.copy(position, buffer, offset, length);
            }
        };
        footer = MetadataReader.readFooter(source, OPTIONS, Optional.empty(), Optional.empty());
        MessageType schema = footer.getFileMetaData().getSchema();
        columns = ParquetTypeUtils.getColumnIO(schema, schema);
        JsonNode geo = JSON.readTree(footer.getFileMetaData().getKeyValueMetaData().getOrDefault("geo", "{}"));
        geometryName = geo.path("primary_column").asText();
        geometryMetadata = geo.path("columns").path(geometryName);
        if (ParquetTypeUtils.lookupColumnByName(columns, geometryName) == null) {
            throw invalid("%s is Parquet without the 'geo' metadata that names its geometry column. Save it as GeoParquet", file.name());
        }
        if (!geometryMetadata.path("encoding").asText().equalsIgnoreCase("WKB")) {
            throw invalid("%s stores geometries as '%s'. Save it with the encoding WKB", file.name(), geometryMetadata.path("encoding").asText());
        }
    }

    public static boolean recognizes(String head)
    {
        return head.startsWith("PAR1");
    }

    @Override
    public String name()
    {
        return file.baseName();
    }

    @Override
    public LayerSchema describe()
    {
        String boxName = geometryMetadata.at("/covering/bbox/xmin/0").asText();
        List<Attribute> attributes = IntStream.range(0, columns.getChildrenCount())
                .mapToObj(columns::getChild)
                .filter(column -> !column.getName().equalsIgnoreCase(geometryName) && !column.getName().equalsIgnoreCase(boxName))
                .map(column -> Attribute.of(column.getName(), ParquetTypes.of(column)))
                .toList();
        return new LayerSchema(attributes, crs(geometryMetadata.path("crs")), max(0, footer.getParquetMetadata().getNum_rows()));
    }

    private LayerCrs crs(JsonNode crs)
    {
        if (crs.isMissingNode()) {
            return LayerCrs.ASSUMED_LON_LAT;
        }
        if (crs.isTextual()) {
            return LayerCrs.parse(file.name(), crs.asText());
        }
        JsonNode id = crs.has("ids") ? crs.path("ids").path(0) : crs.path("id");
        if (id.isMissingNode()) {
            return LayerCrs.unknown(file.name() + (crs.isNull() ? " states no CRS" : " states its CRS as PROJJSON without a code, which cannot be read"));
        }
        return LayerCrs.parse(file.name(), id.path("authority").asText() + ":" + id.path("code").asText());
    }

    @Override
    public Features read(LayerSchema schema)
            throws IOException
    {
        List<Column> fields = new ArrayList<>();
        schema.attributes().forEach(attribute -> fields.add(column(attribute.name(), attribute.type().orElseThrow())));
        fields.add(column(geometryName, VARBINARY));
        Map<List<String>, ColumnDescriptor> descriptors = ParquetTypeUtils.getDescriptors(columns.getType(), columns.getType());
        List<RowGroupInfo> groups = new ArrayList<>();
        for (BlockMetadata group : footer.getBlocks()) {
            groups.add(new RowGroupInfo(PrunedBlockMetadata.createPrunedColumnsMetadata(group, source.getId(), descriptors), group.fileRowCountOffset(), Optional.empty()));
        }
        ParquetReader reader = new ParquetReader(
                Optional.ofNullable(footer.getFileMetaData().getCreatedBy()),
                fields,
                false,
                groups,
                source,
                DateTimeZone.UTC,
                newSimpleAggregatedMemoryContext(),
                OPTIONS,
                failure -> failure instanceof RuntimeException unchecked ? unchecked : file.damaged(failure.getMessage()),
                Optional.empty(),
                Optional.empty(),
                Optional.empty());
        List<Boolean> unsigned = fields.stream().map(column -> UnsignedIntegers.occurIn(column.field())).toList();
        return new Features()
        {
            // Its columns are read when they are first asked for
            private SourcePage page;
            private int position;

            @Override
            public boolean next()
                    throws IOException
            {
                position++;
                while (page == null || position >= page.getPositionCount()) {
                    page = reader.nextPage();
                    position = 0;
                    if (page == null) {
                        return false;
                    }
                }
                return true;
            }

            @Override
            public Object value(int index)
            {
                Block block = page.getBlock(index);
                Field field = fields.get(index).field();
                return unsigned.get(index) ? new AttributeValues.Native(field.getType(), UnsignedIntegers.restore(field, block, position), 0) : new AttributeValues.Native(field.getType(), block, position);
            }

            @Override
            public Geometry geometry()
            {
                Block block = page.getBlock(fields.size() - 1);
                return block.isNull(position) ? null : Shapes.fromBinary(VARBINARY.getSlice(block, position).getBytes());
            }

            @Override
            public long retainedBytes()
            {
                return reader.getMemoryContext().getBytes();
            }
        };
    }

    private Column column(String name, Type type)
    {
        return new Column(name, ParquetTypeUtils.constructField(type, ParquetTypeUtils.lookupColumnByName(columns, name)).orElseThrow());
    }
}
