package io.trinoraster.connector.readers.stac;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import io.trino.spi.predicate.Domain;
import io.trino.spi.predicate.Range;
import io.trino.spi.predicate.ValueSet;
import io.trinoraster.connector.outside.Address;
import io.trinoraster.connector.outside.Archive;
import io.trinoraster.connector.outside.ArchiveConfig;
import io.trinoraster.connector.outside.LoopbackServer;
import io.trinoraster.connector.outside.LoopbackServer.Request;
import io.trinoraster.connector.outside.OutsideFiles;
import io.trinoraster.connector.outside.RasterNodeConfig;
import io.trinoraster.core.model.GeoBounds;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;

import static io.airlift.slice.Slices.utf8Slice;
import static io.trino.spi.type.DoubleType.DOUBLE;
import static io.trino.spi.type.TimestampWithTimeZoneType.TIMESTAMP_TZ_MICROS;
import static io.trino.spi.type.VarcharType.VARCHAR;
import static io.trinoraster.connector.outside.LoopbackServer.redirect;
import static io.trinoraster.connector.outside.LoopbackServer.send;
import static io.trinoraster.connector.readers.stac.StacJson.JSON;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

final class TestCatalogWalk
{
    private static final int MAX_ITEMS = 6;
    private static final String SECRET = "very-secret-0123456789";
    private static final ItemFilter FARM_IN_JUNE = new ItemFilter(
            ImmutableMap.of(
                    "collection", Domain.singleValue(VARCHAR, utf8Slice("s2")),
                    "time", domain(Range.range(TIMESTAMP_TZ_MICROS, time("2024-06-01"), true, time("2024-07-01 02:00:00+02:00"), false)),
                    "cloud_cover", domain(Range.lessThan(DOUBLE, 50.0))),
            ImmutableSet.of(new GeoBounds(-200, 0, 200, 90), new GeoBounds(13.5, 47.5, 14, 48)),
            ImmutableSet.of());

    private final LoopbackServer server = new LoopbackServer();
    private final OutsideFiles files = new OutsideFiles(
            new RasterNodeConfig().setExternalLocations(ImmutableList.of(server.root() + "/api", server.root() + "/static")).setStacMaxItems(MAX_ITEMS),
            ImmutableMap.of(),
            ImmutableSet.of(new Archive("private", new ArchiveConfig().setLocations(ImmutableList.of(server.root() + "/private")).setQueryToken("token=" + SECRET), Optional.empty())));

    @AfterEach
    void stop()
    {
        server.close();
    }

    private static Domain domain(Range range)
    {
        return Domain.create(ValueSet.ofRanges(range), false);
    }

    private static Object time(String text)
    {
        return StacTimes.toSql(StacTimes.parse(text));
    }

    private static JsonNode json(String text)
            throws IOException
    {
        return JSON.readTree(text.replace('\'', '"'));
    }

    private static String item(int number)
    {
        return "{'type': 'Feature', 'id': '%s', 'collection': 's2', 'properties': {'datetime': '2024-06-05T10:20:00Z', 'eo:cloud_cover': 1}, 'assets': {'red': {'href': 'red.tif'}}}".formatted(number);
    }

    private static String page(String fields, String next, int... items)
            throws IOException
    {
        return json("{'type': 'FeatureCollection', %s 'features': [%s], 'links': [%s]}".formatted(
                fields,
                IntStream.of(items).mapToObj(TestCatalogWalk::item).collect(joining(",")),
                next.isEmpty() ? "" : "{'rel': 'next', %s}".formatted(next))).toString();
    }

    private void serve(String path, String text)
    {
        server.on(path, (_, exchange) -> send(exchange, 200, json(text).toString()));
    }

    private void serveRoot(String method, String conformance)
    {
        serve("/api", "{'type': 'Catalog', 'conformsTo': [%s], 'links': [{'rel': 'child', 'href': '/api/collections/s2'}, {'rel': 'search', 'method': '%s', 'href': '/api/search'}]}".formatted(conformance, method));
    }

    private List<StacAsset> assets(String path, ItemFilter filter)
    {
        try (CatalogWalk walk = new CatalogWalk(files, Address.ofLocation(server.root() + path), filter)) {
            return ImmutableList.copyOf(walk);
        }
    }

    private String ids(String path, ItemFilter filter)
    {
        return assets(path, filter).stream().map(asset -> asset.item().id()).collect(joining(" "));
    }

    private Request lastRequest()
    {
        return server.requests().getLast();
    }

    @Test
    void testPlaceOfRasterNarrowsTheSearch()
    {
        GeoBounds farm = new GeoBounds(13.5, 47.5, 14, 48);
        assertThat(new ItemFilter(ImmutableMap.of(), ImmutableSet.of(), ImmutableSet.of(farm)).smallestPlace()).contains(farm);
    }

    @Test
    void testPostedSearchAndItsPages()
            throws IOException
    {
        AtomicInteger faults = new AtomicInteger(2);
        serveRoot("POST", "'https://api.stacspec.org/v1.0.0/item-search#query'");
        server.on("/api/search", (request, exchange) -> {
            String post = "'href': '/api/search', 'method': 'POST', ";
            switch (json(request.body()).path("next").asText()) {
                case "" -> send(exchange, 200, page("'numberMatched': 4,", post + "'merge': true, 'body': {'next': 'b'}", 1, 2));
                case "b" -> send(exchange, faults.getAndDecrement() > 0 ? 429 : 200, page("", post + "'body': {'next': 'c'}, 'headers': {'Cursor': 'x'}"));
                case "c" -> send(exchange, 200, page("", post + "'body': {'next': 'd'}", 2, 3, 4));
                default -> send(exchange, 200, page("'numberMatched': 4,", ""));
            }
        });
        assertThat(ids("/api", FARM_IN_JUNE)).isEqualTo("1 2 3 4");
        ObjectNode search = (ObjectNode) json("{'limit': 100, 'collections': ['s2'], 'datetime': '2024-06-01T00:00:00Z/2024-07-01T00:00:00Z', 'bbox': [13.5, 47.5, 14.0, 48.0], 'query': {'eo:cloud_cover': {'lt': 50.0}}}");
        List<Request> requests = server.requests();
        assertThat(requests).hasSize(7);
        assertThat(json(requests.get(1).body())).isEqualTo(search);
        assertThat(json(requests.get(4).body())).isEqualTo(search.put("next", "b"));
        assertThat(json(requests.get(5).body())).isEqualTo(json("{'next': 'c'}"));
        assertThat(requests.get(5).headers().getFirst("Cursor")).isEqualTo("x");
    }

    @Test
    void testSearchByAddress()
    {
        serveRoot("GET", "'https://api.stacspec.org/v1.0.0/item-search#filter', 'http://www.opengis.net/spec/cql2/1.0/conf/cql2-text'");
        server.on("/api/search", (request, exchange) -> {
            exchange.getResponseHeaders().set("Content-Encoding", "gzip");
            exchange.sendResponseHeaders(200, 0);
            try (OutputStream body = new GZIPOutputStream(exchange.getResponseBody())) {
                body.write((request.target().endsWith("?token=next:1") ? page("", "", 2) : page("", "'href': '?token=next:1'", 1)).getBytes(UTF_8));
            }
        });
        assertThat(ids("/api", FARM_IN_JUNE)).isEqualTo("1 2");
        assertThat(Splitter.on('&').withKeyValueSeparator('=').split(URI.create(server.requests().get(1).target()).getQuery())).isEqualTo(Map.of(
                "limit", "100",
                "collections", "s2",
                "datetime", "2024-06-01T00:00:00Z/2024-07-01T00:00:00Z",
                "bbox", "13.5,47.5,14.0,48.0",
                "filter-lang", "cql2-text",
                "filter", "eo:cloud_cover < 50.0"));
    }

    @Test
    void testCollectionOfAnApi()
            throws IOException
    {
        serveRoot("POST", "'item-search#filter', '/cql2-json'");
        serve("/api/collections/s2", "{'type': 'Collection', 'stac_version': '1.1.0', 'id': 's2', 'links': [{'rel': 'items', 'href': 's2/items'}, {'rel': 'root', 'href': '/api'}]}");
        serve("/api/collections/rootless", "{'type': 'Collection', 'stac_version': '1.1.0', 'id': 's2', 'links': [{'rel': 'items', 'href': '/api/search'}]}");
        serve("/api/search", page("", "", 1, 2));
        Map<String, Domain> domains = ImmutableMap.of("id", Domain.singleValue(VARCHAR, utf8Slice("2")), "cloud_cover", domain(Range.greaterThanOrEqual(DOUBLE, 1.0)));
        assertThat(ids("/api/collections/s2", new ItemFilter(domains, ImmutableSet.of(), ImmutableSet.of()))).isEqualTo("2");
        assertThat(json(lastRequest().body())).isEqualTo(json("{'limit': 100, 'collections': ['s2'], 'ids': ['2'], 'filter-lang': 'cql2-json', 'filter': {'op': '>=', 'args': [{'property': 'eo:cloud_cover'}, 1.0]}}"));

        // The server would drop the items that have no cloud cover
        ids("/api/collections/s2", new ItemFilter(ImmutableMap.of("cloud_cover", Domain.create(ValueSet.ofRanges(Range.lessThan(DOUBLE, 5.0)), true)), ImmutableSet.of(), ImmutableSet.of()));
        assertThat(lastRequest().body()).doesNotContain("cloud");

        assertThat(ids("/api/collections/rootless", FARM_IN_JUNE)).isEqualTo("1 2");
        assertThat(lastRequest().target()).startsWith("/api/search?limit=100&datetime=").contains("&bbox=");
    }

    @Test
    void testSearchIsRefusedAndNeverCut()
            throws IOException
    {
        serve("/api/counted", page("'context': {'matched': 7},", "'href': 'never'", 1));
        serve("/api/full", page("", "'href': 'rest'", 1, 2, 3));
        serve("/api/over", page("", "'href': 'rest'", 0, 1, 2, 3));
        serve("/api/capped", page("'numberMatched': 5,", "'href': 'rest'", 1));
        serve("/api/rest", page("", "", 4, 5, 6));
        serve("/api/loop", page("", "'href': 'loop'", 1));
        serve("/api/away", page("", "'href': '/closed?key=%s'".formatted(SECRET), 1));
        assertThat(ids("/api/full", ItemFilter.ALL)).isEqualTo("1 2 3 4 5 6");
        ImmutableMap.of(
                        "counted", "finds 7 items, more than the 6 of raster.stac.max-items",
                        "over", "more items than the 6",
                        "capped", "finds 5 items, but its pages end after 4",
                        "loop", "do not come to an end",
                        "away", "raster.external-locations")
                .forEach((name, message) -> assertThatThrownBy(() -> ids("/api/" + name, ItemFilter.ALL)).hasMessageContaining(message).hasMessageNotContaining(SECRET));
        assertThat(server.requests()).extracting(Request::target).doesNotContain("/api/never");
    }

    @Test
    void testStaticCatalogIsReadInParallelAndOnce()
    {
        int count = CatalogWalk.PARALLEL_REQUESTS;
        String links = IntStream.range(0, 2 * count).mapToObj(number -> "{'rel': 'item', 'href': 'items/%s'}".formatted(number % count)).collect(joining(","));
        server.on("/static/latest", (_, exchange) -> redirect(exchange, "/static/v2/"));
        serve("/static/v2/", "{'stac_version': '1.0.0', 'links': [{'rel': 'child', 'href': '../latest'}, %s]}".formatted(links));
        // No item is sent before all have been asked for
        CountDownLatch asked = new CountDownLatch(count);
        server.on("/static/v2/items/", (request, exchange) -> {
            asked.countDown();
            asked.await();
            send(exchange, 200, json(item(Integer.parseInt(request.target().replaceAll(".*/", "")))).toString());
        });
        assertThat(assets("/static/latest", ItemFilter.ALL)).hasSize(count).allMatch(asset -> asset.href().orElseThrow().equals(server.root() + "/static/v2/items/red.tif"));
        assertThat(server.requests()).hasSize(2 + count);
    }

    @Test
    void testTokensReachNoRow()
    {
        serve("/private/item", ("{'type': 'Feature', 'id': 'a', 'properties': {'preview': '/p?token=%1$s'}, 'assets': {" +
                "'own': {'href': 'a.tif?token=%1$s'}, 'signed': {'href': '/static/b.tif?signature=foreign'}, 'login': {'href': 'ftp://user:foreign@localhost/c'}," +
                "'mirrored': {'href': '/closed/d.tif', 'alternate': {'mirror': {'href': '/static/d.tif'}}}}}").formatted(SECRET));
        List<StacAsset> assets = assets("/private/item", ItemFilter.ALL);
        assertThat(assets.toString()).doesNotContain(SECRET, "foreign");
        assertThat(assets).extracting(asset -> asset.href().orElse("").replace(server.root(), "")).containsExactly("/private/a.tif", "/static/b.tif", "", "/static/d.tif");
        assertThat(assets).extracting(StacAsset::hasQuery).containsExactly(false, true, false, false);
    }
}
