package io.trinoraster.core.formats.netcdf;

import io.trinoraster.core.Cancellation;

import java.nio.ByteBuffer;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.ByteOrder.BIG_ENDIAN;

/**
 * The library allocates for as many entries as an index declares. Each index starts with a signature and
 * version 0, so all can be found and checked before it reads any.
 */
final class Hdf5Counts
{
    static final int MAX_ENTRIES = 1 << 20;

    // BTHD, FAHD, EAHD and FRHP
    private static final int TREE = 0x4254_4844;
    private static final int FIXED_ARRAY = 0x4641_4844;
    private static final int EXTENSIBLE_ARRAY = 0x4541_4844;
    private static final int HEAP = 0x4652_4850;
    private static final int POLL_INTERVAL = 1 << 20;

    private Hdf5Counts() {}

    static void check(ByteBuffer input, int offsetBytes, int lengthBytes)
    {
        ByteBuffer file = input.duplicate().clear().order(BIG_ENDIAN);
        for (int start = 0; start < file.limit() - Integer.BYTES; start++) {
            if (start % POLL_INTERVAL == 0) {
                Cancellation.poll();
            }
            if (file.get(start + Integer.BYTES) != 0) {
                continue;
            }
            long count = switch (file.getInt(start)) {
                case TREE -> number(file, start + 18 + offsetBytes, lengthBytes);
                case FIXED_ARRAY -> number(file, start + 8, lengthBytes);
                case EXTENSIBLE_ARRAY -> number(file, start + 12 + 4 * lengthBytes, lengthBytes);
                case HEAP -> {
                    int columns = start + 14 + 10 * lengthBytes + 2 * offsetBytes;
                    yield number(file, columns, Short.BYTES) * number(file, columns + 6 + 2 * lengthBytes + offsetBytes, Short.BYTES);
                }
                default -> 0;
            };
            checkArgument(count >= 0 && count <= MAX_ENTRIES, "an index declares %s entries, more than %s", count, MAX_ENTRIES);
        }
    }

    private static long number(ByteBuffer file, int position, int bytes)
    {
        long number = 0;
        for (int i = 0; i < bytes && position + i < file.limit(); i++) {
            number |= Byte.toUnsignedLong(file.get(position + i)) << i * Byte.SIZE;
        }
        return number;
    }
}
