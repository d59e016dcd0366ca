package io.trinoraster.core.geotiff;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

/**
 * Collects the tags of one image of a little-endian TIFF. Setting a tag again replaces it.
 */
final class DirectoryWriter
{
    // Tags must be written in ascending order, which is that of the enum
    private final Map<Tag, Entry> entries = new EnumMap<>(Tag.class);

    DirectoryWriter shorts(Tag tag, int... values)
    {
        ByteBuffer buffer = add(tag, FieldType.SHORT, values.length);
        for (int value : values) {
            buffer.putShort((short) value);
        }
        return this;
    }

    DirectoryWriter longs(Tag tag, int... values)
    {
        add(tag, FieldType.LONG, values.length).asIntBuffer().put(values);
        return this;
    }

    DirectoryWriter offsets(Tag tag, TiffVariant variant, long[] values)
    {
        ByteBuffer buffer = add(tag, variant.offsetType(), values.length);
        for (long value : values) {
            variant.putOffset(buffer, value);
        }
        return this;
    }

    DirectoryWriter doubles(Tag tag, double... values)
    {
        add(tag, FieldType.DOUBLE, values.length).asDoubleBuffer().put(values);
        return this;
    }

    DirectoryWriter text(Tag tag, String text)
    {
        return text(tag, text.getBytes(UTF_8));
    }

    DirectoryWriter text(Tag tag, byte[] text)
    {
        add(tag, FieldType.ASCII, text.length + 1).put(text);
        return this;
    }

    static int[] repeat(int value, int count)
    {
        int[] values = new int[count];
        Arrays.fill(values, value);
        return values;
    }

    /**
     * The bytes of the directory and of the values that follow it.
     */
    int size(TiffVariant variant)
    {
        return tableSize(variant) + entries.values().stream().mapToInt(entry -> entry.outsideSize(variant)).sum();
    }

    /**
     * Writes at the buffer's position, which is the position in the file.
     */
    void writeTo(ByteBuffer file, TiffVariant variant, int nextDirectory)
    {
        int valuePosition = file.position() + tableSize(variant);
        variant.putTagCount(file, entries.size());
        for (Map.Entry<Tag, Entry> tagged : entries.entrySet()) {
            Entry entry = tagged.getValue();
            file.putShort((short) tagged.getKey().code()).putShort((short) entry.type().code());
            variant.putOffset(file, entry.bytes().length / entry.type().bytes());
            if (entry.outsideSize(variant) == 0) {
                file.put(Arrays.copyOf(entry.bytes(), variant.offsetBytes()));
            }
            else {
                variant.putOffset(file, valuePosition);
                file.put(valuePosition, entry.bytes());
                valuePosition += entry.outsideSize(variant);
            }
        }
        variant.putOffset(file, nextDirectory);
        file.position(valuePosition);
    }

    private int tableSize(TiffVariant variant)
    {
        return variant.tagCountBytes() + entries.size() * 2 * (Short.BYTES + variant.offsetBytes()) + variant.offsetBytes();
    }

    private ByteBuffer add(Tag tag, FieldType type, int count)
    {
        byte[] bytes = new byte[count * type.bytes()];
        entries.put(tag, new Entry(type, bytes));
        return ByteBuffer.wrap(bytes).order(LITTLE_ENDIAN);
    }

    private record Entry(FieldType type, byte[] bytes)
    {
        // Values start at even positions
        int outsideSize(TiffVariant variant)
        {
            return bytes.length <= variant.offsetBytes() ? 0 : bytes.length + bytes.length % 2;
        }
    }
}
