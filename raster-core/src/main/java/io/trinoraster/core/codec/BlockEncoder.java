package io.trinoraster.core.codec;

import io.trinoraster.core.Pixels;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;

final class BlockEncoder
{
    private BlockEncoder() {}

    static void encode(Pixels block, ByteArrayOutputStream output)
    {
        ByteBuffer bytes = ByteBuffer.allocate(PlainPixels.length(block));
        PlainPixels.write(block, bytes);
        output.writeBytes(bytes.array());
    }
}
