package io.trinoraster.unity.parquet;

import com.google.common.collect.ImmutableList;
import io.trino.parquet.ParquetCorruptionException;
import io.trino.parquet.ParquetDataSourceId;
import io.trino.parquet.metadata.ParquetMetadata;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Locale.ENGLISH;

/**
 * The keys of a shredded variant are names of Parquet fields, which Trino's reader puts in lower case. They pass through it escaped.
 */
final class ShreddedKeys
{
    static final String TYPED_VALUE = "typed_value";
    private static final String ESCAPED = "%";

    private ShreddedKeys() {}

    static ParquetMetadata escapeIn(ParquetMetadata footer, ParquetDataSourceId file)
            throws ParquetCorruptionException
    {
        FileMetaData stored = footer.getParquetMetadata();
        if (stored.getSchema().stream().noneMatch(element -> element.getName().equalsIgnoreCase(TYPED_VALUE))) {
            return footer;
        }
        List<List<String>> leaves = new ArrayList<>();
        Iterator<SchemaElement> elements = stored.getSchemaIterator();
        escapeChildren(elements.next(), ImmutableList.of(), elements, leaves);
        for (RowGroup group : stored.getRow_groups()) {
            for (int column = 0; column < leaves.size(); column++) {
                group.getColumns().get(column).getMeta_data().setPath_in_schema(leaves.get(column));
            }
        }
        return new ParquetMetadata(stored, file, Optional.empty());
    }

    private static void escapeChildren(SchemaElement parent, List<String> parentPath, Iterator<SchemaElement> elements, List<List<String>> leaves)
    {
        for (int index = 0; index < parent.getNum_children(); index++) {
            SchemaElement child = elements.next();
            if (parent.getName().equalsIgnoreCase(TYPED_VALUE)) {
                child.setName(escape(child.getName()));
            }
            List<String> path = ImmutableList.<String>builder().addAll(parentPath).add(child.getName()).build();
            if (child.isSetType()) {
                leaves.add(path);
            }
            else {
                escapeChildren(child, path, elements, leaves);
            }
        }
    }

    static String escape(String key)
    {
        return key.equals(key.toLowerCase(ENGLISH)) && !key.startsWith(ESCAPED) ? key : ESCAPED + HexFormat.of().formatHex(key.getBytes(UTF_8));
    }

    static String unescape(String name)
    {
        return name.startsWith(ESCAPED) ? new String(HexFormat.of().parseHex(name, ESCAPED.length(), name.length()), UTF_8) : name;
    }
}
