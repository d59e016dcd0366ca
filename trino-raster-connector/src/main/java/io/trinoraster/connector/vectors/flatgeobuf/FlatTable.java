package io.trinoraster.connector.vectors.flatgeobuf;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

import static java.lang.Math.multiplyExact;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

/**
 * A table of FlatBuffers, whose fields go by their place in the schema. A length that leaves the buffer fails before anything is allocated.
 */
record FlatTable(ByteBuffer buffer, int position)
{
    static FlatTable root(ByteBuffer buffer)
    {
        return new FlatTable(buffer, buffer.getInt(0));
    }

    int unsignedByte(int field)
    {
        int offset = find(field);
        return offset == 0 ? 0 : Byte.toUnsignedInt(buffer.get(offset));
    }

    int unsignedShort(int field, int absent)
    {
        int offset = find(field);
        return offset == 0 ? absent : buffer.getChar(offset);
    }

    int integer(int field)
    {
        int offset = find(field);
        return offset == 0 ? 0 : buffer.getInt(offset);
    }

    long longInteger(int field)
    {
        int offset = find(field);
        return offset == 0 ? 0 : buffer.getLong(offset);
    }

    String text(int field)
    {
        return UTF_8.decode(vector(field, 1)).toString();
    }

    ByteBuffer vector(int field, int elementBytes)
    {
        int offset = find(field);
        if (offset == 0) {
            return ByteBuffer.allocate(0);
        }
        int start = follow(offset);
        return buffer.slice(start + Integer.BYTES, multiplyExact(buffer.getInt(start), elementBytes)).order(LITTLE_ENDIAN);
    }

    Optional<FlatTable> table(int field)
    {
        int offset = find(field);
        return offset == 0 ? Optional.empty() : Optional.of(new FlatTable(buffer, follow(offset)));
    }

    List<FlatTable> tables(int field)
    {
        return IntStream.rangeClosed(1, vector(field, Integer.BYTES).remaining() / Integer.BYTES)
                .mapToObj(index -> new FlatTable(buffer, follow(follow(find(field)) + index * Integer.BYTES)))
                .toList();
    }

    private int follow(int offset)
    {
        return offset + buffer.getInt(offset);
    }

    private int find(int field)
    {
        int layout = position - buffer.getInt(position);
        int entry = 4 + 2 * field;
        int offset = entry < buffer.getChar(layout) ? buffer.getChar(layout + entry) : 0;
        return offset == 0 ? 0 : position + offset;
    }
}
