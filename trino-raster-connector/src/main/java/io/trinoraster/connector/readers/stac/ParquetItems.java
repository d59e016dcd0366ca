package io.trinoraster.connector.readers.stac;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.AbstractIterator;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Lists;
import io.trino.parquet.AbstractParquetDataSource;
import io.trino.parquet.Column;
import io.trino.parquet.ParquetDataSourceId;
import io.trino.parquet.ParquetReaderOptions;
import io.trino.parquet.ParquetTypeUtils;
import io.trino.parquet.metadata.ParquetMetadata;
import io.trino.parquet.reader.MetadataReader;
import io.trino.parquet.reader.ParquetReader;
import io.trino.parquet.reader.RowGroupInfo;
import io.trino.spi.connector.SourcePage;
import io.trino.spi.predicate.Domain;
import io.trino.spi.predicate.Range;
import io.trino.spi.predicate.TupleDomain;
import io.trino.spi.predicate.ValueSet;
import io.trino.spi.type.ArrayType;
import io.trino.spi.type.MapType;
import io.trino.spi.type.RowType;
import io.trino.spi.type.SqlDecimal;
import io.trino.spi.type.SqlTimestamp;
import io.trino.spi.type.SqlTimestampWithTimeZone;
import io.trino.spi.type.SqlVarbinary;
import io.trino.spi.type.Type;
import io.trinoraster.connector.outside.Address;
import io.trinoraster.connector.outside.OutsideFiles;
import io.trinoraster.connector.vectors.parquet.ParquetTypes;
import io.trinoraster.core.io.OutsideFile;
import io.trinoraster.core.model.RasterException;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.io.ColumnIO;
import org.apache.parquet.io.MessageColumnIO;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.joda.time.DateTimeZone;

import java.io.IOException;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

import static io.trino.memory.context.AggregatedMemoryContext.newSimpleAggregatedMemoryContext;
import static io.trino.parquet.predicate.PredicateUtils.buildPredicate;
import static io.trino.parquet.predicate.PredicateUtils.getFilteredRowGroups;
import static io.trino.spi.type.TimestampType.TIMESTAMP_MICROS;
import static io.trinoraster.connector.readers.stac.StacJson.JSON;
import static io.trinoraster.core.model.RasterException.Kind.INVALID;
import static io.trinoraster.core.model.RasterException.invalid;
import static java.util.Locale.ENGLISH;
import static java.util.Objects.requireNonNull;

/**
 * The rows of a stac-geoparquet file as items. It reads only the assets that the filter admits, and the row groups that its times reach.
 */
final class ParquetItems
        extends AbstractIterator<JsonNode>
{
    private static final ParquetReaderOptions OPTIONS = ParquetReaderOptions.builder().withMaxReadBlockRowCount(1024).build();
    // Every other column is a property
    private static final Set<String> ITEM_FIELDS = ImmutableSet.of("type", "stac_version", "stac_extensions", "id", "collection", "geometry", "bbox", "links", "assets", "properties");

    private final OutsideFiles files;
    private final Address address;
    private final ItemFilter filter;
    private final List<Column> columns = new ArrayList<>();
    // Trino's reader has every name in small letters, and the keys of assets are often capitals
    private final Map<List<String>, String> spellings = new HashMap<>();
    private ParquetReader reader;
    private SourcePage page;
    private int position;

    ParquetItems(OutsideFiles files, Address address, ItemFilter filter)
    {
        this.files = requireNonNull(files, "files is null");
        this.address = requireNonNull(address, "address is null");
        this.filter = requireNonNull(filter, "filter is null");
    }

    @Override
    protected JsonNode computeNext()
    {
        try {
            if (reader == null) {
                reader = open(files.open(address.toString()));
            }
            while (page == null || position == page.getPositionCount()) {
                page = reader.nextPage();
                position = 0;
                if (page == null) {
                    reader.close();
                    return endOfData();
                }
            }
            return item(position++);
        }
        catch (RasterException e) {
            throw e;
        }
        catch (IOException | RuntimeException e) {
            throw unreadable(e);
        }
    }

    private RasterException unreadable(Exception failure)
    {
        return failure instanceof RasterException known ? known : new RasterException(INVALID, "Cannot read %s as stac-geoparquet: %s".formatted(address, failure.getMessage()), failure);
    }

    private ParquetReader open(OutsideFile file)
            throws IOException
    {
        AbstractParquetDataSource source = new AbstractParquetDataSource(new ParquetDataSourceId(file.name()), file.length(), OPTIONS)
        {
            @Override
            protected void readInternal(long start, byte[] buffer, int offset, int length)
            {
                file.read(start, buffer, offset, length);
            }
        };
        ParquetMetadata footer = MetadataReader.readFooter(source, OPTIONS, Optional.empty(), Optional.empty());
        Iterator<SchemaElement> elements = footer.getParquetMetadata().getSchema().iterator();
        learnSpellings(elements.next(), elements, ImmutableList.of());
        MessageType schema = footer.getFileMetaData().getSchema();
        if (!schema.containsField("id") || !schema.containsField("assets")) {
            throw invalid("%s has no columns id and assets, so it is not stac-geoparquet. Read plain GeoParquet with read_vectors", address);
        }
        MessageColumnIO root = ParquetTypeUtils.getColumnIO(schema, schema);
        for (int index = 0; index < root.getChildrenCount(); index++) {
            ColumnIO column = root.getChild(index);
            neededType(column).flatMap(type -> ParquetTypeUtils.constructField(type, column))
                    .ifPresent(field -> columns.add(new Column(column.getName(), field)));
        }

        Map<List<String>, ColumnDescriptor> descriptors = ParquetTypeUtils.getDescriptors(schema, schema);
        TupleDomain<ColumnDescriptor> times = times(descriptors.get(ImmutableList.of("datetime")));
        List<RowGroupInfo> groups = getFilteredRowGroups(0, file.length(), source, footer, ImmutableList.of(times), ImmutableList.of(buildPredicate(schema, times, descriptors, DateTimeZone.UTC)), descriptors, DateTimeZone.UTC, 1, OPTIONS);
        return new ParquetReader(Optional.ofNullable(footer.getFileMetaData().getCreatedBy()), columns, false, groups, source, DateTimeZone.UTC, newSimpleAggregatedMemoryContext(), OPTIONS, this::unreadable, Optional.empty(), Optional.empty(), Optional.empty());
    }

    private void learnSpellings(SchemaElement group, Iterator<SchemaElement> elements, List<String> path)
    {
        for (int child = 0; child < group.getNum_children(); child++) {
            SchemaElement element = elements.next();
            List<String> childPath = ImmutableList.<String>builder().addAll(path).add(element.getName().toLowerCase(ENGLISH)).build();
            spellings.put(childPath, element.getName());
            learnSpellings(element, elements, childPath);
        }
    }

    private String spelling(String... path)
    {
        return spellings.getOrDefault(List.of(path), path[path.length - 1]);
    }

    private Optional<Type> neededType(ColumnIO column)
    {
        Type type = ParquetTypes.of(column);
        if (!(type instanceof RowType row)) {
            return Optional.of(type);
        }
        List<RowType.Field> fields = row.getFields().stream()
                .map(field -> RowType.field(spelling(column.getName(), field.getName().orElseThrow()), field.getType()))
                .filter(field -> !column.getName().equals("assets") || filter.admits(StacColumn.ASSET, field.getName()))
                .toList();
        return fields.isEmpty() ? Optional.empty() : Optional.of(RowType.from(fields));
    }

    private TupleDomain<ColumnDescriptor> times(ColumnDescriptor column)
    {
        Optional<Range> span = filter.span(StacColumn.TIME);
        if (span.isEmpty() || column == null || !(column.getPrimitiveType().getLogicalTypeAnnotation() instanceof TimestampLogicalTypeAnnotation)) {
            return TupleDomain.all();
        }
        long first = span.flatMap(Range::getLowValue).map(StacTimes::toEpochMicros).orElse(Long.MIN_VALUE);
        long last = span.flatMap(Range::getHighValue).map(StacTimes::toEpochMicros).orElse(Long.MAX_VALUE);
        // An item without a datetime has its start in another column
        return TupleDomain.withColumnDomains(ImmutableMap.of(column, Domain.create(ValueSet.ofRanges(Range.range(TIMESTAMP_MICROS, first, true, last, true)), true)));
    }

    private JsonNode item(int row)
    {
        ObjectNode item = JSON.createObjectNode();
        ObjectNode properties = item.putObject("properties");
        item.putObject("assets");
        for (int channel = 0; channel < columns.size(); channel++) {
            Column column = columns.get(channel);
            Type type = column.field().getType();
            JsonNode value = json(type, type.getObjectValue(page.getBlock(channel), row));
            if (column.name().equals("properties")) {
                value.forEachEntry(properties::set);
            }
            else if (column.name().equals("bbox") && value.isObject()) {
                Stream.of("xmin", "ymin", "xmax", "ymax").map(value::path).forEach(item.putArray("bbox")::add);
            }
            else if (!value.isNull()) {
                (ITEM_FIELDS.contains(column.name()) ? item : properties).set(spelling(column.name()), value);
            }
        }
        return item;
    }

    private static JsonNode json(Type type, Object value)
    {
        JsonNodeFactory nodes = JSON.getNodeFactory();
        return switch (value) {
            case null -> nodes.nullNode();
            case List<?> values when type instanceof RowType row -> {
                ObjectNode object = nodes.objectNode();
                for (int index = 0; index < values.size(); index++) {
                    // All items share the columns of all
                    if (values.get(index) != null) {
                        RowType.Field field = row.getFields().get(index);
                        object.set(field.getName().orElseThrow(), json(field.getType(), values.get(index)));
                    }
                }
                yield object;
            }
            case List<?> values -> nodes.arrayNode().addAll(Lists.transform(values, element -> json(((ArrayType) type).getElementType(), element)));
            case Map<?, ?> entries -> {
                ObjectNode object = nodes.objectNode();
                entries.forEach((key, element) -> object.set(key.toString(), json(((MapType) type).getValueType(), element)));
                yield object;
            }
            case Boolean flag -> nodes.booleanNode(flag);
            case Long number -> nodes.numberNode(number);
            case Double number -> nodes.numberNode(number);
            case SqlDecimal number -> nodes.numberNode(number.toBigDecimal());
            case SqlVarbinary bytes -> nodes.binaryNode(bytes.getBytes());
            case SqlTimestampWithTimeZone time -> nodes.textNode(time.toZonedDateTime().toInstant().toString());
            case SqlTimestamp time -> nodes.textNode(time.toLocalDateTime().toInstant(ZoneOffset.UTC).toString());
            default -> nodes.textNode(value.toString());
        };
    }
}
