package io.trinoraster.core.io;

import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;

import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

import java.io.StringReader;
import java.util.regex.Pattern;

/**
 * Reads XML as leniently as GDAL, and without a DTD or entities.
 */
public final class GdalXml
{
    // GDAL's own parser lets these two faults pass, so files have them
    private static final CharMatcher CONTROL_CHARACTERS = CharMatcher.inRange('\0', '\037').and(CharMatcher.noneOf("\t\n\r")).or(CharMatcher.is('\uFEFF'));
    private static final Pattern BARE_AMPERSAND = Pattern.compile("&(?!(?:amp|lt|gt|quot|apos|#[0-9]{1,7}|#x[0-9a-fA-F]{1,6});)");

    private GdalXml() {}

    /**
     * The reader meets some malformed DTDs with unchecked exceptions.
     */
    public static XMLStreamReader reader(String xml)
            throws XMLStreamException
    {
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        // Without a DTD nothing can expand, and these limits would only count escaped characters
        factory.setProperty("jdk.xml.maxGeneralEntitySizeLimit", 0);
        factory.setProperty("jdk.xml.totalEntitySizeLimit", 0);
        return factory.createXMLStreamReader(new StringReader(BARE_AMPERSAND.matcher(CONTROL_CHARACTERS.removeFrom(xml).strip()).replaceAll("&amp;")));
    }

    public static String attribute(XMLStreamReader reader, String name)
    {
        return Strings.nullToEmpty(reader.getAttributeValue(null, name));
    }
}
