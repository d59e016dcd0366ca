package io.trinoraster.connector.vectors;

import java.io.InputStream;

import static java.lang.Math.min;
import static java.util.Objects.requireNonNull;

/**
 * The bytes of a text format, which states no sizes. It refuses a feature that goes on past the limit.
 */
public final class FeatureStream
        extends InputStream
{
    private final VectorFile file;
    private long position;
    private long featureStart;

    public FeatureStream(VectorFile file)
    {
        this.file = requireNonNull(file, "file is null");
    }

    public void startFeature()
    {
        featureStart = position;
    }

    @Override
    public int read()
    {
        return position == file.length() ? -1 : Byte.toUnsignedInt(file.read(position++, 1).get());
    }

    @Override
    public int read(byte[] target, int offset, int length)
    {
        if (position == file.length()) {
            return -1;
        }
        file.checkFeatureSize(position - featureStart);
        int count = (int) min(length, file.length() - position);
        file.copy(position, target, offset, count);
        position += count;
        return count;
    }
}
