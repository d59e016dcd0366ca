package io.trinoraster.core.io;

import io.trinoraster.core.model.RasterException;

import java.util.function.Function;
import java.util.function.ToLongFunction;

import static io.trinoraster.core.model.RasterException.invalid;
import static java.lang.Math.min;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

/**
 * A file as a format is given it, with what lies beside it. One thread opens it; the {@link RasterFile} may keep
 * {@link #file} and {@link #access}, which any thread may use.
 */
public final class SourceFile
{
    private static final int HEAD_BYTES = 1024;

    private final OutsideFile file;
    private final Sidecars sidecars;
    private final FileAccess access;
    private final ByteSource ranges;
    private Head head;

    private record Head(String text) {}

    public SourceFile(OutsideFile file, Sidecars sidecars, FileAccess access)
    {
        this.file = requireNonNull(file, "file is null");
        this.sidecars = requireNonNull(sidecars, "sidecars is null");
        this.access = requireNonNull(access, "access is null");
        this.ranges = access.ranges(file);
    }

    public String name()
    {
        return file.name();
    }

    public OutsideFile file()
    {
        return file;
    }

    public Sidecars sidecars()
    {
        return sidecars;
    }

    public FileAccess access()
    {
        return access;
    }

    /**
     * The first kilobyte, a character for each byte, so that a signature is a {@code startsWith}.
     */
    public String head()
    {
        if (head == null) {
            head = access.cache().get(file, Head.class, Head.class);
        }
        if (head == null) {
            head = new Head(new String(ranges.read(0, (int) min(HEAD_BYTES, file.length())), ISO_8859_1));
            if (!(file instanceof LoadedFile)) {
                access.cache().put(file, Head.class, head, HEAD_BYTES);
            }
        }
        return head.text();
    }

    /**
     * What a parser makes of the file, from the cache where this version was parsed before.
     */
    public <T> T header(Class<T> type, Function<ByteSource, T> parser, ToLongFunction<T> bytes)
    {
        return access.header(file, type, () -> parser.apply(ranges), bytes);
    }

    /**
     * The same for a small sidecar of text.
     */
    public <T> T sidecar(OutsideFile sidecar, Class<T> type, Function<String, T> parser)
    {
        return access.header(sidecar, type, () -> parser.apply(Sidecars.text(sidecar)), _ -> 2 * sidecar.length());
    }

    public RasterException refusal(String reason, Object... arguments)
    {
        return invalid("Cannot read %s: %s", name(), reason.formatted(arguments));
    }
}
