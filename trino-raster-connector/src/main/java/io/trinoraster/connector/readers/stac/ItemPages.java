package io.trinoraster.connector.readers.stac;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.AbstractIterator;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import io.trinoraster.connector.outside.Address;
import io.trinoraster.connector.outside.Document;
import io.trinoraster.connector.outside.DocumentRequest;
import io.trinoraster.connector.outside.OutsideFiles;
import io.trinoraster.core.model.RasterException;

import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.BiFunction;

import static io.trinoraster.connector.readers.stac.StacJson.JSON;
import static io.trinoraster.core.model.RasterException.Kind.READ_FAILED;
import static io.trinoraster.core.model.RasterException.Kind.TOO_LARGE;
import static java.lang.Math.min;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

/**
 * The pages of a search, each as its assets. It gives all of them or fails.
 */
final class ItemPages
        extends AbstractIterator<Iterator<StacAsset>>
{
    // Some servers filter after they page, and so send empty pages on the way
    private static final int MAX_PAGES_WITHOUT_NEWS = 100;

    private final OutsideFiles files;
    private final Address search;
    private final BiFunction<JsonNode, Address, List<StacAsset>> reader;
    private final Set<DocumentRequest> requests = new HashSet<>();
    // Pages shift when items arrive during a search, so one may come twice
    private final Set<List<String>> items = new HashSet<>();
    private Optional<DocumentRequest> next;
    private Optional<Document> fetched;
    private OptionalLong fewestMatched = OptionalLong.empty();
    private int pagesWithoutNews;

    /**
     * @param firstPage the answer to the first request, if it is at hand
     */
    ItemPages(OutsideFiles files, DocumentRequest first, Optional<Document> firstPage, BiFunction<JsonNode, Address, List<StacAsset>> reader)
    {
        this.files = requireNonNull(files, "files is null");
        this.search = first.address();
        this.reader = requireNonNull(reader, "reader is null");
        this.fetched = requireNonNull(firstPage, "firstPage is null");
        this.next = Optional.of(first);
    }

    @Override
    protected Iterator<StacAsset> computeNext()
    {
        if (next.isEmpty()) {
            return endOfData();
        }
        DocumentRequest request = next.orElseThrow();
        if (!requests.add(request) || pagesWithoutNews >= MAX_PAGES_WITHOUT_NEWS) {
            throw new RasterException(READ_FAILED, "The pages of %s do not come to an end: they bring no new items".formatted(search));
        }
        int before = items.size();
        List<StacAsset> assets = new ArrayList<>();
        StacDocument page = StacDocument.read(fetched.orElseGet(() -> files.fetch(request)), (item, base) -> {
            if (items.add(ImmutableList.of(item.path("collection").asText(), item.path("id").asText()))) {
                assets.addAll(reader.apply(item, base));
            }
        });
        fetched = Optional.empty();
        if (!page.isList()) {
            throw new RasterException(READ_FAILED, "%s did not answer with a list of items".formatted(request));
        }
        pagesWithoutNews = items.size() == before ? pagesWithoutNews + 1 : 0;
        next = next(page, request);
        checkCount(page.head());
        return assets.iterator();
    }

    private void checkCount(JsonNode page)
    {
        JsonNode matched = page.hasNonNull("numberMatched") ? page.path("numberMatched") : page.path("context").path("matched");
        int limit = files.config().getStacMaxItems();
        if (matched.asLong() > limit || items.size() > limit) {
            String count = matched.asLong() > limit ? matched.asLong() + " items, more than" : "more items than";
            throw new RasterException(TOO_LARGE, ("The search of %s finds %s the %s of raster.stac.max-items. " +
                    "Narrow it by collections, or in WHERE by time and by a constant place, as in RS_Intersects(rast, ST_Point(13.7, 47.8))").formatted(search, count, limit));
        }
        if (matched.isNumber()) {
            fewestMatched = OptionalLong.of(min(matched.asLong(), fewestMatched.orElse(Long.MAX_VALUE)));
        }
        if (next.isEmpty() && items.size() < fewestMatched.orElse(0)) {
            throw new RasterException(READ_FAILED, "The search of %s finds %s items, but its pages end after %s. Narrow it by time or place".formatted(search, fewestMatched.orElseThrow(), items.size()));
        }
    }

    private static Optional<DocumentRequest> next(StacDocument page, DocumentRequest request)
    {
        return page.links("next").findFirst().map(link -> {
            boolean merges = link.path("merge").asBoolean();
            Map<String, String> headers = new HashMap<>(merges ? request.headers() : ImmutableMap.of());
            link.path("headers").forEachEntry((name, value) -> headers.put(name, value.isArray() ? value.valueStream().map(JsonNode::asText).collect(joining(", ")) : value.asText()));
            if (!link.path("method").asText().equalsIgnoreCase("POST")) {
                return new DocumentRequest(page.target(link), headers, Optional.empty());
            }
            // Without a body of its own the link repeats the search, and pages by its query or headers
            ObjectNode body = merges || !link.path("body").isObject() ? postedBody(request) : JSON.createObjectNode();
            link.path("body").forEachEntry(body::set);
            return new DocumentRequest(page.target(link), headers, Optional.of(body.toString()));
        });
    }

    private static ObjectNode postedBody(DocumentRequest request)
    {
        try {
            return (ObjectNode) JSON.readTree(request.postedJson().orElse("{}"));
        }
        catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }
}
