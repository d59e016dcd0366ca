package io.trinoraster.connector.readers.vectors;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.google.common.base.Throwables;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import io.trinoraster.connector.vectors.VectorFile;
import io.trinoraster.connector.vectors.VectorLayer;
import io.trinoraster.connector.vectors.csv.Csv;
import io.trinoraster.connector.vectors.flatgeobuf.FlatGeobuf;
import io.trinoraster.connector.vectors.geojson.GeoJson;
import io.trinoraster.connector.vectors.geopackage.GeoPackage;
import io.trinoraster.connector.vectors.parquet.GeoParquet;
import io.trinoraster.connector.vectors.shapefile.Shapefile;
import io.trinoraster.core.io.Sidecars;
import io.trinoraster.core.model.RasterException;

import java.io.CharConversionException;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

import static io.trinoraster.core.model.RasterException.invalid;
import static java.util.Objects.requireNonNullElse;

/**
 * Finds the layers of a file, and names the file in whatever goes wrong while it is parsed.
 */
final class VectorFormats
{
    private static final int HEAD_BYTES = 256;
    private static final Set<String> TABLE_EXTENSIONS = ImmutableSet.of("csv", "tsv", "txt", "psv");
    private static final Set<String> COMPANIONS = ImmutableSet.of("shx", "dbf", "prj", "cpg", "qix", "qpj", "qmd", "sbn", "sbx", "xml", "csvt", "gpkg-wal", "gpkg-shm");
    // Best first: a folder or a zip often holds the same layer in several forms, or notes in a general one
    private static final List<Set<String>> EXTENSIONS = ImmutableList.of(
            ImmutableSet.of("shp", "gpkg", "geojson", "geojsonl", "geojsons", "fgb", "parquet", "geoparquet"),
            ImmutableSet.of("zip", "csv", "tsv", "json", "jsonl", "ndjson"));

    interface Parsing<T>
    {
        T run()
                throws IOException;
    }

    private VectorFormats() {}

    /**
     * Of those names, the ones that surely are vector files, or else the ones that may be.
     */
    static List<String> likely(List<String> names)
    {
        return EXTENSIONS.stream()
                .map(extensions -> names.stream().filter(name -> extensions.contains(Sidecars.extension(name))).toList())
                .filter(found -> !found.isEmpty())
                .findFirst()
                .orElse(ImmutableList.of());
    }

    static boolean isCompanion(String name)
    {
        return COMPANIONS.contains(Sidecars.extension(name));
    }

    static List<VectorLayer> layers(VectorFile file)
            throws IOException
    {
        String head = file.head(HEAD_BYTES);
        String extension = Sidecars.extension(file.name());
        if (isCompanion(file.name())) {
            throw invalid("%s only accompanies another file, such as %s. Read that one", file.name(), file.nameWith("shp"));
        }
        if (GeoPackage.recognizes(head)) {
            return GeoPackage.layers(file);
        }
        if (Shapefile.recognizes(head)) {
            return ImmutableList.of(new Shapefile(file));
        }
        if (FlatGeobuf.recognizes(head)) {
            return ImmutableList.of(new FlatGeobuf(file));
        }
        if (GeoParquet.recognizes(head)) {
            return ImmutableList.of(new GeoParquet(file));
        }
        if (head.isEmpty()) {
            throw invalid("%s is empty", file.name());
        }
        if (TABLE_EXTENSIONS.contains(extension)) {
            return ImmutableList.of(new Csv(file));
        }
        if (GeoJson.recognizes(head)) {
            return ImmutableList.of(new GeoJson(file));
        }
        throw invalid("%s is cut short, or is not a Shapefile, GeoPackage, GeoJSON, FlatGeobuf, GeoParquet or .csv file. Convert other formats with ogr2ogr -f GPKG", file.name());
    }

    static <T> T parse(String file, Parsing<T> parsing)
    {
        return parse(file, () -> file, parsing);
    }

    /**
     * The binary formats leave their bounds checks to buffers and arrays, and the libraries have exceptions of their own.
     */
    static <T> T parse(String file, Supplier<String> place, Parsing<T> parsing)
    {
        try {
            return parsing.run();
        }
        catch (IOException | RuntimeException e) {
            Optional<RasterException> own = Throwables.getCausalChain(e).stream().filter(RasterException.class::isInstance).map(RasterException.class::cast).findFirst();
            if (own.isPresent() && (own.orElseThrow().kind() != RasterException.Kind.INVALID || own.orElseThrow().getMessage().contains(VectorFile.stem(file)))) {
                throw own.orElseThrow();
            }
            throw new RasterException(RasterException.Kind.INVALID, "Cannot read %s: %s".formatted(place.get(), own.map(Throwable::getMessage).orElseGet(() -> reason(e))), e);
        }
    }

    private static String reason(Exception failure)
    {
        String message = failure instanceof JsonProcessingException json ? json.getOriginalMessage() : String.valueOf(failure.getMessage());
        if (failure instanceof CharConversionException || failure instanceof CharacterCodingException || message.startsWith("Invalid UTF-8")) {
            return "it is not in the expected encoding, which is UTF-8 unless you name another, as in encoding => 'windows-1252'";
        }
        if (failure instanceof JsonProcessingException json && json.getLocation() != null) {
            return "%s, at line %s, column %s".formatted(message.startsWith("Unexpected end-of-input") ? "it is cut short" : message, json.getLocation().getLineNr(), json.getLocation().getColumnNr());
        }
        return "it is cut short or damaged (%s). Copy or export it again".formatted(requireNonNullElse(failure.getMessage(), "a value lies past its end"));
    }
}
