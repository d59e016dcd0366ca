package io.trinoraster.core.formats.netcdf;

import io.trinoraster.core.formats.netcdf.Hdf5Index.StoredChunk;

import java.nio.ByteBuffer;
import java.util.Optional;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.math.LongMath.log2;
import static io.jhdf.Constants.UNDEFINED_ADDRESS;
import static io.trinoraster.core.formats.netcdf.Hdf5Blocks.CHECKSUM_BYTES;
import static io.trinoraster.core.formats.netcdf.Hdf5Blocks.PREFIX_BYTES;
import static io.trinoraster.core.formats.netcdf.Hdf5Storage.number;
import static java.lang.Math.ceilDiv;
import static java.lang.Math.min;
import static java.lang.Math.toIntExact;
import static java.math.RoundingMode.FLOOR;

/**
 * The two indexes of HDF5 1.10 that list chunks by their number. A look-up reads only the blocks on its way.
 */
record Hdf5Arrays(Hdf5Blocks blocks, long header)
{
    private static final int MAX_NUMBER_BITS = 48;

    /**
     * In the index of a dataset that cannot grow without limit: one block, which is followed by pages if it would be large.
     */
    Optional<StoredChunk> findInFixed(long number)
    {
        ByteBuffer head = blocks.read("FAHD", header, PREFIX_BYTES + 2 + blocks.lengthBytes() + blocks.addressBytes());
        int entryBytes = Byte.toUnsignedInt(head.get(PREFIX_BYTES));
        long perPage = 1L << head.get(PREFIX_BYTES + 1);
        long count = number(head, PREFIX_BYTES + 2, blocks.lengthBytes());
        long address = blocks.address(head, PREFIX_BYTES + 2 + blocks.lengthBytes());
        checkArgument(number < count && count < 1L << MAX_NUMBER_BITS && perPage > 0, "its index of chunks does not fit their variable");
        if (address == UNDEFINED_ADDRESS) {
            return Optional.empty();
        }
        int prefixBytes = PREFIX_BYTES + blocks.addressBytes();
        if (count <= perPage) {
            return blocks.entry(blocks.read("FADB", address, prefixBytes + count * entryBytes), (int) (prefixBytes + number * entryBytes), entryBytes);
        }
        ByteBuffer written = blocks.read("FADB", address, prefixBytes + ceilDiv(ceilDiv(count, perPage), Byte.SIZE));
        if (!isSet(written, prefixBytes, number / perPage)) {
            return Optional.empty();
        }
        return findInPages(address + written.limit(), perPage, count, number, entryBytes);
    }

    /**
     * In the index of a dataset with one unlimited dimension. Its root holds the first entries. The rest lie in tiers of blocks,
     * which by turns double in size and in count. The root points to the blocks of the first tiers, and to a list of those of each other tier.
     */
    Optional<StoredChunk> findInExtensible(long number)
    {
        int addressBytes = blocks.addressBytes();
        int rootAt = PREFIX_BYTES + 6 + 6 * blocks.lengthBytes();
        ByteBuffer head = blocks.read("EAHD", header, rootAt + addressBytes);
        int entryBytes = Byte.toUnsignedInt(head.get(PREFIX_BYTES));
        int numberBits = head.get(PREFIX_BYTES + 1);
        int inRoot = Byte.toUnsignedInt(head.get(PREFIX_BYTES + 2));
        long smallestBlock = Byte.toUnsignedInt(head.get(PREFIX_BYTES + 3));
        int fewestBlocks = Byte.toUnsignedInt(head.get(PREFIX_BYTES + 4));
        long perPage = 1L << head.get(PREFIX_BYTES + 5);
        checkArgument(numberBits > 0 && numberBits <= MAX_NUMBER_BITS && number < 1L << numberBits && perPage > 0, "its index of chunks does not fit their variable");
        if (blocks.address(head, rootAt) == UNDEFINED_ADDRESS) {
            return Optional.empty();
        }

        int firstTiers = 2 * log2(fewestBlocks, FLOOR);
        int entriesAt = PREFIX_BYTES + addressBytes;
        int blocksAt = entriesAt + inRoot * entryBytes;
        int listsAt = blocksAt + 2 * (fewestBlocks - 1) * addressBytes;
        ByteBuffer root = blocks.read("EAIB", blocks.address(head, rootAt), listsAt + (1L + numberBits - log2(smallestBlock, FLOOR) - firstTiers) * addressBytes);
        if (number < inRoot) {
            return blocks.entry(root, entriesAt + (int) number * entryBytes, entryBytes);
        }

        int tier = log2((number - inRoot) / smallestBlock + 1, FLOOR);
        long inTier = number - inRoot - ((1L << tier) - 1) * smallestBlock;
        long perBlock = smallestBlock << (tier + 1) / 2;
        long block = inTier / perBlock;
        long inBlock = inTier % perBlock;
        long pages = perBlock > perPage ? perBlock / perPage : 0;
        // With the number of its first entry
        int prefixBytes = entriesAt + ceilDiv(numberBits, Byte.SIZE);
        long address;
        if (tier < firstTiers) {
            long earlierBlocks = (1L << tier / 2) + (1L << (tier + 1) / 2) - 2;
            address = blocks.address(root, toIntExact(blocksAt + (earlierBlocks + block) * addressBytes));
        }
        else {
            long listAddress = blocks.address(root, listsAt + (tier - firstTiers) * addressBytes);
            if (listAddress == UNDEFINED_ADDRESS) {
                return Optional.empty();
            }
            long count = 1L << tier / 2;
            long addressesAt = prefixBytes + count * ceilDiv(pages, Byte.SIZE);
            ByteBuffer list = blocks.read("EASB", listAddress, addressesAt + count * addressBytes);
            boolean written = pages == 0 || isSet(list, prefixBytes, block * pages + inBlock / perPage);
            address = written ? blocks.address(list, (int) (addressesAt + block * addressBytes)) : UNDEFINED_ADDRESS;
        }
        if (address == UNDEFINED_ADDRESS) {
            return Optional.empty();
        }
        if (pages > 0) {
            return findInPages(address + prefixBytes + CHECKSUM_BYTES, perPage, perBlock, inBlock, entryBytes);
        }
        return blocks.entry(blocks.read("EADB", address, prefixBytes + perBlock * entryBytes), (int) (prefixBytes + inBlock * entryBytes), entryBytes);
    }

    private Optional<StoredChunk> findInPages(long start, long perPage, long count, long number, int entryBytes)
    {
        long page = number / perPage;
        ByteBuffer entries = blocks.read("", start + page * (perPage * entryBytes + CHECKSUM_BYTES), min(perPage, count - page * perPage) * entryBytes);
        return blocks.entry(entries, (int) (number % perPage * entryBytes), entryBytes);
    }

    private static boolean isSet(ByteBuffer block, int start, long bit)
    {
        return (block.get(toIntExact(start + bit / Byte.SIZE)) & 0x80 >> bit % Byte.SIZE) != 0;
    }
}
