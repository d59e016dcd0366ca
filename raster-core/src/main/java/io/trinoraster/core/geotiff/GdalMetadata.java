package io.trinoraster.core.geotiff;

import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableList;
import com.google.common.primitives.Ints;

import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

import java.io.StringReader;
import java.util.List;
import java.util.OptionalInt;
import java.util.regex.Pattern;

import static com.google.common.base.Ascii.toLowerCase;
import static com.google.common.base.Strings.nullToEmpty;
import static com.google.common.xml.XmlEscapers.xmlAttributeEscaper;
import static io.trinoraster.core.geotiff.TiffException.damaged;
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

    // GDAL's own parser lets these two faults pass, so files have them
    private static final CharMatcher CONTROL_CHARACTERS = CharMatcher.inRange('\0', '\037').and(CharMatcher.noneOf("\t\n\r"));
    private static final Pattern BARE_AMPERSAND = Pattern.compile("&(?!(?:amp|lt|gt|quot|apos|#[0-9]{1,7}|#x[0-9a-fA-F]{1,6});)");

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
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        // Without a DTD nothing can expand, and these limits would only count escaped characters
        factory.setProperty("jdk.xml.maxGeneralEntitySizeLimit", 0);
        factory.setProperty("jdk.xml.totalEntitySizeLimit", 0);
        String repaired = BARE_AMPERSAND.matcher(CONTROL_CHARACTERS.removeFrom(xml.strip())).replaceAll("&amp;");
        ImmutableList.Builder<Item> items = ImmutableList.builder();
        try {
            XMLStreamReader reader = factory.createXMLStreamReader(new StringReader(repaired));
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
            // The JDK's parser meets some malformed DTDs with unchecked exceptions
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

    private static String attribute(XMLStreamReader reader, String name)
    {
        return nullToEmpty(reader.getAttributeValue(null, name));
    }

    private static String unescape(String text)
    {
        return text.replace("&lt;", "<").replace("&gt;", ">").replace("&quot;", "\"").replace("&apos;", "'").replace("&amp;", "&");
    }
}
