package io.trinoraster.connector.outside;

import com.google.common.collect.AbstractIterator;
import io.trinoraster.core.model.Cancellation;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;

import static java.util.Objects.requireNonNull;

/**
 * Walks a local folder in the order of its names. Trino's own listing reads a whole tree at once, and ignores linked folders.
 */
final class LocalListing
        extends AbstractIterator<ListedFile>
{
    private final FileLocation root;
    private final FileSelection selection;
    private final AllowList readable;
    // Paths relative to the root
    private final Deque<String> pending = new ArrayDeque<>();
    private final Set<Path> visitedFolders = new HashSet<>();

    LocalListing(FileLocation root, FileSelection selection, AllowList readable)
    {
        this.root = requireNonNull(root, "root is null");
        this.selection = requireNonNull(selection, "selection is null");
        this.readable = requireNonNull(readable, "readable is null");
        enter(root, "");
    }

    private void enter(FileLocation folder, String prefix)
    {
        Path path = readable.resolve(folder);
        if (!visitedFolders.add(path)) {
            return;
        }
        try (Stream<Path> entries = Files.list(path)) {
            entries.map(entry -> prefix + entry.getFileName())
                    .sorted(Comparator.reverseOrder())
                    .forEach(pending::push);
        }
        catch (IOException e) {
            throw StorageFailures.readFailed(folder, e);
        }
    }

    @Override
    protected ListedFile computeNext()
    {
        while (!pending.isEmpty()) {
            Cancellation.poll();
            String name = pending.pop();
            FileLocation location = root.child(name);
            Path path = LocalPaths.of(location);
            if (Files.isDirectory(path)) {
                if (selection.entersFolder(name)) {
                    enter(location, name + "/");
                }
            }
            else if (selection.selects(name)) {
                if (!selection.matches(name)) {
                    return new ListedFile(location.toString(), 0, 0);
                }
                BasicFileAttributes attributes = attributes(location, Files.isSymbolicLink(path) ? readable.resolve(location) : path);
                if (attributes.isRegularFile()) {
                    return new ListedFile(location.toString(), attributes.size(), attributes.lastModifiedTime().toMillis());
                }
            }
        }
        return endOfData();
    }

    private static BasicFileAttributes attributes(FileLocation location, Path path)
    {
        try {
            return Files.readAttributes(path, BasicFileAttributes.class);
        }
        catch (IOException e) {
            throw StorageFailures.readFailed(location, e);
        }
    }
}
