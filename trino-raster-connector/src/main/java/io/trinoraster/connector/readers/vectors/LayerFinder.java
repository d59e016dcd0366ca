package io.trinoraster.connector.readers.vectors;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import io.trinoraster.connector.vectors.Attribute;
import io.trinoraster.connector.vectors.LayerCrs;
import io.trinoraster.connector.vectors.LayerSchema;
import io.trinoraster.connector.vectors.VectorFile;
import io.trinoraster.connector.vectors.VectorLayer;
import io.trinoraster.core.io.FileStore;
import io.trinoraster.core.io.OutsideFile;
import io.trinoraster.core.io.ZipArchive;

import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

import static io.trinoraster.core.model.RasterException.invalid;
import static java.util.Locale.ENGLISH;

/**
 * Chooses and describes the layer of a file that a call of {@code read_vectors} means.
 */
record LayerFinder(FileStore files, Optional<String> layer, Optional<Charset> encoding, Optional<LayerCrs> fileCrs)
{
    static final String GEOMETRY_COLUMN = "geom";

    LayerSource find(String uri)
    {
        OutsideFile outer = files.open(uri);
        FileStore store = ZipArchive.isZip(outer) ? ZipArchive.open(outer) : files;
        List<String> names = store instanceof ZipArchive zip ? VectorFormats.likely(zip.names()) : ImmutableList.of(uri);

        List<String> labels = new ArrayList<>();
        int matches = 0;
        Supplier<LayerSource> match = null;
        for (String name : names) {
            VectorFile file = new VectorFile(store, name.equals(uri) ? outer : store.open(name), encoding);
            List<VectorLayer> layers = VectorFormats.parse(name, () -> VectorFormats.layers(file));
            for (VectorLayer candidate : layers) {
                String own = VectorFormats.parse(name, candidate::name);
                // Files in a zip may share a name, in two folders or formats
                String label = name.equals(uri) || layers.size() > 1 ? own : name.substring(uri.length() + 1);
                labels.add(label);
                if (layer.map(wanted -> wanted.equalsIgnoreCase(own) || wanted.equals(label)).orElse(true)) {
                    matches++;
                    match = () -> describe(outer, name, candidate);
                }
            }
        }
        if (labels.isEmpty()) {
            throw invalid("%s holds no vector layer", uri);
        }
        if (matches != 1) {
            String problem = matches == 0 ? "no layer '%s'".formatted(layer.orElseThrow()) : "several layers";
            throw invalid("%s has %s. Pass one of these as layer: %s", uri, problem, Ascii.truncate(String.join(", ", labels), 2000, "..."));
        }
        return match.get();
    }

    private LayerSource describe(OutsideFile outer, String name, VectorLayer layer)
    {
        LayerSchema own = VectorFormats.parse(name, layer::describe);
        LayerSchema schema = new LayerSchema(own.attributes(), fileCrs.orElse(own.crs()), own.estimatedRows());
        return new LayerSource(outer.name(), outer.length(), name, layer.name(), schema, columnNames(schema.attributes()));
    }

    /**
     * In lower case. A name that is taken gets a number.
     */
    private static List<String> columnNames(List<Attribute> attributes)
    {
        List<String> names = attributes.stream().map(attribute -> attribute.name().isBlank() ? "field" : attribute.name().strip().toLowerCase(ENGLISH)).toList();
        Set<String> stated = ImmutableSet.copyOf(names);
        Map<String, Integer> lastNumbers = new HashMap<>(ImmutableMap.of(GEOMETRY_COLUMN, 1));
        ImmutableList.Builder<String> columns = ImmutableList.builder();
        for (String name : names) {
            int number = lastNumbers.merge(name, 1, Integer::sum);
            while (number > 1 && stated.contains(name + "_" + number)) {
                number = lastNumbers.merge(name, 1, Integer::sum);
            }
            columns.add(number == 1 ? name : name + "_" + number);
        }
        return columns.build();
    }
}
