package io.trinoraster.core.sidecars;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.primitives.Ints;
import io.trinoraster.core.crs.ProjectionText;
import io.trinoraster.core.io.GdalXml;
import io.trinoraster.core.io.NumberText;
import io.trinoraster.core.io.OtherPlacement;
import io.trinoraster.core.io.OutsideFile;
import io.trinoraster.core.io.Scaling;
import io.trinoraster.core.io.Sidecars;
import io.trinoraster.core.model.BandInfo;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.RasterException;

import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

import static com.google.common.base.Ascii.truncate;
import static io.trinoraster.core.io.GdalXml.attribute;
import static io.trinoraster.core.model.RasterException.invalid;
import static java.util.Objects.requireNonNullElse;

/**
 * What GDAL, QGIS and ArcGIS wrote into an {@code .aux.xml}. Statistics, histograms and attribute tables are passed over.
 */
final class AuxiliaryXml
{
    static final AuxiliaryXml NONE = new AuxiliaryXml("");

    private static final int MAX_BYTES = 16 << 20;
    private static final int MAX_COLORS = 1 << 16;
    private static final int GEOTRANSFORM_TERMS = 6;
    private static final int ENTRY_BYTES = 128;

    private final String name;
    private final Map<String, String> tags = new LinkedHashMap<>();
    private final Map<String, String> rpc = new HashMap<>();
    // By band from 1, and then by element
    private final Map<Integer, Map<String, String>> bands = new HashMap<>();
    private final Map<Integer, List<Integer>> colors = new HashMap<>();
    private Optional<Crs> crs = Optional.empty();
    private Optional<Crs> esriCrs = Optional.empty();
    private Optional<double[]> geoTransform = Optional.empty();
    private Optional<OtherPlacement> controlPoints = Optional.empty();
    private boolean hasEsriLinks;
    private long retainedBytes;

    private AuxiliaryXml(String name)
    {
        this.name = name;
    }

    static AuxiliaryXml parse(OutsideFile file)
    {
        String text = Sidecars.text(file, MAX_BYTES);
        if (!text.contains("<PAMDataset")) {
            return NONE;
        }
        AuxiliaryXml result = new AuxiliaryXml(file.name());
        try {
            XMLStreamReader reader = GdalXml.reader(text);
            reader.nextTag();
            result.readDataset(reader);
        }
        catch (RasterException e) {
            throw e;
        }
        catch (XMLStreamException | RuntimeException e) {
            throw result.damaged("it is not XML (%s)".formatted(e.getMessage()));
        }
        return result;
    }

    private void readDataset(XMLStreamReader reader)
            throws XMLStreamException
    {
        while (nextChild(reader)) {
            switch (reader.getLocalName()) {
                case "SRS" -> crs = parseCrs(text(reader));
                case "GeoTransform" -> geoTransform = Optional.of(Splitter.on(',').splitToStream(text(reader)).limit(GEOTRANSFORM_TERMS + 1).mapToDouble(this::number).toArray());
                case "GCPList" -> readControlPoints(reader);
                case "PAMRasterBand" -> readBand(reader);
                case "Metadata" -> {
                    switch (attribute(reader, "domain")) {
                        case "" -> readItems(reader, tags);
                        case "RPC" -> readItems(reader, rpc);
                        case "xml:ESRI" -> readEsri(reader);
                        default -> skip(reader);
                    }
                }
                default -> skip(reader);
            }
        }
    }

    private void readItems(XMLStreamReader reader, Map<String, String> items)
            throws XMLStreamException
    {
        while (nextChild(reader)) {
            String key = attribute(reader, "key");
            if (key.isEmpty()) {
                skip(reader);
            }
            else {
                items.put(key, text(reader));
            }
        }
    }

    private void readEsri(XMLStreamReader reader)
            throws XMLStreamException
    {
        while (nextChild(reader)) {
            hasEsriLinks |= reader.getLocalName().equals("SourceGCPs");
            switch (reader.getLocalName()) {
                case "GeodataXform", "SpatialReference" -> readEsri(reader);
                case "WKT" -> esriCrs = parseCrs(text(reader));
                default -> skip(reader);
            }
        }
    }

    private void readControlPoints(XMLStreamReader reader)
            throws XMLStreamException
    {
        Crs pointsCrs = ProjectionText.parse(attribute(reader, "Projection"));
        DoubleStream.Builder points = DoubleStream.builder();
        while (nextChild(reader)) {
            Stream.of("Pixel", "Line", "X", "Y").forEach(coordinate -> points.add(number(attribute(reader, coordinate))));
            retainedBytes += ENTRY_BYTES;
            skip(reader);
        }
        controlPoints = Optional.of(points.build().toArray()).filter(all -> all.length > 0).map(all -> OtherPlacement.controlPoints(all, pointsCrs));
    }

    private void readBand(XMLStreamReader reader)
            throws XMLStreamException
    {
        int band = requireNonNullElse(Ints.tryParse(attribute(reader, "band")), 0);
        while (nextChild(reader)) {
            String element = reader.getLocalName();
            switch (element) {
                case "Description", "UnitType", "ColorInterp", "NoDataValue", "Scale", "Offset" -> {
                    // The decimal text of a nodata value has too few digits
                    String exact = attribute(reader, "le_hex_equiv");
                    String text = text(reader);
                    if (exact.matches("\\p{XDigit}{16}")) {
                        text = Double.toString(Double.longBitsToDouble(Long.reverseBytes(HexFormat.fromHexDigitsToLong(exact))));
                    }
                    if (!text.isEmpty()) {
                        bands.computeIfAbsent(band, _ -> new HashMap<>()).put(element, text);
                    }
                }
                case "ColorTable" -> colors.put(band, readColors(reader));
                default -> skip(reader);
            }
        }
    }

    private List<Integer> readColors(XMLStreamReader reader)
            throws XMLStreamException
    {
        List<Integer> table = new ArrayList<>();
        while (nextChild(reader)) {
            if (table.size() == MAX_COLORS) {
                throw damaged("a colour table has more than %s colours".formatted(MAX_COLORS));
            }
            table.add(channel(reader, "c4", 0xFF) << 24 | channel(reader, "c1", 0) << 16 | channel(reader, "c2", 0) << 8 | channel(reader, "c3", 0));
            retainedBytes += ENTRY_BYTES;
            skip(reader);
        }
        return ImmutableList.copyOf(table);
    }

    private static int channel(XMLStreamReader reader, String name, int defaultValue)
    {
        return requireNonNullElse(Ints.tryParse(attribute(reader, name)), defaultValue) & 0xFF;
    }

    private static Optional<Crs> parseCrs(String text)
    {
        return Optional.of(ProjectionText.parse(text)).filter(parsed -> !parsed.isNone());
    }

    private String text(XMLStreamReader reader)
            throws XMLStreamException
    {
        String text = reader.getElementText().strip();
        retainedBytes += ENTRY_BYTES + text.length();
        return text;
    }

    /**
     * Moves to the next element inside the open one, or else to that one's end.
     */
    private static boolean nextChild(XMLStreamReader reader)
            throws XMLStreamException
    {
        do {
            reader.next();
        }
        while (!reader.isStartElement() && !reader.isEndElement());
        return reader.isStartElement();
    }

    private static void skip(XMLStreamReader reader)
            throws XMLStreamException
    {
        int depth = 1;
        while (depth > 0) {
            depth += nextChild(reader) ? 1 : -1;
        }
    }

    private double number(String text)
    {
        return NumberText.parse(text).orElseThrow(() -> damaged("'%s' is not a number".formatted(truncate(text, 40, "..."))));
    }

    private RasterException damaged(String reason)
    {
        return invalid("Cannot read %s: %s. Mend or remove that file", name, reason);
    }

    long retainedBytes()
    {
        return retainedBytes;
    }

    Map<String, String> tags()
    {
        return tags;
    }

    Optional<Crs> crs()
    {
        // With links, ArcGIS's CRS is that of their targets
        return crs.or(() -> esriCrs.filter(_ -> !hasEsriLinks));
    }

    Optional<Grid> grid(int width, int height)
    {
        return geoTransform.map(terms -> {
            if (terms.length != GEOTRANSFORM_TERMS) {
                throw damaged("its GeoTransform is not six numbers");
            }
            try {
                return new Grid(width, height, terms[0], terms[3], terms[1], terms[5], terms[2], terms[4]);
            }
            catch (RasterException e) {
                throw damaged(e.getMessage());
            }
        }).filter(grid -> !grid.equals(Grid.unreferenced(width, height)));
    }

    Optional<OtherPlacement> controlPoints()
    {
        return controlPoints;
    }

    Optional<OtherPlacement> rationalPolynomials()
    {
        return rpc.isEmpty() ? Optional.empty() : Optional.of(RpcText.of(rpc));
    }

    /**
     * Whether ArcGIS's Georeferencing tool placed the image.
     */
    boolean hasEsriLinks()
    {
        return hasEsriLinks;
    }

    boolean isAlpha(int band)
    {
        return "Alpha".equalsIgnoreCase(bands.getOrDefault(band + 1, ImmutableMap.of()).get("ColorInterp"));
    }

    /**
     * As in GDAL, the nodata value and the colours replace the file's own, and the rest counts where the file has none.
     */
    BandInfo describe(int band, BandInfo own)
    {
        Map<String, String> said = bands.getOrDefault(band + 1, ImmutableMap.of());
        boolean scaled = Scaling.changes(own);
        double scale = scaled ? own.scale() : number(said.getOrDefault("Scale", "1"));
        double offset = scaled ? own.offset() : number(said.getOrDefault("Offset", "0"));
        if (!Double.isFinite(scale + offset)) {
            throw damaged("a band's scale is %s and its offset %s".formatted(scale, offset));
        }
        return new BandInfo(
                said.containsKey("NoDataValue") ? OptionalDouble.of(number(said.get("NoDataValue"))) : own.noData(),
                scale,
                offset,
                own.name().or(() -> Optional.ofNullable(said.get("Description"))),
                own.unit().or(() -> Optional.ofNullable(said.get("UnitType"))),
                colors.getOrDefault(band + 1, own.colorTable()));
    }
}
