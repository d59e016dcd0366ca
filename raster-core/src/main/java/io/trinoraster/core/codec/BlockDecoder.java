package io.trinoraster.core.codec;

import io.trinoraster.core.PixelType;
import io.trinoraster.core.Pixels;
import io.trinoraster.core.Window;

import java.nio.ByteBuffer;

final class BlockDecoder
{
    private BlockDecoder() {}

    static Pixels decode(ByteBuffer bytes, PixelType type, int width, int height)
    {
        return new PlainPixels(type, width, height, bytes.array(), bytes.arrayOffset(), bytes.remaining()).read(new Window(0, 0, width, height));
    }
}
