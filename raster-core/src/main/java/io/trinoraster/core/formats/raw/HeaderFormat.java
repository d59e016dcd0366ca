package io.trinoraster.core.formats.raw;

import io.trinoraster.core.io.OutsideFile;
import io.trinoraster.core.io.RasterFile;
import io.trinoraster.core.io.RasterFormat;
import io.trinoraster.core.io.Sidecars;
import io.trinoraster.core.io.SourceFile;
import io.trinoraster.core.model.RasterException;

import java.util.Optional;

/**
 * Bare samples that a {@code .hdr} file describes, in ENVI's way or in Esri's.
 */
public final class HeaderFormat
        implements RasterFormat
{
    // A hyperspectral header lists names and wavelengths
    private static final int MAX_HEADER_BYTES = 1 << 20;

    private record Parsed(String dataFile, long dataBytes) {}

    @Override
    public boolean recognizes(SourceFile file)
    {
        return !Sidecars.isSidecar(file.name()) && headerFile(file).isPresent();
    }

    private static Optional<OutsideFile> headerFile(SourceFile file)
    {
        return file.sidecars().appending(".hdr").or(() -> file.sidecars().withEnding(".hdr"));
    }

    @Override
    public RasterFile open(SourceFile file)
    {
        OutsideFile header = headerFile(file).orElseThrow(() -> file.refusal("its .hdr file is gone"));
        return new RawFile(file, file.access().block(
                header,
                new Parsed(file.name(), file.file().length()),
                RawHeader.class,
                () -> parse(file, header),
                parsed -> 2 * header.length() + 128L * parsed.bands().size()));
    }

    private static RawHeader parse(SourceFile file, OutsideFile header)
    {
        String text = Sidecars.text(header, MAX_HEADER_BYTES).replace("\uFEFF", "").strip();
        try {
            return text.startsWith("ENVI") ? EnviHeader.parse(text) : EsriHeader.parse(text, Sidecars.extension(file.name()), file.file().length());
        }
        catch (RasterException e) {
            throw new RasterException(e.kind(), "Cannot read %s by its header %s: %s".formatted(file.name(), header.name(), e.getMessage()), e);
        }
    }
}
