package io.trinoraster.functions.casts;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.airlift.slice.Slice;
import io.trino.spi.TrinoException;
import io.trino.spi.function.LiteralParameter;
import io.trino.spi.function.LiteralParameters;
import io.trino.spi.function.ScalarOperator;
import io.trino.spi.function.SqlType;
import io.trino.spi.type.StandardTypes;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.BandInfo;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.Raster;
import io.trinoraster.functions.RasterDescription;
import io.trinoraster.functions.RasterType;

import java.util.TreeMap;

import static io.airlift.slice.SliceUtf8.countCodePoints;
import static io.airlift.slice.Slices.utf8Slice;
import static io.trino.spi.StandardErrorCode.INVALID_CAST_ARGUMENT;
import static io.trino.spi.function.OperatorType.CAST;
import static io.trinoraster.functions.CoreCalls.call;

/**
 * Descriptions of a raster for people and programs.
 */
public final class RasterCasts
{
    private RasterCasts() {}

    @ScalarOperator(CAST)
    @LiteralParameters("x")
    @SqlType("varchar(x)")
    public static Slice toVarchar(@LiteralParameter("x") long length, @SqlType(RasterType.NAME) Raster raster)
    {
        Slice text = utf8Slice(RasterDescription.of(raster));
        if (countCodePoints(text) > length) {
            throw new TrinoException(INVALID_CAST_ARGUMENT, "The raster's description has %s characters, too many for varchar(%s)".formatted(countCodePoints(text), length));
        }
        return text;
    }

    // Trino compares json values as text, so the keys are in its canonical, alphabetical order
    @ScalarOperator(CAST)
    @SqlType(StandardTypes.JSON)
    public static Slice toJson(@SqlType(RasterType.NAME) Raster raster)
    {
        Grid grid = raster.grid();
        ObjectNode json = JsonNodeFactory.instance.objectNode();
        ArrayNode bands = json.putArray("bands");
        raster.bands().forEach(band -> describe(band, bands.addObject()));
        json.put("crs", raster.crs().isNone() ? null : raster.crs().toString())
                .put("height", grid.height())
                .put("pixelType", raster.pixelType().plainName())
                .put("scaleX", grid.scaleX())
                .put("scaleY", grid.scaleY())
                .put("skewX", grid.skewX())
                .put("skewY", grid.skewY())
                .put("srid", raster.crs().srid());
        new TreeMap<>(raster.tags()).forEach(json.putObject("tags")::put);
        json.put("upperLeftX", grid.upperLeftX())
                .put("upperLeftY", grid.upperLeftY())
                .put("width", grid.width());
        return call(() -> utf8Slice(json.toString()));
    }

    private static void describe(Band band, ObjectNode json)
    {
        BandInfo info = band.info();
        info.name().ifPresent(name -> json.put("name", name));
        info.noData().ifPresent(noData -> json.put("noData", noData));
        if (info.offset() != 0) {
            json.put("offset", info.offset());
        }
        band.source().file().ifPresent(path -> json.put("path", path));
        if (info.scale() != 1) {
            json.put("scale", info.scale());
        }
        info.unit().ifPresent(unit -> json.put("unit", unit));
    }
}
