package io.trinoraster.core.geotiff;

import com.google.common.collect.ImmutableList;
import com.google.common.primitives.Ints;
import io.trinoraster.core.io.GdalXml;

import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

import java.util.List;
import java.util.OptionalInt;

import static com.google.common.base.Ascii.toLowerCase;
import static com.google.common.xml.XmlEscapers.xmlAttributeEscaper;
import static io.trinoraster.core.geotiff.TiffException.damaged;
import static io.trinoraster.core.io.GdalXml.attribute;
import static javax.xml.stream.XMLStreamConstants.START_ELEMENT;

/**
 * The XML in which GDAL keeps what TIFF has no tag for. GDAL escapes each value twice.
 */
final class GdalMetadata
{
    static final String SCALE = "scale";
    static final String OFFSET = "offset";
    static final String DESCRIPTION = "description";
    static final String UNIT = "unittype";
    static final String COLOR = "colorinterp";
    // Ours: GDAL has one nodata value for all the bands of a file
    static final String NO_DATA = "nodata";

    private GdalMetadata() {}

    /**
     * @param band from 0, or empty for an item about the whole file
     * @param role what an item about a band says, or empty text
     */
    record Item(String name, OptionalInt band, String role, String value) {}

    /**
     * The items of the default domain.
     */
    static List<Item> parse(String xml)
    {
        if (!xml.contains("<Item")) {
            return ImmutableList.of();
        }
        ImmutableList.Builder<Item> items = ImmutableList.builder();
        try {
            XMLStreamReader reader = GdalXml.reader(xml);
            while (reader.hasNext()) {
                if (reader.next() == START_ELEMENT && reader.getLocalName().equals("Item") && !attribute(reader, "name").isEmpty() && attribute(reader, "domain").isEmpty()) {
                    Integer band = Ints.tryParse(attribute(reader, "sample"));
                    items.add(new Item(
                            attribute(reader, "name"),
                            band == null ? OptionalInt.empty() : OptionalInt.of(band),
                            toLowerCase(attribute(reader, "role")),
                            unescape(reader.getElementText())));
                }
            }
        }
        catch (XMLStreamException | RuntimeException e) {
            throw damaged(e, "its GDAL_METADATA tag, which may hold a scale and offset, is not XML");
        }
        return items.build();
    }

    static String format(List<Item> items)
    {
        StringBuilder xml = new StringBuilder("<GDALMetadata>\n");
        for (Item item : items) {
            xml.append("  <Item name=\"").append(xmlAttributeEscaper().escape(item.name())).append('"');
            item.band().ifPresent(band -> xml.append(" sample=\"").append(band).append("\" role=\"").append(item.role()).append('"'));
            String escaped = item.value().replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
            xml.append('>').append(xmlAttributeEscaper().escape(escaped)).append("</Item>\n");
        }
        return xml.append("</GDALMetadata>").toString();
    }

    private static String unescape(String text)
    {
        return text.replace("&lt;", "<").replace("&gt;", ">").replace("&quot;", "\"").replace("&apos;", "'").replace("&amp;", "&");
    }
}
