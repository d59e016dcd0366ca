package io.trinoraster.connector.readers.stac;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Throwables;
import com.google.common.collect.AbstractIterator;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Iterators;
import com.google.common.collect.Streams;
import io.trinoraster.connector.outside.Address;
import io.trinoraster.connector.outside.Document;
import io.trinoraster.connector.outside.DocumentRequest;
import io.trinoraster.connector.outside.FileSelection;
import io.trinoraster.connector.outside.OutsideFiles;
import io.trinoraster.core.io.Sidecars;
import io.trinoraster.core.model.Cancellation;
import io.trinoraster.core.model.RasterException;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;

import static io.trinoraster.connector.readers.stac.StacJson.text;
import static io.trinoraster.core.model.RasterException.Kind.TOO_LARGE;
import static io.trinoraster.core.model.RasterException.invalid;
import static java.util.Objects.requireNonNull;

/**
 * The assets under a location, whichever form of STAC it has. The documents of a static catalog are fetched many at a time.
 */
final class CatalogWalk
        extends AbstractIterator<StacAsset>
        implements AutoCloseable
{
    static final int PARALLEL_REQUESTS = 32;

    private static final int MAX_DOCUMENTS = 1_000_000;
    private static final Set<String> PARQUET_EXTENSIONS = ImmutableSet.of("parquet", "geoparquet");
    private static final Set<String> JSON_EXTENSIONS = ImmutableSet.of("json", "geojson", "ndjson", "jsonl");
    private static final FileSelection STAC_FILES = new FileSelection("*.{json,geojson,ndjson,jsonl,parquet,geoparquet}", FileSelection.Depth.SUBFOLDERS);

    private final OutsideFiles files;
    private final ItemFilter filter;
    private final ItemReader reader;
    private final ExecutorService executor = Executors.newThreadPerTaskExecutor(Thread.ofVirtual().name("raster-stac").factory());
    private final Set<Address> seen = new HashSet<>();
    private final Queue<Link> waiting = new ArrayDeque<>();
    private final Queue<Future<Visit>> running = new ArrayDeque<>();
    private Optional<Address> start;
    private Iterator<StacAsset> assets = Collections.emptyIterator();

    /**
     * @param collection the nearest one on the way here
     */
    private record Link(Address address, Optional<String> collection) {}

    private record Visit(Iterator<StacAsset> assets, List<Link> links) {}

    CatalogWalk(OutsideFiles files, Address location, ItemFilter filter)
    {
        this.files = requireNonNull(files, "files is null");
        this.filter = requireNonNull(filter, "filter is null");
        this.reader = new ItemReader(files, filter);
        this.start = filter.admitsNothing() ? Optional.empty() : Optional.of(location);
    }

    @Override
    protected StacAsset computeNext()
    {
        start.ifPresent(location -> documentsAt(location).forEach(address -> follow(new Link(address, Optional.empty()))));
        start = Optional.empty();
        while (!assets.hasNext()) {
            startWaiting();
            if (running.isEmpty()) {
                return endOfData();
            }
            Visit visit = await(running.remove());
            visit.links().forEach(this::follow);
            assets = visit.assets();
        }
        return assets.next();
    }

    private List<Address> documentsAt(Address location)
    {
        String uri = location.location().toString();
        if (location.isWeb() || isParquet(location) || JSON_EXTENSIONS.contains(Sidecars.extension(uri))) {
            return ImmutableList.of(location);
        }
        Address folder = Address.ofLocation(uri + "/");
        Optional<Address> root = Stream.of("catalog.json", "collection.json").map(folder::resolve).filter(address -> files.find(address.toString()).isPresent()).findFirst();
        List<Address> found = root.map(List::of).orElseGet(() -> Streams.stream(files.list(uri, STAC_FILES)).limit(MAX_DOCUMENTS + 1).map(file -> Address.ofLocation(file.uri())).toList());
        if (found.isEmpty()) {
            throw invalid("The folder %s holds no JSON or Parquet file. Read rasters without a catalog by read_rasters", uri);
        }
        return found;
    }

    private static boolean isParquet(Address address)
    {
        return PARQUET_EXTENSIONS.contains(Sidecars.extension(address.toString()));
    }

    private void follow(Link link)
    {
        if (seen.add(link.address())) {
            waiting.add(link);
        }
        if (seen.size() > MAX_DOCUMENTS) {
            throw new RasterException(TOO_LARGE, "The catalog has more than %s documents. Give one of its parts as the location".formatted(MAX_DOCUMENTS));
        }
    }

    private void startWaiting()
    {
        while (running.size() < PARALLEL_REQUESTS && !waiting.isEmpty()) {
            Link link = waiting.remove();
            running.add(executor.submit(() -> visit(link)));
        }
    }

    private static Visit await(Future<Visit> visit)
    {
        try {
            return visit.get();
        }
        catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw Cancellation.cancelled();
        }
        catch (ExecutionException e) {
            Throwables.throwIfUnchecked(e.getCause());
            throw new IllegalStateException(e.getCause());
        }
    }

    private Visit visit(Link link)
    {
        if (isParquet(link.address())) {
            Iterator<JsonNode> items = new ParquetItems(files, link.address(), filter);
            return new Visit(Iterators.concat(Iterators.transform(items, item -> reader.read(item, ItemReader.baseInList(item, link.address()), link.collection()).iterator())), ImmutableList.of());
        }
        List<StacAsset> found = new ArrayList<>();
        DocumentRequest request = DocumentRequest.of(link.address());
        Document content = files.fetch(request);
        StacDocument document = StacDocument.read(content, (item, base) -> found.addAll(reader.read(item, base, link.collection())));
        if (document.isList()) {
            // A page that was saved from an API is a list of items, and what followed it then is no part of it
            boolean goesOn = document.links("next").anyMatch(next -> link.address().isWeb() || !document.target(next).isWeb());
            return new Visit(goesOn ? pages(request, Optional.of(content), link.collection()) : found.iterator(), ImmutableList.of());
        }
        boolean isCollection = document.head().path("type").asText().equals("Collection") || document.head().has("extent");
        Optional<String> collection = isCollection ? text(document.head().path("id")) : link.collection();
        Optional<DocumentRequest> search = isCollection ? searchOfCollection(document) : SearchRequest.ofApi(document, filter, filter.values(StacColumn.COLLECTION));
        if (search.isPresent()) {
            return new Visit(isCollection && !filter.admits(StacColumn.COLLECTION, collection) ? Collections.emptyIterator() : pages(search.orElseThrow(), Optional.empty(), collection), ImmutableList.of());
        }
        return new Visit(found.iterator(), Stream.concat(document.links("item"), document.links("child")).map(child -> new Link(document.target(child), collection)).toList());
    }

    // The API's search takes more of the filter than the collection's own list does
    private Optional<DocumentRequest> searchOfCollection(StacDocument collection)
    {
        Optional<JsonNode> items = collection.links("items").findFirst();
        if (items.isEmpty() || collection.links("item").findAny().isPresent()) {
            return Optional.empty();
        }
        return collection.links("root").findFirst().map(collection::target).filter(files::isReadable)
                .map(root -> StacDocument.read(files.fetch(DocumentRequest.of(root)), (_, _) -> {}))
                .flatMap(root -> SearchRequest.ofApi(root, filter, text(collection.head().path("id")).map(List::of)))
                .or(() -> Optional.of(SearchRequest.ofItems(collection.target(items.orElseThrow()), filter)));
    }

    private Iterator<StacAsset> pages(DocumentRequest first, Optional<Document> firstPage, Optional<String> collection)
    {
        return Iterators.concat(new ItemPages(files, first, firstPage, (item, base) -> reader.read(item, base, collection)));
    }

    @Override
    public void close()
    {
        executor.shutdownNow();
    }
}
