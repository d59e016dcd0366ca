package io.trinoraster.core.cubes;

import com.google.common.collect.ConcurrentHashMultiset;
import com.google.common.collect.Multiset;
import io.trinoraster.core.formats.CubeFormat;
import io.trinoraster.core.io.ArraySource;
import io.trinoraster.core.io.FileAccess;
import io.trinoraster.core.io.FileCache;
import io.trinoraster.core.io.FileStore;
import io.trinoraster.core.io.OutsideFile;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * The files of this machine, with a count of what is read from them, and with changes that a test makes to some.
 */
final class CountedFiles
        implements FileStore
{
    private static final int READ_AHEAD = 1024;

    private final List<String> lookUps = new CopyOnWriteArrayList<>();
    private final Multiset<String> reads = ConcurrentHashMultiset.create();
    private final Map<String, ArraySource> replaced = new ConcurrentHashMap<>();

    Cube open(Path path, long cacheBytes)
    {
        return CubeFormat.open(new FileAccess(this, new FileCache(cacheBytes), READ_AHEAD), path.toString()).orElseThrow();
    }

    CountedFiles replace(Path path, ArraySource content)
    {
        replaced.put(path.toString(), content);
        return this;
    }

    List<String> lookUps()
    {
        return lookUps;
    }

    /**
     * Each as the file's name, an at sign and the position.
     */
    Multiset<String> reads()
    {
        return reads;
    }

    @Override
    public Optional<OutsideFile> find(String uri)
    {
        lookUps.add(uri);
        if (!Files.isRegularFile(Path.of(uri))) {
            return Optional.empty();
        }
        return Optional.of(new CountedFile(uri, replaced.containsKey(uri) ? replaced.get(uri) : load(Path.of(uri))));
    }

    static ArraySource load(Path path)
    {
        try {
            return new ArraySource(path.toString(), Files.readAllBytes(path));
        }
        catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public List<String> folders(String uri)
    {
        return Arrays.stream(new File(uri).listFiles(File::isDirectory)).map(File::getName).sorted().toList();
    }

    private final class CountedFile
            implements OutsideFile
    {
        private final String name;
        private final ArraySource content;

        private CountedFile(String name, ArraySource content)
        {
            this.name = name;
            this.content = content;
        }

        @Override
        public String name()
        {
            return name;
        }

        @Override
        public long length()
        {
            return content.length();
        }

        @Override
        public String version()
        {
            return "";
        }

        @Override
        public void read(long position, byte[] target, int offset, int length)
        {
            reads.add(name + "@" + position);
            content.read(position, target, offset, length);
        }
    }
}
