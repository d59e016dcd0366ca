package io.trinoraster.core.formats.netcdf;

import com.google.common.collect.ImmutableList;
import io.jhdf.Superblock;
import io.trinoraster.core.formats.netcdf.Hdf5Index.StoredChunk;

import java.nio.ByteBuffer;
import java.util.Optional;

import static com.google.common.base.Preconditions.checkArgument;
import static io.jhdf.Constants.UNDEFINED_ADDRESS;
import static io.jhdf.checksum.ChecksumUtils.validateChecksum;
import static io.trinoraster.core.formats.netcdf.Hdf5Storage.number;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

/**
 * The blocks that the indexes of HDF5 1.10 are made of, each of which ends in a checksum. Thread-safe.
 *
 * @param chunkBytes the size of a chunk that has no filters
 */
record Hdf5Blocks(NetCdfFile file, Superblock superblock, int chunkBytes)
{
    // A signature, a version and a kind
    static final int PREFIX_BYTES = 6;
    static final int CHECKSUM_BYTES = 4;

    private record Block(ByteBuffer bytes) {}

    int addressBytes()
    {
        return superblock.getSizeOfOffsets();
    }

    int lengthBytes()
    {
        return superblock.getSizeOfLengths();
    }

    /**
     * Threads share the result, so they must not move its position.
     *
     * @param signature empty for a page
     * @param length without the checksum
     */
    ByteBuffer read(String signature, long address, long length)
    {
        checkArgument(length >= 0 && length <= NetCdfFile.MAX_HEADER_BYTES, "a part of its index of chunks has %s bytes", length);
        ByteBuffer block = file.cache().get(ImmutableList.of(address, length), Block.class, () -> load(address, (int) length), loaded -> loaded.bytes().capacity()).bytes();
        checkArgument(new String(block.array(), 0, signature.length(), ISO_8859_1).equals(signature), "there is no index of chunks at %s", address);
        return block;
    }

    private Block load(long address, int length)
    {
        ByteBuffer bytes = Hdf5Storage.read(file.readingAhead().get(), address, length + CHECKSUM_BYTES);
        validateChecksum(bytes);
        return new Block(bytes);
    }

    long address(ByteBuffer block, int position)
    {
        long address = addressBytes() == Long.BYTES ? block.getLong(position) : block.getInt(position);
        return address == UNDEFINED_ADDRESS ? address : number(block, position, addressBytes());
    }

    /**
     * An entry is an address, and where there are filters also a size and the filters that were skipped.
     */
    Optional<StoredChunk> entry(ByteBuffer block, int position, int entryBytes)
    {
        long address = address(block, position);
        if (address == UNDEFINED_ADDRESS) {
            return Optional.empty();
        }
        if (entryBytes == addressBytes()) {
            return Optional.of(new StoredChunk(address, chunkBytes, 0));
        }
        int sizeBytes = entryBytes - addressBytes() - Integer.BYTES;
        checkArgument(sizeBytes > 0 && sizeBytes <= Long.BYTES, "its index of chunks has entries of %s bytes", entryBytes);
        return Optional.of(new StoredChunk(address, number(block, position + addressBytes(), sizeBytes), block.getInt(position + addressBytes() + sizeBytes)));
    }
}
