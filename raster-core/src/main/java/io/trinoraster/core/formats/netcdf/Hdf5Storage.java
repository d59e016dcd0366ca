package io.trinoraster.core.formats.netcdf;

import io.jhdf.Superblock;
import io.jhdf.storage.HdfBackingStorage;
import io.trinoraster.core.io.ByteSource;
import io.trinoraster.core.memory.MemoryBudget;
import io.trinoraster.core.model.Cancellation;

import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;

import static com.google.common.base.Preconditions.checkArgument;
import static java.lang.Math.min;
import static java.nio.ByteOrder.LITTLE_ENDIAN;

/**
 * The structures of an HDF5 file, for one thread, with a budget for reading them. The library follows whatever a file links, in circles too,
 * and allocates whatever it declares. A sound file has each of its parts read about once.
 */
final class Hdf5Storage
        implements HdfBackingStorage
{
    private static final int PASSES = 4;
    private static final int SPARE_BYTES = 1 << 20;
    private static final int SUPERBLOCK_BYTES = 256;
    private static final int BYTES_PER_READ = 16;
    private static final int MEMORY_PER_PARSED_BYTE = 16;
    private static final int MAX_TREE_DEPTH = 32;

    // BTHD
    private static final int TREE = 0x4448_5442;

    private final ByteSource file;
    private final Superblock superblock;
    private final long budget;
    private long spent;

    Hdf5Storage(ByteSource file, Superblock superblock)
    {
        checkArgument(superblock.getBaseAddressByte() == 0 && (superblock.getSizeOfOffsets() == Integer.BYTES || superblock.getSizeOfOffsets() == Long.BYTES), "its superblock is unusual");
        this.file = file;
        this.superblock = superblock;
        budget = min(PASSES * file.length() + SPARE_BYTES, NetCdfFile.MAX_HEADER_BYTES);
    }

    static Hdf5Storage of(ByteSource file)
    {
        return new Hdf5Storage(file, Superblock.readSuperblock(read(file, 0, (int) min(SUPERBLOCK_BYTES, file.length()))));
    }

    static ByteBuffer read(ByteSource file, long address, int length)
    {
        checkArgument(address >= 0 && length >= 0 && address <= file.length() - length, "it is cut short");
        return ByteBuffer.wrap(file.read(address, length)).order(LITTLE_ENDIAN);
    }

    @Override
    public ByteBuffer map(long address, long length)
    {
        chargeStructure(length);
        return read(file, address, (int) length);
    }

    @Override
    public ByteBuffer mapNoOffset(long address, long length)
    {
        return map(address, length);
    }

    @Override
    public long getUserBlockSize()
    {
        return 0;
    }

    @Override
    public Superblock getSuperblock()
    {
        return superblock;
    }

    @Override
    public FileChannel getFileChannel()
    {
        throw new UnsupportedOperationException("the file has no channel");
    }

    @Override
    public int getSizeOfOffsets()
    {
        return superblock.getSizeOfOffsets();
    }

    @Override
    public int getSizeOfLengths()
    {
        return superblock.getSizeOfLengths();
    }

    @Override
    public long size()
    {
        return file.length();
    }

    @Override
    public boolean inMemory()
    {
        return true;
    }

    @Override
    public void close() {}

    @Override
    public ByteBuffer readBufferFromAddress(long address, int length)
    {
        ByteBuffer part = map(address, length);
        chargeStructure(BYTES_PER_READ);
        chargeStructure(length < Integer.BYTES ? 0 : declaredEntries(part));
        return part;
    }

    /**
     * For bytes that are about to become objects.
     */
    void chargeStructure(long bytes)
    {
        Cancellation.poll();
        checkArgument(bytes >= 0 && bytes <= budget - spent, "its parts repeat or declare more than %s times its size and 1 MB, or more than %s bytes", PASSES, NetCdfFile.MAX_HEADER_BYTES);
        spent += bytes;
        MemoryBudget.reserve(bytes * MEMORY_PER_PARSED_BYTE);
    }

    /**
     * About what the objects take that were made of the parts read so far.
     */
    long retainedBytes()
    {
        return spent * MEMORY_PER_PARSED_BYTE;
    }

    /**
     * What the library allocates for as soon as it has read the header of an index.
     */
    private long declaredEntries(ByteBuffer header)
    {
        if (header.getInt(0) != TREE) {
            return 0;
        }
        checkArgument(number(header, 12, Short.BYTES) <= MAX_TREE_DEPTH, "an index is deeper than %s levels", MAX_TREE_DEPTH);
        return number(header, 18 + getSizeOfOffsets(), getSizeOfLengths());
    }

    static long number(ByteBuffer part, int position, int bytes)
    {
        long number = 0;
        for (int i = 0; i < bytes && position + i < part.limit(); i++) {
            number |= Byte.toUnsignedLong(part.get(position + i)) << i * Byte.SIZE;
        }
        return number;
    }
}
