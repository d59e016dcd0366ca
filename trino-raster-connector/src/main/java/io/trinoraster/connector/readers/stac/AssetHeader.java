package io.trinoraster.connector.readers.stac;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import com.google.common.primitives.Ints;
import io.trinoraster.core.crs.CoordinateSystems;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.model.RasterException;
import io.trinoraster.core.outdb.CatalogEntry;
import io.trinoraster.core.outdb.CatalogEntry.BandEntry;
import io.trinoraster.core.outdb.FileReference.CatalogValues;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import static io.trinoraster.connector.readers.stac.StacJson.inherited;
import static io.trinoraster.connector.readers.stac.StacJson.number;
import static io.trinoraster.connector.readers.stac.StacJson.text;
import static io.trinoraster.core.model.RasterException.Kind.INVALID;
import static io.trinoraster.core.model.RasterException.invalid;

/**
 * What an item says of an asset's file, in the fields of STAC 1.0 and 1.1. A band inherits from its asset, and an asset from its item.
 */
final class AssetHeader
{
    private static final Pattern RASTER_MEDIA_TYPE = Pattern.compile("image/(tiff?|(vnd\\.stac\\.|x\\.)?geotiff|jp2)\\b|application/(x-)?geotiff");
    private static final Pattern RASTER_NAME = Pattern.compile("\\.(tiff?|jp2)($|[?#])");
    private static final Pattern JPEG_2000 = Pattern.compile("[./]jp2\\b");
    private static final Set<String> PICTURE_ROLES = ImmutableSet.of("thumbnail", "overview");

    private final JsonNode asset;
    private final JsonNode item;
    private final String mediaType;
    private final String href;

    AssetHeader(JsonNode asset, JsonNode properties)
    {
        this.asset = asset;
        // What an item says of all its assets does not hold for its previews
        this.item = hasRole(asset, PICTURE_ROLES) ? MissingNode.getInstance() : properties;
        this.mediaType = Ascii.toLowerCase(text(asset.path("type")).orElse(""));
        this.href = Ascii.toLowerCase(asset.path("href").asText());
    }

    private static boolean hasRole(JsonNode asset, Set<String> roles)
    {
        return asset.path("roles").valueStream().map(JsonNode::asText).anyMatch(roles::contains);
    }

    boolean isRaster()
    {
        return RASTER_MEDIA_TYPE.matcher(mediaType).lookingAt() || ((mediaType.isEmpty() || mediaType.endsWith("/octet-stream")) && RASTER_NAME.matcher(href).find());
    }

    CatalogEntry entry(String uri)
    {
        List<JsonNode> bands = bands();
        List<BandEntry> entries = IntStream.range(0, bands.size()).mapToObj(index -> band(bands.get(index), asset.path("eo:bands").path(index))).toList();
        // A picture that lists no bands has more than one
        boolean countKnown = bands.size() > 1 || !hasRole(asset, ImmutableSet.of("visual", "thumbnail", "overview"));
        return new CatalogEntry(uri, grid(), crs(), countKnown ? type(bands) : Optional.empty(), entries);
    }

    private List<JsonNode> bands()
    {
        // An item's own list is often that of all its assets together, so it is not inherited
        JsonNode listed = Stream.of("raster:bands", "bands", "eo:bands").map(asset::path).filter(list -> list.isArray() && !list.isEmpty()).findFirst().orElse(null);
        if (listed == null) {
            return ImmutableList.of(MissingNode.getInstance());
        }
        Raster.checkBandCount(listed.size());
        return listed.valueStream().toList();
    }

    private BandEntry band(JsonNode band, JsonNode spectralBand)
    {
        Optional<Double> scale = factor(band, "scale");
        Optional<Double> offset = factor(band, "offset");
        if (offset.isPresent() && hasOffsetInItsPixels()) {
            offset = Optional.of(0.0);
        }
        CatalogValues values = new CatalogValues(unbox(number(inherited("nodata", band, asset, item), "nodata")), unbox(scale), unbox(offset));
        return new BandEntry(values, text(inherited("name", band, spectralBand)), text(inherited("unit", band, asset, item)));
    }

    private Optional<Double> factor(JsonNode band, String name)
    {
        Optional<Double> value = number(band.path(name), name).or(() -> number(inherited("raster:" + name, band, asset, item), name));
        if (value.isPresent() && !Double.isFinite(value.orElseThrow())) {
            throw invalid("its %s is %s", name, value.orElseThrow());
        }
        return value;
    }

    // Earth Search subtracts Sentinel-2's offset when it makes its COGs, and still lists it. ESA's own JPEG 2000 files in the same item keep it
    private boolean hasOffsetInItsPixels()
    {
        boolean applied = item.path("earthsearch:boa_offset_applied").asBoolean() || item.path("sentinel:boa_offset_applied").asBoolean();
        return applied && !JPEG_2000.matcher(mediaType.isEmpty() ? href : mediaType).find();
    }

    private static OptionalDouble unbox(Optional<Double> value)
    {
        return value.map(OptionalDouble::of).orElse(OptionalDouble.empty());
    }

    private Optional<PixelType> type(List<JsonNode> bands)
    {
        List<String> names = bands.stream().map(band -> inherited("data_type", band, asset, item).asText()).distinct().toList();
        return Arrays.stream(PixelType.values()).filter(type -> names.equals(ImmutableList.of(type.plainName()))).findFirst();
    }

    private Optional<Grid> grid()
    {
        double[] shape = numbers("proj:shape");
        double[] transform = numbers("proj:transform");
        double[] box = numbers("proj:bbox");
        if (shape.length != 2 || Arrays.stream(shape).anyMatch(side -> side < 1 || side != (int) side)) {
            return Optional.empty();
        }
        int width = (int) shape[1];
        int height = (int) shape[0];
        if (transform.length == 6 || transform.length == 9) {
            return ifValid(() -> new Grid(width, height, transform[2], transform[5], transform[0], transform[4], transform[1], transform[3]));
        }
        if (box.length == 4) {
            return ifValid(() -> new Grid(width, height, box[0], box[3], (box[2] - box[0]) / width, (box[1] - box[3]) / height, 0, 0));
        }
        return Optional.empty();
    }

    private double[] numbers(String name)
    {
        return inherited(name, asset, item).valueStream().mapToDouble(value -> value.asDouble(Double.NaN)).toArray();
    }

    private Optional<Crs> crs()
    {
        // An asset that names any CRS does not have the item's
        JsonNode source = Stream.of("proj:code", "proj:epsg", "proj:wkt2", "proj:projjson").anyMatch(asset::hasNonNull) ? asset : item;
        return text(source.path("proj:code"))
                .or(() -> text(source.path("proj:epsg")))
                .map(code -> Ints.tryParse(Ascii.toUpperCase(code).replace("EPSG:", "")))
                .filter(code -> code > 0)
                .map(Crs::ofSrid)
                .or(() -> text(source.path("proj:wkt2")).flatMap(definition -> ifValid(() -> CoordinateSystems.parse(definition))));
    }

    // What makes no sense in the item is taken from the file
    private static <T> Optional<T> ifValid(Supplier<T> value)
    {
        try {
            return Optional.of(value.get());
        }
        catch (RasterException e) {
            if (e.kind() != INVALID) {
                throw e;
            }
            return Optional.empty();
        }
    }
}
