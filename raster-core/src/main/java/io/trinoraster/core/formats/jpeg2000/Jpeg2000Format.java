package io.trinoraster.core.formats.jpeg2000;

import io.trinoraster.core.io.RasterFile;
import io.trinoraster.core.io.RasterFormat;
import io.trinoraster.core.io.SourceFile;

/**
 * JP2 files and bare codestreams of JPEG 2000, part 1.
 */
public final class Jpeg2000Format
        implements RasterFormat
{
    @Override
    public boolean recognizes(SourceFile file)
    {
        return file.head().startsWith(Boxes.SIGNATURE) || file.head().startsWith(Codestream.SIGNATURE);
    }

    @Override
    public RasterFile open(SourceFile file)
    {
        return new Jpeg2000File(file.file(), file.access(), Jpeg2000Exception.naming(file.name(), () -> file.header(Header.class, Header::read, Header::retainedBytes)));
    }
}
