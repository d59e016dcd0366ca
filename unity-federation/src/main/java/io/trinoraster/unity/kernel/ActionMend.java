package io.trinoraster.unity.kernel;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.ImmutableList;
import io.delta.kernel.data.ColumnVector;
import io.delta.kernel.types.StringType;
import io.delta.kernel.types.StructType;
import io.trino.spi.block.BlockBuilder;
import io.trinoraster.unity.parquet.StandInTypes;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

import static io.airlift.slice.Slices.utf8Slice;
import static io.trino.spi.type.TypeUtils.writeNativeValue;
import static io.trino.spi.type.VarcharType.VARCHAR;

/**
 * A text field of a log's action that Kernel refuses in valid tables, and how to restate it before Kernel sees it.
 */
record ActionMend(String action, String field, UnaryOperator<String> mend)
{
    static final List<ActionMend> ALL = ImmutableList.of(
            new ActionMend("add", "path", ActionMend::escape),
            new ActionMend("remove", "path", ActionMend::escape),
            new ActionMend("metaData", "schemaString", StandInTypes::inSchema),
            // As a checksum file spells it
            new ActionMend("metadata", "schemaString", StandInTypes::inSchema));

    private static final JsonMapper JSON = new JsonMapper();
    // Spares most lines a second parsing
    private static final Pattern MAY_APPLY = Pattern.compile("\"schemaString\"|\"path\"\\s*:\\s*\"[^\"]*[: ]");

    static String applyAll(String line)
    {
        if (!MAY_APPLY.matcher(line).find()) {
            return line;
        }
        try {
            JsonNode actions = JSON.readTree(line);
            for (ActionMend mend : ALL) {
                if (actions.get(mend.action) instanceof ObjectNode action && action.path(mend.field).isTextual()) {
                    action.put(mend.field, mend.mend.apply(action.path(mend.field).asText()));
                }
            }
            return actions.toString();
        }
        catch (JsonProcessingException _) {
            // Kernel reports it
            return line;
        }
    }

    /**
     * @param columns a batch of a checkpoint
     */
    void apply(StructType schema, BlockVector[] columns)
    {
        int column = schema.indexOf(action);
        int child = column < 0 ? -1 : ((StructType) schema.at(column).getDataType()).indexOf(field);
        if (child < 0) {
            return;
        }
        ColumnVector texts = columns[column].getChild(child);
        BlockBuilder mended = VARCHAR.createBlockBuilder(null, texts.getSize());
        for (int row = 0; row < texts.getSize(); row++) {
            writeNativeValue(VARCHAR, mended, texts.isNullAt(row) ? null : utf8Slice(mend.apply(texts.getString(row))));
        }
        columns[column].replaceChild(child, new BlockVector(StringType.STRING, VARCHAR, mended.build()));
    }

    // A URI has no spaces, and a colon in the first name of a relative one would end a scheme
    private static String escape(String path)
    {
        int end = (path + "/").indexOf('/');
        String first = path.substring(0, end);
        boolean isScheme = end < path.length() && first.endsWith(":") && !first.contains("=");
        return ((isScheme ? first : first.replace(":", "%3A")) + path.substring(end)).replace(" ", "%20");
    }
}
