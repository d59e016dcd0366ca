package io.trinoraster.core.cubes.codecs;

import com.google.common.collect.ImmutableList;
import io.trinoraster.core.io.ByteSource;
import io.trinoraster.core.model.Cancellation;

import java.util.List;

import static com.google.common.base.Preconditions.checkArgument;

/**
 * The steps that a writer took from the values of a chunk to its stored bytes, in that order.
 */
public record Pipeline(List<Codec> codecs)
{
    private static final int MAX_CODECS = 6;

    public Pipeline
    {
        checkArgument(codecs.size() <= MAX_CODECS, "a variable has more than %s codecs", MAX_CODECS);
        codecs = ImmutableList.copyOf(codecs);
    }

    /**
     * The most stored bytes that a chunk can rightly have.
     */
    public int encodedBytes(int chunkBytes)
    {
        return capacities(chunkBytes)[codecs.size()];
    }

    /**
     * Fetches a chunk and undoes the steps.
     *
     * @param skipped a bit for each step that the writer left out for this chunk
     */
    public byte[] read(ByteSource source, long position, long length, int chunkBytes, int skipped)
    {
        int[] capacities = capacities(chunkBytes);
        checkArgument(length > 0 && length <= capacities[codecs.size()], "a chunk of %s bytes is stored in %s", chunkBytes, length);
        checkArgument(position >= 0 && position <= source.length() - length, "it is cut short");
        byte[] bytes = source.read(position, (int) length);
        for (int i = codecs.size() - 1; i >= 0; i--) {
            Cancellation.poll();
            if ((skipped >> i & 1) == 0) {
                bytes = codecs.get(i).decode(bytes, capacities[i]);
            }
        }
        checkArgument(bytes.length == chunkBytes, "a chunk holds %s bytes, not %s", bytes.length, chunkBytes);
        return bytes;
    }

    private int[] capacities(int chunkBytes)
    {
        int[] capacities = new int[codecs.size() + 1];
        capacities[0] = chunkBytes;
        for (int i = 0; i < codecs.size(); i++) {
            capacities[i + 1] = codecs.get(i).encodedBytes(capacities[i]);
        }
        return capacities;
    }
}
