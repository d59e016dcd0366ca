package io.trinoraster.connector.outside;

import io.trinoraster.core.memory.WayOut;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;

import static io.trinoraster.core.memory.Limits.checkValueSize;
import static io.trinoraster.core.memory.Limits.maxValueBytes;
import static java.lang.Math.toIntExact;
import static java.util.Objects.requireNonNull;

/**
 * A whole file, or a web service's answer, within the limit of one value.
 */
public final class Document
{
    private final Address address;
    private final byte[] content;

    Document(Address address, byte[] content)
    {
        this.address = requireNonNull(address, "address is null");
        this.content = requireNonNull(content, "content is null");
    }

    static byte[] readLimited(Address address, InputStream stream)
            throws IOException
    {
        byte[] content = stream.readNBytes(toIntExact(maxValueBytes() + 1));
        checkValueSize("The start of " + address, content.length, WayOut.RAISE_LIMIT);
        return content;
    }

    static Document read(Address address, InputStream stream)
            throws IOException
    {
        try (stream) {
            return new Document(address, readLimited(address, stream));
        }
    }

    /**
     * Where it was found after any redirects, and so where its relative links start.
     */
    public Address address()
    {
        return address;
    }

    public InputStream content()
    {
        return new ByteArrayInputStream(content);
    }

    int length()
    {
        return content.length;
    }
}
