package io.trinoraster.connector.outside;

import com.google.common.collect.AbstractIterator;
import com.google.common.collect.ImmutableMultiset;
import com.google.common.collect.Iterators;
import com.google.common.collect.Multiset;
import com.google.common.collect.PeekingIterator;
import com.google.common.collect.TreeMultiset;
import io.trinoraster.core.io.Sidecars;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

import static java.util.stream.Collectors.toCollection;

/**
 * The selected files of a location, each with the sidecars that the same listing shows. A sidecar is not a file of its own here.
 * Listings come in the order of their names, so a file and its sidecars pass close together, and few names are held at a time.
 */
public final class RasterListing
        extends AbstractIterator<ListedFile>
{
    // Enough to notice a storage that lists in no order, as S3's directory buckets do
    private static final int BATCH_FILES = 256;
    private static final int MAX_KINDS = 100;

    private final FileLocation root;
    private final FileSelection selection;
    private final PeekingIterator<ListedFile> entries;
    private final Multiset<String> otherKinds = TreeMultiset.create();
    private final Set<String> stores = new HashSet<>();
    private final Deque<ListedFile> ready = new ArrayDeque<>();
    private boolean ordered = true;

    public RasterListing(OutsideFiles files, String location, FileSelection selection)
    {
        this.root = FileLocation.parse(location);
        this.selection = selection;
        this.entries = Iterators.peekingIterator(files.list(location, selection.withOthers()));
    }

    /**
     * The extensions, with their dots, of the files so far that were not selected.
     */
    public Multiset<String> otherKinds()
    {
        return ImmutableMultiset.copyOf(otherKinds);
    }

    @Override
    protected ListedFile computeNext()
    {
        while (ready.isEmpty() && entries.hasNext()) {
            if (entries.peek().uri().equals(root.toString())) {
                // The location is one file, and its folder was not listed
                return entries.next();
            }
            addSelected(nextBatch());
        }
        return ready.isEmpty() ? endOfData() : ready.remove();
    }

    // A batch never ends between two names that start with the stem of one of its files
    private List<ListedFile> nextBatch()
    {
        List<ListedFile> batch = new ArrayList<>();
        String openStem = Sidecars.stem(entries.peek().uri());
        while (entries.hasNext() && (batch.size() < BATCH_FILES || (ordered && entries.peek().uri().startsWith(openStem)))) {
            ListedFile file = entries.next();
            String stem = Sidecars.stem(file.uri());
            if (!stem.startsWith(openStem)) {
                openStem = stem;
            }
            ordered &= batch.isEmpty() || !folder(file).equals(folder(batch.getLast())) || path(batch.getLast()).compareTo(path(file)) <= 0;
            batch.add(file);
        }
        return batch;
    }

    private void addSelected(List<ListedFile> batch)
    {
        NavigableSet<String> names = batch.stream().map(ListedFile::uri).collect(toCollection(TreeSet::new));
        List<ListedFile> selected = new ArrayList<>();
        Set<String> sidecars = new HashSet<>();
        for (ListedFile file : batch) {
            if (selection.matches(path(file))) {
                List<String> endings = Sidecars.endings(file.uri(), names);
                // Sidecars claim nothing, or two of one stem would hide each other
                if (!Sidecars.isSidecar(file.uri())) {
                    endings.forEach(ending -> sidecars.add(Sidecars.stem(file.uri()) + ending));
                }
                selected.add(new ListedFile(file.uri(), file.length(), file.modificationMillis(), Optional.of(endings).filter(_ -> ordered)));
            }
            else if (otherKinds.elementSet().size() < MAX_KINDS) {
                countOther(file.uri());
            }
        }
        selected.stream().filter(file -> !sidecars.contains(file.uri())).forEach(ready::add);
    }

    private void countOther(String uri)
    {
        // A Zarr store counts once, and its chunks have numbers for names
        int storeEnd = uri.indexOf(".zarr/");
        if (storeEnd < 0) {
            otherKinds.add(uri.substring(Sidecars.stem(uri).length()));
        }
        else if (stores.add(uri.substring(0, storeEnd))) {
            otherKinds.add(".zarr");
        }
    }

    private static String folder(ListedFile file)
    {
        return file.uri().substring(0, file.uri().lastIndexOf('/'));
    }

    private String path(ListedFile file)
    {
        // Only a local location is escaped in its text
        if (root.isLocal() && file.uri().contains("%")) {
            return FileLocation.parse(file.uri()).path().substring(root.child("").path().length());
        }
        return file.uri().substring(root.child("").toString().length());
    }
}
