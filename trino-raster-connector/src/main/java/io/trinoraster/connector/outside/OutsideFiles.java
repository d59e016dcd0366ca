package io.trinoraster.connector.outside;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.Iterators;
import com.google.common.util.concurrent.Striped;
import com.google.inject.Inject;
import io.trino.filesystem.TrinoFileSystemFactory;
import io.trino.spi.TrinoException;
import io.trino.spi.classloader.ThreadContextClassLoader;
import io.trinoraster.connector.internals.CurrentQuery;
import io.trinoraster.core.io.BackgroundRequests;
import io.trinoraster.core.io.FileStore;
import io.trinoraster.core.io.OutsideFile;
import io.trinoraster.core.model.Cancellation;
import io.trinoraster.core.model.RasterException;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.Lock;
import java.util.stream.Stream;

import static io.trino.spi.StandardErrorCode.ALREADY_EXISTS;
import static io.trinoraster.core.model.RasterException.Kind.READ_FAILED;
import static io.trinoraster.core.model.RasterException.invalid;
import static java.lang.Math.toIntExact;
import static java.util.Objects.requireNonNull;

/**
 * The one route to files outside tables: every look-up, listing, read and write passes the node's allow-lists here.
 */
public final class OutsideFiles
        implements FileStore
{
    private static final int REMEMBERED_LOOK_UPS = 8192;

    private final RasterNodeConfig config;
    private final AllowList readable;
    private final AllowList writable;
    private final Storages storages;
    private final Optional<BackgroundRequests> background;
    private final LongAdder reads = new LongAdder();
    private final LongAdder bytesRead = new LongAdder();
    // Each query looks at a file afresh, but only once, however many of its pixels it takes from the cache
    private final Cache<LookUp, Optional<OutsideFile>> lookUps = CacheBuilder.newBuilder()
            .maximumSize(REMEMBERED_LOOK_UPS)
            .build();
    private final Striped<Lock> lookUpLocks = Striped.lazyWeakLock(REMEMBERED_LOOK_UPS);

    private enum Purpose
    {
        FILE, SIDECAR
    }

    private record LookUp(String queryId, String uri, Purpose purpose) {}

    private interface Access<T>
    {
        T from(Storage storage)
                throws IOException;
    }

    @Inject
    public OutsideFiles(RasterNodeConfig config, Map<String, TrinoFileSystemFactory> objectStores, Set<Archive> archives)
    {
        this.config = requireNonNull(config, "config is null");
        Stream<String> archived = archives.stream().flatMap(archive -> archive.config().getLocations().stream());
        readable = new AllowList("raster.external-locations", Stream.concat(config.getExternalLocations().stream(), archived).toList());
        writable = new AllowList("raster.writable-locations", config.getWritableLocations());
        storages = new Storages(config, objectStores, archives, readable, writable);
        background = Optional.of(config.getBackgroundRequests()).filter(requests -> requests > 0).map(BackgroundRequests::new);
    }

    public RasterNodeConfig config()
    {
        return config;
    }

    long reads()
    {
        return reads.sum();
    }

    long bytesRead()
    {
        return bytesRead.sum();
    }

    @Override
    public Optional<OutsideFile> find(String uri)
    {
        return find(uri, Purpose.FILE);
    }

    @Override
    public Optional<OutsideFile> findSidecar(String uri)
    {
        return find(uri, Purpose.SIDECAR);
    }

    @Override
    public Optional<BackgroundRequests> backgroundRequests(String uri)
    {
        return uri.startsWith("/") || uri.startsWith(FileLocation.LOCAL_SCHEME + ":") || uri.startsWith("local:") ? Optional.empty() : background;
    }

    @Override
    public void expectSidecar(String uri)
    {
        backgroundRequests(uri).ifPresent(requests -> CurrentQuery.id()
                .filter(queryId -> lookUps.getIfPresent(new LookUp(queryId, uri, Purpose.SIDECAR)) == null)
                .ifPresent(_ -> requests.start(() -> findSidecar(uri))));
    }

    private Optional<OutsideFile> find(String uri, Purpose purpose)
    {
        Optional<String> queryId = CurrentQuery.id();
        if (queryId.isEmpty()) {
            return lookUp(uri, purpose);
        }
        LookUp key = new LookUp(queryId.orElseThrow(), uri, purpose);
        Optional<OutsideFile> known = lookUps.getIfPresent(key);
        if (known != null) {
            return known;
        }
        // The threads that start on one file's tiles wait for one of them, but share none of its failures
        Lock lock = lookUpLocks.get(key);
        Cancellation.lock(lock);
        try {
            known = lookUps.getIfPresent(key);
            if (known == null) {
                known = lookUp(uri, purpose);
                lookUps.put(key, known);
            }
            return known;
        }
        finally {
            lock.unlock();
        }
    }

    private Optional<OutsideFile> lookUp(String uri, Purpose purpose)
    {
        FileLocation location = FileLocation.parse(uri);
        // The setting may allow a single file, and nothing beside it
        if (purpose == Purpose.SIDECAR && !readable.allows(location.parent()) && !readable.allows(location)) {
            return Optional.empty();
        }
        return reading(location, storage -> purpose == Purpose.SIDECAR ? storage.findSidecar(location) : storage.find(location)).map(file -> new CheckedFile(location, location.toString(), file));
    }

    /**
     * The file at a location, or else the selected files of the folder there.
     */
    public Iterator<ListedFile> list(String uri, FileSelection selection)
    {
        FileLocation location = FileLocation.parse(uri);
        // The folder first: in an object store an empty object may stand for a folder of the same name
        return reading(location, storage -> storage.list(location, selection))
                .or(() -> reading(location, storage -> storage.find(location))
                        .map(file -> Iterators.singletonIterator(new ListedFile(location.toString(), file.length(), file.modified().toEpochMilli()))))
                .orElseThrow(() -> new RasterException(READ_FAILED, "No such file or folder: " + location + (location.isWeb() ? ". A web location must name one file" : "")));
    }

    @Override
    public List<String> folders(String uri)
    {
        FileLocation location = FileLocation.parse(uri);
        return reading(location, storage -> storage.folders(location));
    }

    public byte[] readWhole(ListedFile file)
    {
        FileLocation location = FileLocation.parse(file.uri());
        byte[] content = reading(location, storage -> storage.readWhole(location, toIntExact(file.length())));
        count(content.length);
        return content;
    }

    /**
     * Reads a file, or a web service's answer, in one request.
     */
    public Document fetch(DocumentRequest request)
    {
        Document document = reading(request.address().location(), storage -> storage.fetch(request));
        count(document.length());
        return document;
    }

    public boolean isReadable(Address address)
    {
        return readable.allows(address.location());
    }

    /**
     * An address from a document, without the parts of its query that the node adds by itself.
     */
    public Address withoutToken(Address address)
    {
        return storages.withoutToken(address);
    }

    private void count(long bytes)
    {
        reads.increment();
        bytesRead.add(bytes);
    }

    private <T> T reading(FileLocation location, Access<T> reading)
    {
        // The local storage checks the very path that it then opens
        if (!location.isLocal()) {
            readable.check(location);
        }
        // Functions run with the engine's class loader, in which the storage clients would not find their parts
        try (ThreadContextClassLoader _ = new ThreadContextClassLoader(getClass().getClassLoader())) {
            return reading.from(storages.get(location));
        }
        catch (RasterException e) {
            throw e;
        }
        catch (IOException | RuntimeException e) {
            throw StorageFailures.readFailed(location, e);
        }
    }

    /**
     * Returns the location in its one spelling.
     */
    public String checkReadable(String uri)
    {
        FileLocation location = FileLocation.parse(uri);
        readable.check(location);
        return location.toString();
    }

    /**
     * Returns the location in its one spelling.
     */
    public String checkWritable(String uri)
    {
        FileLocation location = FileLocation.parse(uri);
        writable.check(location);
        return location.toString();
    }

    /**
     * Refuses early what the end of a long write would refuse, where the node may look.
     */
    public void checkAbsent(String uri)
    {
        FileLocation location = FileLocation.parse(uri);
        if (readable.allows(location) && lookUp(uri, Purpose.SIDECAR).isPresent()) {
            throw alreadyExists(location, null);
        }
    }

    private static TrinoException alreadyExists(FileLocation location, Exception cause)
    {
        return new TrinoException(ALREADY_EXISTS, "File already exists: %s. Pass overwrite => true to replace it".formatted(location), cause);
    }

    /**
     * Writes a file under a folder, whole or not at all, and returns its URI.
     */
    public String write(String folderUri, String name, byte[] content, WriteMode mode)
    {
        FileLocation folder = FileLocation.parse(folderUri);
        FileLocation location = target(folder, name);
        return writing(location, mode, storage -> {
            storage.write(folder, name, content, mode);
            return location.toString();
        });
    }

    /**
     * Starts a file that is too large to hold in memory. One for an object store waits in the node's temporary folder until its commit.
     */
    public PendingFile create(String folderUri, String name, WriteMode mode)
    {
        FileLocation folder = FileLocation.parse(folderUri);
        FileLocation location = target(folder, name);
        return new PendingFile(location.toString(), writing(location, mode, storage -> storage.createDraft(folder, name)), draft -> writing(location, mode, storage -> {
            storage.publish(draft, folder, name, mode);
            return null;
        }));
    }

    private FileLocation target(FileLocation folder, String name)
    {
        if (name.contains("\\") || CharMatcher.javaIsoControl().matchesAnyOf(name) || Splitter.on('/').splitToStream(name).anyMatch(Set.of("", ".", "..")::contains)) {
            throw invalid("The name '%s' must be a relative path, without '.', '..', empty parts, backslashes or control characters", name);
        }
        FileLocation location = FileLocation.parse(folder.child(name).toString());
        writable.check(location);
        return location;
    }

    private <T> T writing(FileLocation location, WriteMode mode, Access<T> writing)
    {
        try (ThreadContextClassLoader _ = new ThreadContextClassLoader(getClass().getClassLoader())) {
            return writing.from(storages.get(location));
        }
        catch (RasterException e) {
            throw e;
        }
        catch (IOException | RuntimeException e) {
            Cancellation.poll();
            if (e instanceof FileAlreadyExistsException && mode == WriteMode.CREATE) {
                throw alreadyExists(location, e);
            }
            throw StorageFailures.writeFailed(location.toString(), e);
        }
    }

    private final class CheckedFile
            implements OutsideFile
    {
        private final FileLocation location;
        private final String name;
        private final StoredFile file;

        private CheckedFile(FileLocation location, String name, StoredFile file)
        {
            this.location = location;
            this.name = name;
            this.file = file;
        }

        @Override
        public String name()
        {
            return name;
        }

        @Override
        public long length()
        {
            return file.length();
        }

        @Override
        public String version()
        {
            return file.version();
        }

        @Override
        public void read(long position, byte[] target, int offset, int length)
        {
            reading(location, _ -> {
                file.reader().read(position, target, offset, length);
                return null;
            });
            count(length);
        }
    }
}
