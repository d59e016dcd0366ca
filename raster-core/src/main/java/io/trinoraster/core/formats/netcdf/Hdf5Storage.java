package io.trinoraster.core.formats.netcdf;

import io.jhdf.Superblock;
import io.jhdf.storage.HdfInMemoryByteBuffer;
import io.trinoraster.core.memory.MemoryBudget;
import io.trinoraster.core.model.Cancellation;

import java.nio.ByteBuffer;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.ByteOrder.LITTLE_ENDIAN;

/**
 * The bytes of an HDF5 file, with a budget for reading them. The library follows whatever a file links, in circles too,
 * and allocates whatever it declares. A sound file has each of its parts read about once.
 */
final class Hdf5Storage
        extends HdfInMemoryByteBuffer
{
    private static final int PASSES = 4;
    private static final int SPARE_BYTES = 1 << 20;
    private static final int BYTES_PER_READ = 16;
    private static final int MEMORY_PER_PARSED_BYTE = 16;
    private static final int MAX_TREE_DEPTH = 32;

    // BTHD, FAHD, EAHD and FRHP
    private static final int TREE = 0x4448_5442;
    private static final int FIXED_ARRAY = 0x4448_4146;
    private static final int EXTENSIBLE_ARRAY = 0x4448_4145;
    private static final int HEAP = 0x5048_5246;

    private long bytesLeft;

    private Hdf5Storage(ByteBuffer file, Superblock superblock)
    {
        super(file, superblock);
        checkArgument(superblock.getBaseAddressByte() == 0 && superblock.getSizeOfOffsets() >= Integer.BYTES, "its superblock is unusual");
        bytesLeft = (long) PASSES * file.capacity() + SPARE_BYTES;
    }

    static Hdf5Storage of(ByteBuffer file)
    {
        return new Hdf5Storage(file, Superblock.readSuperblock(file.duplicate().order(LITTLE_ENDIAN)));
    }

    @Override
    public ByteBuffer readBufferFromAddress(long address, int length)
    {
        ByteBuffer part = map(address, length);
        chargeStructure(BYTES_PER_READ + (long) length);
        chargeStructure(length < Integer.BYTES ? 0 : declaredEntries(part));
        return part;
    }

    /**
     * For bytes that are about to become objects.
     */
    void chargeStructure(long bytes)
    {
        chargeValues(bytes);
        MemoryBudget.reserve(bytes * MEMORY_PER_PARSED_BYTE);
    }

    void chargeValues(long bytes)
    {
        Cancellation.poll();
        checkArgument(bytes >= 0 && bytes <= bytesLeft, "its parts repeat or declare more than %s times its size and 1 MB", PASSES);
        bytesLeft -= bytes;
    }

    /**
     * What the library allocates for as soon as it has read the header of an index.
     */
    private long declaredEntries(ByteBuffer header)
    {
        int offsetBytes = getSizeOfOffsets();
        int lengthBytes = getSizeOfLengths();
        return switch (header.getInt(0)) {
            case TREE -> {
                checkArgument(number(header, 12, Short.BYTES) <= MAX_TREE_DEPTH, "an index is deeper than %s levels", MAX_TREE_DEPTH);
                yield number(header, 18 + offsetBytes, lengthBytes);
            }
            case FIXED_ARRAY -> number(header, 8, lengthBytes);
            case EXTENSIBLE_ARRAY -> number(header, 12 + 4 * lengthBytes, lengthBytes);
            case HEAP -> {
                int columns = 14 + 10 * lengthBytes + 2 * offsetBytes;
                yield number(header, columns, Short.BYTES) * number(header, columns + 6 + 2 * lengthBytes + offsetBytes, Short.BYTES);
            }
            default -> 0;
        };
    }

    private static long number(ByteBuffer part, int position, int bytes)
    {
        long number = 0;
        for (int i = 0; i < bytes && position + i < part.limit(); i++) {
            number |= Byte.toUnsignedLong(part.get(position + i)) << i * Byte.SIZE;
        }
        return number;
    }
}
