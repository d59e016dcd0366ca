package io.trinoraster.connector.readers.stac;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.ImmutableList;
import io.airlift.slice.Slice;
import io.trino.geospatial.serde.JtsGeometrySerde;
import io.trinoraster.connector.outside.Address;
import io.trinoraster.connector.outside.OutsideFiles;
import io.trinoraster.core.model.Cancellation;
import io.trinoraster.core.model.RasterException;
import org.locationtech.jts.geom.Geometry;

import java.util.List;
import java.util.Optional;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.trinoraster.connector.readers.stac.StacJson.links;
import static io.trinoraster.connector.readers.stac.StacJson.number;
import static io.trinoraster.connector.readers.stac.StacJson.text;
import static io.trinoraster.core.model.RasterException.invalid;
import static java.util.Objects.requireNonNull;

/**
 * Turns an item into those of its assets that the filter admits.
 */
final class ItemReader
{
    private final OutsideFiles files;
    private final ItemFilter filter;

    ItemReader(OutsideFiles files, ItemFilter filter)
    {
        this.files = requireNonNull(files, "files is null");
        this.filter = requireNonNull(filter, "filter is null");
    }

    /**
     * @param base where its relative addresses start
     * @param enclosingCollection for an item that does not name its own
     */
    List<StacAsset> read(JsonNode item, Address base, Optional<String> enclosingCollection)
    {
        Cancellation.poll();
        String id = text(item.path("id")).filter(_ -> item.path("assets").isObject())
                .orElseThrow(() -> invalid("%s holds a feature without an id or assets, which is no STAC item. Read plain GeoJSON with read_vectors", base));
        try {
            return describe(id, item, enclosingCollection).map(described -> assets(described, item, base)).orElse(ImmutableList.of());
        }
        catch (RasterException e) {
            throw new RasterException(e.kind(), "Cannot read item '%s' of %s: %s".formatted(id, base, e.getMessage()), e);
        }
    }

    private Optional<StacAsset.Item> describe(String id, JsonNode item, Optional<String> enclosingCollection)
    {
        JsonNode properties = item.path("properties");
        Optional<String> collection = text(item.path("collection")).or(() -> enclosingCollection);
        if (!filter.admits(StacColumn.ID, Optional.of(id)) || !filter.admits(StacColumn.COLLECTION, collection)) {
            return Optional.empty();
        }
        Optional<Long> time = text(properties.path("datetime")).or(() -> text(properties.path("start_datetime"))).map(StacTimes::parse);
        Optional<Double> cloudCover = number(properties.path("eo:cloud_cover"), "eo:cloud_cover").filter(value -> !value.isNaN());
        if (!filter.admits(StacColumn.TIME, time.map(StacTimes::toSql)) || !filter.admits(StacColumn.CLOUD_COVER, cloudCover)) {
            return Optional.empty();
        }
        Optional<Geometry> footprint = ItemFootprints.of(item);
        if (!footprint.map(filter::admits).orElse(true)) {
            return Optional.empty();
        }
        return Optional.of(new StacAsset.Item(id, collection, time, cloudCover, properties.isObject() ? properties.toString() : "{}", footprint.map(JtsGeometrySerde::serialize).map(Slice::getBytes)));
    }

    private List<StacAsset> assets(StacAsset.Item described, JsonNode item, Address base)
    {
        return item.path("assets").propertyStream()
                .filter(asset -> asset.getValue().isObject() && filter.admits(StacColumn.ASSET, Optional.of(asset.getKey())))
                .map(asset -> asset(described, asset.getKey(), asset.getValue(), item.path("properties"), base))
                .filter(asset -> filter.admits(StacColumn.HREF, asset.href()))
                .collect(toImmutableList());
    }

    private StacAsset asset(StacAsset.Item item, String key, JsonNode asset, JsonNode properties, Address base)
    {
        AssetHeader header = new AssetHeader(asset, properties);
        try {
            Address address = files.withoutToken(address(asset, base));
            return new StacAsset(item, key, Optional.of(address.toString()), !address.query().isEmpty(), header.isRaster() ? Optional.of(header.entry(address.location().toString())) : Optional.empty());
        }
        catch (RasterException e) {
            if (header.isRaster()) {
                throw new RasterException(e.kind(), "in asset '%s', %s. Leave that asset out with a filter".formatted(key, e.getMessage()), e);
            }
            // Such as a mail address. It cannot be shown, as it may hold a password
            return new StacAsset(item, key, Optional.empty(), false, Optional.empty());
        }
    }

    // An archive may offer the same file on the web and in a bucket, of which the node allows one
    private Address address(JsonNode asset, Address base)
    {
        Address main = base.resolve(text(asset.path("href")).orElseThrow(() -> invalid("there is no href")));
        if (!asset.hasNonNull("alternate") || files.isReadable(main)) {
            return main;
        }
        return asset.path("alternate").valueStream()
                .flatMap(alternate -> text(alternate.path("href")).stream())
                .map(base::resolve)
                .filter(files::isReadable)
                .findFirst()
                .orElse(main);
    }

    /**
     * An item in a list was written for another place, which its link to itself names.
     */
    static Address baseInList(JsonNode item, Address list)
    {
        boolean allAbsolute = item.path("assets").valueStream().allMatch(asset -> asset.path("href").asText().contains("://"));
        return allAbsolute ? list : links(item, "self").findFirst().map(link -> list.resolve(link.path("href").asText())).orElse(list);
    }
}
