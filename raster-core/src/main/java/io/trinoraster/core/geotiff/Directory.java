package io.trinoraster.core.geotiff;

import com.google.common.base.Utf8;

import java.nio.ByteBuffer;
import java.util.Optional;

import static io.trinoraster.core.geotiff.TiffException.damaged;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

/**
 * The tags of one image. Values are read when they are asked for; an absent tag has none.
 */
final class Directory
{
    private static final int MAX_ENTRIES = 4096;
    private static final Values NO_VALUES = new Values(FieldType.BYTE, 0, ByteBuffer.allocate(0));

    private final TiffInput input;
    private final int entryBytes;
    private final int[] codes;
    private final ByteBuffer entries;

    Directory(TiffInput input, long position)
    {
        this.input = input;
        int countBytes = input.offsetBytes() == Long.BYTES ? Long.BYTES : Short.BYTES;
        ByteBuffer head = input.read(position, countBytes);
        long count = countBytes == Long.BYTES ? head.getLong() : head.getChar();
        if (count < 1 || count > MAX_ENTRIES) {
            throw damaged("an image declares %s tags", count);
        }
        entryBytes = 2 * Short.BYTES + 2 * input.offsetBytes();
        entries = input.read(position + countBytes, count * entryBytes + input.offsetBytes());
        codes = new int[(int) count];
        for (int i = 0; i < codes.length; i++) {
            codes[i] = entries.getChar(i * entryBytes);
        }
    }

    TiffInput input()
    {
        return input;
    }

    /**
     * The position of the next directory, or 0.
     */
    long next()
    {
        return input.offsetAt(entries, codes.length * entryBytes);
    }

    boolean has(Tag tag)
    {
        return find(tag) >= 0;
    }

    long integer(Tag tag, long defaultValue)
    {
        Values values = values(tag);
        return values.count() == 0 ? defaultValue : values.integer(0);
    }

    /**
     * A size, which must be present and positive.
     */
    int size(Tag tag)
    {
        long value = integer(tag, 0);
        if (value < 1 || value > Integer.MAX_VALUE) {
            throw damaged("tag %s (%s) is %s", tag.code(), tag, has(tag) ? value : "missing");
        }
        return (int) value;
    }

    long[] integers(Tag tag)
    {
        Values values = values(tag);
        long[] result = new long[values.count()];
        for (int i = 0; i < result.length; i++) {
            result[i] = values.integer(i);
        }
        return result;
    }

    double[] doubles(Tag tag)
    {
        Values values = values(tag);
        double[] result = new double[values.count()];
        for (int i = 0; i < result.length; i++) {
            result[i] = values.number(i);
        }
        return result;
    }

    byte[] bytes(Tag tag)
    {
        Values values = values(tag);
        byte[] result = new byte[values.count() * values.type().bytes()];
        values.buffer().get(0, result);
        return result;
    }

    /**
     * The text up to its terminator. TIFF asks for ASCII; files hold UTF-8, or else Latin-1.
     */
    Optional<String> text(Tag tag)
    {
        if (!has(tag)) {
            return Optional.empty();
        }
        byte[] bytes = bytes(tag);
        int length = 0;
        while (length < bytes.length && bytes[length] != 0) {
            length++;
        }
        return Optional.of(new String(bytes, 0, length, Utf8.isWellFormed(bytes, 0, length) ? UTF_8 : ISO_8859_1));
    }

    private int find(Tag tag)
    {
        for (int i = 0; i < codes.length; i++) {
            if (codes[i] == tag.code()) {
                return i * entryBytes;
            }
        }
        return -1;
    }

    private Values values(Tag tag)
    {
        int entry = find(tag);
        if (entry < 0) {
            return NO_VALUES;
        }
        int typeCode = entries.getChar(entry + Short.BYTES);
        FieldType type = FieldType.of(typeCode).orElseThrow(() -> damaged("tag %s has values of type %s", tag.code(), typeCode));
        int countField = entry + 2 * Short.BYTES;
        int valueField = countField + input.offsetBytes();
        long count = input.offsetAt(entries, countField);
        input.countValues(tag, count);
        long size = count * type.bytes();
        if (size <= input.offsetBytes()) {
            return new Values(type, (int) count, entries.slice(valueField, (int) size).order(input.order()));
        }
        return new Values(type, (int) count, input.read(input.offsetAt(entries, valueField), size));
    }

    private record Values(FieldType type, int count, ByteBuffer buffer)
    {
        long integer(int index)
        {
            int position = index * type.bytes();
            return switch (type) {
                case BYTE, ASCII, UNDEFINED -> Byte.toUnsignedLong(buffer.get(position));
                case SIGNED_BYTE -> buffer.get(position);
                case SHORT -> buffer.getChar(position);
                case SIGNED_SHORT -> buffer.getShort(position);
                case LONG -> Integer.toUnsignedLong(buffer.getInt(position));
                case SIGNED_LONG -> buffer.getInt(position);
                case LONG8, SIGNED_LONG8 -> buffer.getLong(position);
                case FLOAT, DOUBLE -> throw damaged("a tag that takes integers has fractions");
            };
        }

        double number(int index)
        {
            if (type == FieldType.DOUBLE) {
                return buffer.getDouble(index * Double.BYTES);
            }
            if (type == FieldType.FLOAT) {
                return buffer.getFloat(index * Float.BYTES);
            }
            return integer(index);
        }
    }
}
