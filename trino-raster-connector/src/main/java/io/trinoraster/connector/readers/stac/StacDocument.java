package io.trinoraster.connector.readers.stac;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.trinoraster.connector.outside.Address;
import io.trinoraster.connector.outside.Document;
import io.trinoraster.core.model.RasterException;

import java.io.IOException;
import java.util.function.Consumer;
import java.util.stream.Stream;

import static io.trinoraster.connector.readers.stac.StacJson.JSON;
import static io.trinoraster.core.model.RasterException.invalid;

/**
 * A JSON document of STAC, without its items, which are handed on one at a time because a list of them may be long.
 *
 * @param head has no fields if the document is only items
 */
record StacDocument(Address address, JsonNode head)
{
    interface ItemHandler
    {
        /**
         * @param base where the item's relative addresses start
         */
        void accept(JsonNode item, Address base);
    }

    static StacDocument read(Document document, ItemHandler items)
    {
        Address address = document.address();
        Consumer<JsonNode> listed = item -> items.accept(item, ItemReader.baseInList(item, address));
        try (JsonParser parser = JSON.createParser(document.content())) {
            JsonNode head = JSON.createObjectNode();
            if (parser.nextToken() == null) {
                throw invalid("%s is empty", address);
            }
            // More than one value is JSON line by line
            for (JsonToken token = parser.currentToken(); token != null; token = parser.nextToken()) {
                if (token == JsonToken.START_ARRAY) {
                    readList(parser, listed);
                    continue;
                }
                JsonNode value = readObject(parser, listed);
                if (value.path("type").asText().equals("Feature")) {
                    items.accept(value, address);
                }
                else if (value.has("features") || (value.path("links").isArray() && (value.has("stac_version") || value.has("conformsTo")))) {
                    head = value;
                }
                else {
                    throw invalid("%s is not STAC. The location must be an item, a list of items, a catalog, a collection or the root of an API", address);
                }
            }
            return new StacDocument(address, head);
        }
        catch (JsonProcessingException e) {
            String line = e.getLocation() == null ? "" : " at line " + e.getLocation().getLineNr();
            throw invalid("%s is not valid JSON%s, or is cut short. STAC is JSON, or stac-geoparquet in a file named *.parquet", address, line);
        }
        catch (IOException e) {
            throw invalid("%s is not JSON: %s", address, e.getMessage());
        }
    }

    private static JsonNode readObject(JsonParser parser, Consumer<JsonNode> items)
            throws IOException
    {
        ObjectNode object = JSON.createObjectNode();
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
            if (parser.nextToken() == JsonToken.START_ARRAY && name.equals("features")) {
                readList(parser, items);
                object.putArray(name);
            }
            else {
                object.set(name, JSON.readTree(parser));
            }
        }
        return object;
    }

    private static void readList(JsonParser parser, Consumer<JsonNode> items)
            throws IOException
    {
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            items.accept(JSON.readTree(parser));
        }
    }

    boolean isList()
    {
        return head.has("features");
    }

    Stream<JsonNode> links(String relation)
    {
        // An API links to its pages for browsers under the same relations
        return StacJson.links(head, relation).filter(link -> !link.path("type").asText().startsWith("text/html"));
    }

    Address target(JsonNode link)
    {
        try {
            return address.resolve(link.path("href").asText());
        }
        catch (RasterException e) {
            throw new RasterException(e.kind(), "Cannot follow the link '%s' of %s: %s".formatted(link.path("rel").asText(), address, e.getMessage()), e);
        }
    }
}
