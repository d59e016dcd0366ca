package io.trinoraster.core.formats.jpeg2000;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import io.trinoraster.core.crs.definition.Epsg;
import io.trinoraster.core.io.GdalXml;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Grid;

import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

import static io.trinoraster.core.formats.jpeg2000.Jpeg2000Exception.damaged;

/**
 * The grid and CRS that a GMLJP2 document gives an image. Its origin is the centre of the first pixel.
 */
record GmlPlacement(Grid grid, Crs crs)
{
    private static final Pattern EPSG_CODE = Pattern.compile("(?i).{0,200}EPSG.{0,200}[:/#](\\d{1,9})");
    private static final Splitter NUMBERS = Splitter.on(CharMatcher.whitespace().or(CharMatcher.is(','))).omitEmptyStrings();

    static Optional<GmlPlacement> parse(String gml, int width, int height)
    {
        List<double[]> vectors = new ArrayList<>();
        List<String> axisNames = new ArrayList<>();
        String system = "";
        try {
            XMLStreamReader reader = GdalXml.reader(gml);
            boolean inGrid = false;
            boolean gridNamesSystem = false;
            while (reader.hasNext() && vectors.size() < 3) {
                if (reader.next() != XMLStreamConstants.START_ELEMENT) {
                    continue;
                }
                inGrid |= reader.getLocalName().equals("RectifiedGrid");
                String name = GdalXml.attribute(reader, "srsName");
                if (!name.isEmpty() && !gridNamesSystem) {
                    system = name;
                    gridNamesSystem = inGrid;
                }
                switch (inGrid ? reader.getLocalName() : "") {
                    case "axisName" -> axisNames.add(reader.getElementText().strip());
                    case "pos", "coordinates", "offsetVector" -> vectors.add(NUMBERS.splitToStream(reader.getElementText()).limit(2).mapToDouble(Double::parseDouble).toArray());
                    default -> {}
                }
            }
        }
        catch (XMLStreamException | RuntimeException e) {
            throw damaged("its GMLJP2 georeference is malformed");
        }
        if (vectors.size() < 3 || vectors.stream().anyMatch(vector -> vector.length < 2)) {
            return Optional.empty();
        }

        Matcher code = EPSG_CODE.matcher(system);
        Crs crs = Crs.NONE;
        if (code.matches()) {
            crs = Crs.ofSrid(Integer.parseInt(code.group(1)));
        }
        else if (system.endsWith("CRS84")) {
            crs = Crs.WGS84;
        }
        else if (!system.isEmpty()) {
            // The pixels stay usable, and a spatial use fails naming the text
            crs = Crs.ofText(system);
        }
        // Only a URN or a URL promises EPSG's order of axes, and some writers name the axes to say that they broke the promise
        boolean northFirst = code.matches() && (system.startsWith("urn") || system.startsWith("http")) && Epsg.startsWithNorth(crs.srid())
                && !(axisNames.size() == 2 && axisNames.getFirst().matches("(?i)(east|long).*"));
        int x = northFirst ? 1 : 0;
        int y = 1 - x;
        double[] origin = vectors.get(0);
        double[] across = vectors.get(1);
        double[] down = vectors.get(2);
        Grid grid = new Grid(width, height, origin[x] - (across[x] + down[x]) / 2, origin[y] - (across[y] + down[y]) / 2, across[x], down[y], down[x], across[y]);
        return Optional.of(new GmlPlacement(grid, crs));
    }
}
