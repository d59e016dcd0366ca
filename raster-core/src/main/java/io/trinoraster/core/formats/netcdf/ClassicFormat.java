package io.trinoraster.core.formats.netcdf;

import io.trinoraster.core.cubes.arrays.Attributes;
import io.trinoraster.core.cubes.arrays.Dimension;
import io.trinoraster.core.cubes.arrays.NumberType;
import io.trinoraster.core.cubes.arrays.Variable;
import io.trinoraster.core.io.ByteSource;
import io.trinoraster.core.memory.MemoryBudget;
import io.trinoraster.core.model.Cancellation;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

import static com.google.common.base.Preconditions.checkArgument;
import static java.lang.Math.addExact;
import static java.lang.Math.multiplyExact;
import static java.lang.Math.toIntExact;
import static java.nio.ByteOrder.BIG_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

/**
 * The classic formats CDF-1, CDF-2 and CDF-5: a header, and then plain arrays. Damage gives unchecked exceptions.
 */
final class ClassicFormat
{
    private static final int TEXT = 2;
    private static final int MAX_DIMENSIONS = 1024;
    private static final int MEMORY_PER_BYTE = 16;

    private final NetCdfFile file;
    private final ByteSource input;
    private final int version;
    // The variables along the unlimited dimension take turns, one slice of each making a record
    private final List<Long> recordSlices = new ArrayList<>();
    private Dimension unlimited;
    private int position;

    private ClassicFormat(NetCdfFile file)
    {
        this.file = file;
        this.input = file.readingAhead().get();
        this.version = take(Integer.BYTES).getInt() & 0xFF;
        checkArgument(version == 1 || version == 2 || version == 5, "version %s is unknown", version);
    }

    static NetCdfContents read(NetCdfFile file)
    {
        return new ClassicFormat(file).read();
    }

    private NetCdfContents read()
    {
        int records = count();
        List<Dimension> dimensions = new ArrayList<>();
        for (int left = listLength(); left > 0; left--) {
            String name = text(count());
            int length = count();
            dimensions.add(new Dimension(name, length == 0 ? records : length));
            unlimited = length == 0 ? dimensions.getLast() : unlimited;
        }
        Attributes attributes = attributes();
        Map<String, Variable> variables = new LinkedHashMap<>();
        for (int left = listLength(); left > 0; left--) {
            Variable variable = variable(dimensions);
            variables.put(variable.name(), variable);
        }
        return new NetCdfContents(file.name(), attributes, variables, (long) position * MEMORY_PER_BYTE);
    }

    private Variable variable(List<Dimension> known)
    {
        String name = text(count());
        int rank = count();
        checkArgument(rank <= MAX_DIMENSIONS, "a variable has %s dimensions", rank);
        List<Dimension> dimensions = new ArrayList<>();
        while (dimensions.size() < rank) {
            dimensions.add(known.get(count()));
        }
        Attributes attributes = attributes();
        Optional<NumberType> type = type(take(Integer.BYTES).getInt());
        // The stated size overflows for large variables, so it is computed
        take(version == 5 ? Long.BYTES : Integer.BYTES);
        long begin = version == 1 ? take(Integer.BYTES).getInt() : take(Long.BYTES).getLong();

        boolean inRecords = rank > 0 && dimensions.getFirst().equals(unlimited);
        long sliceBytes = dimensions.stream().skip(inRecords ? 1 : 0).mapToLong(Dimension::length).reduce(type.map(NumberType::bytes).orElse(1), Math::multiplyExact);
        if (inRecords) {
            recordSlices.add(sliceBytes);
        }
        int[] lengths = dimensions.stream().mapToInt(Dimension::length).toArray();
        return new Variable(name, dimensions, type, "char", attributes, () -> new PlainChunks(file, lengths, type.orElseThrow(), BIG_ENDIAN, begin, inRecords ? OptionalLong.of(recordBytes()) : OptionalLong.empty()));
    }

    private long recordBytes()
    {
        return recordSlices.size() == 1 ? recordSlices.getFirst() : recordSlices.stream().mapToLong(ClassicFormat::padded).reduce(0, Math::addExact);
    }

    private Attributes attributes()
    {
        Attributes attributes = new Attributes();
        for (int left = listLength(); left > 0; left--) {
            String name = text(count());
            Optional<NumberType> type = type(take(Integer.BYTES).getInt());
            int count = count();
            if (type.isEmpty()) {
                attributes.put(name, text(count));
            }
            else {
                attributes.put(name, type.get(), type.get().readAll(take(multiplyExact(count, type.get().bytes()))));
            }
        }
        return attributes;
    }

    private static Optional<NumberType> type(int code)
    {
        return switch (code) {
            case 1 -> Optional.of(NumberType.BYTE);
            case TEXT -> Optional.empty();
            case 3 -> Optional.of(NumberType.SHORT);
            case 4 -> Optional.of(NumberType.INT);
            case 5 -> Optional.of(NumberType.FLOAT);
            case 6 -> Optional.of(NumberType.DOUBLE);
            case 7 -> Optional.of(NumberType.UNSIGNED_BYTE);
            case 8 -> Optional.of(NumberType.UNSIGNED_SHORT);
            case 9 -> Optional.of(NumberType.UNSIGNED_INT);
            case 10 -> Optional.of(NumberType.LONG);
            case 11 -> Optional.of(NumberType.UNSIGNED_LONG);
            default -> throw new IllegalArgumentException("type %s is unknown".formatted(code));
        };
    }

    private int listLength()
    {
        // What the list holds follows from where it stands
        take(Integer.BYTES);
        return count();
    }

    private int count()
    {
        long count = version == 5 ? take(Long.BYTES).getLong() : take(Integer.BYTES).getInt();
        checkArgument(count >= 0, "a count is %s", count);
        return toIntExact(count);
    }

    private String text(int length)
    {
        return UTF_8.decode(take(length)).toString().replace("\0", "");
    }

    private ByteBuffer take(int length)
    {
        Cancellation.poll();
        checkArgument(length <= input.length() - position, "it is cut short");
        checkArgument(length <= NetCdfFile.MAX_HEADER_BYTES - position, "its header has more than %s bytes", NetCdfFile.MAX_HEADER_BYTES);
        MemoryBudget.reserve((long) length * MEMORY_PER_BYTE);
        ByteBuffer part = ByteBuffer.wrap(input.read(position, length));
        position += (int) padded(length);
        return part;
    }

    private static long padded(long length)
    {
        return Math.ceilDiv(length, Integer.BYTES) * Integer.BYTES;
    }
}
