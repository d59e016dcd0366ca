package io.trinoraster.core.outdb;

import com.google.common.collect.ImmutableList;
import io.trinoraster.core.io.FileCache;
import io.trinoraster.core.io.FileStore;
import io.trinoraster.core.io.LoadedFile;
import io.trinoraster.core.io.OutsideFile;
import io.trinoraster.core.io.RasterFile;
import io.trinoraster.core.io.Scaling;
import io.trinoraster.core.io.Sidecars;
import io.trinoraster.core.model.Raster;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

/**
 * Files by name, which notes each look-up.
 */
final class MemoryFolder
        implements FileStore
{
    private final Map<String, OutsideFile> files = new HashMap<>();
    private final List<String> lookUps = new ArrayList<>();
    private final OutDbReader reader = new OutDbReader(this, new FileCache(16 << 20), 4096);

    // Not a LoadedFile, so that it goes through the cache
    private record Stored(LoadedFile content)
            implements OutsideFile
    {
        @Override
        public String name()
        {
            return content.name();
        }

        @Override
        public String version()
        {
            return content.version();
        }

        @Override
        public long length()
        {
            return content.length();
        }

        @Override
        public void read(long position, byte[] target, int offset, int length)
        {
            content.read(position, target, offset, length);
        }
    }

    static MemoryFolder copyOf(Path folder)
            throws IOException
    {
        MemoryFolder result = new MemoryFolder();
        try (Stream<Path> paths = Files.list(folder)) {
            for (Path path : paths.toList()) {
                result.put(path.getFileName().toString(), Files.readAllBytes(path));
            }
        }
        return result;
    }

    static byte[] zip(Map<String, byte[]> members)
    {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (Map.Entry<String, byte[]> member : members.entrySet()) {
                ZipEntry entry = new ZipEntry(member.getKey());
                entry.setTime(1L << 40);
                zip.putNextEntry(entry);
                zip.write(member.getValue());
            }
        }
        catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    MemoryFolder put(String name, byte[] content)
    {
        files.put(name, new Stored(new LoadedFile(name, content)));
        return this;
    }

    MemoryFolder put(String name, String text)
    {
        return put(name, text.getBytes(ISO_8859_1));
    }

    @Override
    public Optional<OutsideFile> find(String uri)
    {
        lookUps.add(uri);
        return Optional.ofNullable(files.get(uri));
    }

    OutDbReader reader()
    {
        return reader;
    }

    /**
     * With the sidecars that a listing of this folder shows.
     */
    RasterFile openListed(String name)
    {
        return reader.open(files.get(name), Optional.of(Sidecars.endings(name, new TreeSet<>(files.keySet()))));
    }

    Raster read(String name)
    {
        RasterFile file = reader.open(name);
        return file.readRaster(file.grid(0).window(), Scaling.APPLY);
    }

    List<String> lookUpsOf(Runnable action)
    {
        lookUps.clear();
        action.run();
        return ImmutableList.copyOf(lookUps);
    }
}
