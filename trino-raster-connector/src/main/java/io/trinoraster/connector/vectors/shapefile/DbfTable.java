package io.trinoraster.connector.vectors.shapefile;

import com.google.common.base.CharMatcher;
import com.google.common.collect.Lists;
import io.trino.spi.type.Type;
import io.trinoraster.connector.vectors.Attribute;
import io.trinoraster.connector.vectors.VectorFile;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.util.ArrayList;
import java.util.List;

import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.BooleanType.BOOLEAN;
import static io.trino.spi.type.DateType.DATE;
import static io.trino.spi.type.DoubleType.DOUBLE;
import static io.trino.spi.type.VarcharType.VARCHAR;
import static io.trinoraster.core.model.RasterException.invalid;

/**
 * The attributes of a Shapefile: a dBASE table.
 */
final class DbfTable
{
    private static final int HEADER_BYTES = 32;
    private static final int FIELD_BYTES = 32;
    private static final int NAME_BYTES = 11;
    private static final int END_OF_FIELDS = 0x0D;
    private static final int WIDEST_INTEGER = 18;

    private record DbfField(Attribute attribute, char kind, int offset, int width) {}

    private final VectorFile file;
    private final CharsetDecoder decoder;
    private final long rowCount;
    private final int firstRow;
    private final int rowBytes;
    private final List<DbfField> fields = new ArrayList<>();
    private byte[] row;

    DbfTable(VectorFile file)
    {
        this.file = file;
        ByteBuffer header = file.read(0, HEADER_BYTES);
        rowCount = Integer.toUnsignedLong(header.getInt(4));
        firstRow = header.getChar(8);
        rowBytes = header.getChar(10);
        if (firstRow + rowCount * rowBytes > file.length()) {
            throw file.cut();
        }
        decoder = CodePages.of(file, Byte.toUnsignedInt(header.get(29))).newDecoder();
        byte[] definitions = file.read(0, firstRow).array();
        int offset = 1;
        for (int start = HEADER_BYTES; start + FIELD_BYTES <= firstRow && definitions[start] != END_OF_FIELDS; start += FIELD_BYTES) {
            char kind = (char) definitions[start + NAME_BYTES];
            int width = Byte.toUnsignedInt(definitions[start + 16]);
            Type type = switch (kind) {
                case 'N', 'F' -> definitions[start + 17] == 0 && width <= WIDEST_INTEGER ? BIGINT : DOUBLE;
                case 'D' -> DATE;
                case 'L' -> BOOLEAN;
                default -> VARCHAR;
            };
            // A name that is cut in the middle of a letter must not make the table unreadable
            String name = new String(definitions, start, textLength(definitions, start, NAME_BYTES), decoder.charset()).replace("\uFFFD", "");
            fields.add(new DbfField(Attribute.of(name, type), kind, offset, width));
            offset += width;
        }
        if (offset > rowBytes) {
            throw file.damaged("its fields are wider than its rows");
        }
    }

    long rowCount()
    {
        return rowCount;
    }

    List<Attribute> attributes()
    {
        return Lists.transform(fields, DbfField::attribute);
    }

    /**
     * False for a deleted row.
     */
    boolean moveTo(long index)
    {
        row = file.read(firstRow + index * rowBytes, rowBytes).array();
        return row[0] != '*';
    }

    Object value(int index)
    {
        DbfField field = fields.get(index);
        String text = text(field).strip();
        if (text.isEmpty()) {
            return null;
        }
        return switch (field.kind()) {
            case 'N', 'F' -> text.startsWith("*") ? null : text.replace(',', '.');
            case 'D' -> date(text);
            case 'L' -> text.equals("?") ? null : (Object) "TtYy".contains(text);
            default -> text;
        };
    }

    private static String date(String text)
    {
        if (CharMatcher.is('0').matchesAllOf(text)) {
            return null;
        }
        return text.length() == 8 ? text.substring(0, 4) + "-" + text.substring(4, 6) + "-" + text.substring(6) : text;
    }

    private String text(DbfField field)
    {
        int length = textLength(row, field.offset(), field.width());
        CharBuffer text = CharBuffer.allocate(2 * length);
        // Writers cut long text at the field's width, even in the middle of a letter
        if (decoder.reset().decode(ByteBuffer.wrap(row, field.offset(), length), text, length < field.width()).isError()) {
            throw invalid("%s in %s is not %s text. Name its encoding, as in encoding => 'windows-1252'", field.attribute().name(), file.name(), decoder.charset());
        }
        return text.flip().toString();
    }

    private static int textLength(byte[] bytes, int start, int width)
    {
        int length = 0;
        while (length < width && bytes[start + length] != 0) {
            length++;
        }
        while (length > 0 && bytes[start + length - 1] == ' ') {
            length--;
        }
        return length;
    }
}
