package io.trinoraster.connector.readers.stac;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import io.trino.spi.predicate.Range;
import io.trinoraster.connector.outside.Address;
import io.trinoraster.connector.outside.DocumentRequest;
import io.trinoraster.core.model.GeoBounds;

import java.net.URLEncoder;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

import static io.trinoraster.connector.readers.stac.StacJson.JSON;
import static java.lang.Math.clamp;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

/**
 * Puts as much of a filter into the first request of a search as the API understands.
 */
final class SearchRequest
{
    // A page of large items must stay under the 6 MB that some servers can send
    private static final int PAGE_ITEMS = 100;
    private static final int MAX_POSTED_NAMES = 1000;
    private static final int MAX_NAMES_IN_ADDRESS = 30;
    private static final String CLOUD_COVER = "eo:cloud_cover";
    private static final Instant FIRST_TIME = Instant.parse("0001-01-01T00:00:00Z");
    private static final Instant LAST_TIME = Instant.parse("9999-12-31T00:00:00Z");

    private record Comparison(String name, String symbol, double value) {}

    private SearchRequest() {}

    /**
     * Empty if the document is not the root of an API that can search.
     */
    static Optional<DocumentRequest> ofApi(StacDocument root, ItemFilter filter, Optional<List<String>> collections)
    {
        Optional<JsonNode> post = root.links("search").filter(link -> link.path("method").asText().equalsIgnoreCase("POST")).findFirst();
        return post.or(() -> root.links("search").findFirst()).map(link -> {
            ObjectNode search = timeAndPlace(filter);
            Predicate<List<String>> fits = names -> post.isPresent()
                    ? names.size() <= MAX_POSTED_NAMES
                    : names.size() <= MAX_NAMES_IN_ADDRESS && names.stream().noneMatch(name -> name.contains(","));
            collections.filter(fits).ifPresent(names -> names.forEach(search.putArray("collections")::add));
            filter.values(StacColumn.ID).filter(fits).ifPresent(names -> names.forEach(search.putArray("ids")::add));

            List<Comparison> clouds = filter.span(StacColumn.CLOUD_COVER).map(SearchRequest::comparisons).orElse(ImmutableList.of());
            if (!clouds.isEmpty() && conforms(root, "item-search#query")) {
                ObjectNode bounds = search.putObject("query").putObject(CLOUD_COVER);
                clouds.forEach(comparison -> bounds.put(comparison.name(), comparison.value()));
            }
            else if (!clouds.isEmpty() && conforms(root, "item-search#filter")) {
                if (post.isPresent() && conforms(root, "/cql2-json")) {
                    search.put("filter-lang", "cql2-json").set("filter", cqlJson(clouds));
                }
                else if (post.isEmpty() && conforms(root, "/cql2-text")) {
                    search.put("filter-lang", "cql2-text").put("filter", cqlText(clouds));
                }
            }
            return post.isPresent() ? new DocumentRequest(root.target(link), ImmutableMap.of(), Optional.of(search.toString())) : get(root.target(link), search);
        });
    }

    /**
     * For the list of one collection's items.
     */
    static DocumentRequest ofItems(Address items, ItemFilter filter)
    {
        return get(items, timeAndPlace(filter));
    }

    private static boolean conforms(StacDocument root, String ending)
    {
        return root.head().path("conformsTo").valueStream().anyMatch(name -> name.asText().endsWith(ending));
    }

    private static ObjectNode timeAndPlace(ItemFilter filter)
    {
        ObjectNode search = JSON.createObjectNode().put("limit", PAGE_ITEMS);
        filter.span(StacColumn.TIME)
                .map(span -> end(span.getLowValue()) + "/" + end(span.getHighValue()))
                .filter(interval -> !interval.equals("../.."))
                .ifPresent(interval -> search.put("datetime", interval));
        filter.smallestPlace().ifPresent(box -> search.putArray("bbox")
                .add(clamp(box.minX() - padding(box), -180, 180))
                .add(clamp(box.minY() - padding(box), -90, 90))
                .add(clamp(box.maxX() + padding(box), -180, 180))
                .add(clamp(box.maxY() + padding(box), -90, 90)));
        return search;
    }

    // Servers make a polygon of the box, which must have an area
    private static double padding(GeoBounds box)
    {
        return box.minX() == box.maxX() || box.minY() == box.maxY() ? 1e-6 : 0;
    }

    private static String end(Optional<Object> time)
    {
        return time.map(StacTimes::toInstant).filter(instant -> instant.isAfter(FIRST_TIME) && instant.isBefore(LAST_TIME)).map(Instant::toString).orElse("..");
    }

    private static List<Comparison> comparisons(Range span)
    {
        Optional<Comparison> low = span.getLowValue().map(value -> span.isLowInclusive() ? new Comparison("gte", ">=", (double) value) : new Comparison("gt", ">", (double) value));
        Optional<Comparison> high = span.getHighValue().map(value -> span.isHighInclusive() ? new Comparison("lte", "<=", (double) value) : new Comparison("lt", "<", (double) value));
        return Stream.concat(low.stream(), high.stream()).filter(comparison -> Double.isFinite(comparison.value())).toList();
    }

    private static JsonNode cqlJson(List<Comparison> comparisons)
    {
        ArrayNode tests = JSON.createArrayNode();
        for (Comparison comparison : comparisons) {
            tests.addObject().put("op", comparison.symbol()).putArray("args").add(JSON.createObjectNode().put("property", CLOUD_COVER)).add(comparison.value());
        }
        return tests.size() == 1 ? tests.get(0) : JSON.createObjectNode().put("op", "and").set("args", tests);
    }

    private static String cqlText(List<Comparison> comparisons)
    {
        return comparisons.stream().map(comparison -> "%s %s %s".formatted(CLOUD_COVER, comparison.symbol(), comparison.value())).collect(joining(" AND "));
    }

    private static DocumentRequest get(Address address, ObjectNode search)
    {
        Stream<String> parameters = search.propertyStream().map(parameter -> parameter.getKey() + "=" + URLEncoder.encode(parameterText(parameter.getValue()), UTF_8).replace("+", "%20"));
        return DocumentRequest.of(address.withQuery(Stream.concat(Stream.of(address.query()).filter(query -> !query.isEmpty()), parameters).collect(joining("&"))));
    }

    private static String parameterText(JsonNode value)
    {
        if (value.isArray()) {
            return value.valueStream().map(JsonNode::asText).collect(joining(","));
        }
        return value.isObject() ? value.toString() : value.asText();
    }
}
