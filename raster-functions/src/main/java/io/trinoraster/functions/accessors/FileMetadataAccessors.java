package io.trinoraster.functions.accessors;

import com.google.common.collect.Lists;
import io.trino.spi.block.Block;
import io.trino.spi.block.SqlMap;
import io.trino.spi.function.Description;
import io.trino.spi.function.ScalarFunction;
import io.trino.spi.function.SqlNullable;
import io.trino.spi.function.SqlType;
import io.trino.spi.function.TypeParameter;
import io.trino.spi.type.MapType;
import io.trino.spi.type.StandardTypes;
import io.trino.spi.type.Type;
import io.trinoraster.core.model.Raster;
import io.trinoraster.functions.RasterType;

import java.util.List;

import static io.trino.spi.block.MapValueBuilder.buildMapValue;
import static io.trino.spi.type.VarcharType.VARCHAR;
import static io.trinoraster.functions.CoreCalls.call;
import static io.trinoraster.functions.SqlValues.toArray;

public final class FileMetadataAccessors
{
    private static final String TAGS = "map(varchar, varchar)";

    private FileMetadataAccessors() {}

    @ScalarFunction("RS_Tags")
    @Description("The metadata tags of the file that the raster came from")
    @SqlType(TAGS)
    public static SqlMap tags(@TypeParameter(TAGS) Type mapType, @SqlType(RasterType.NAME) Raster raster)
    {
        return call(() -> buildMapValue((MapType) mapType, raster.tags().size(), (keys, values) -> raster.tags().forEach((key, value) -> {
            VARCHAR.writeString(keys, key);
            VARCHAR.writeString(values, value);
        })));
    }

    @ScalarFunction("RS_BandColorTable")
    @Description("The colour of each value of band 1 as #RRGGBBAA, or NULL")
    @SqlNullable
    @SqlType("array(varchar)")
    public static Block bandColorTable(@SqlType(RasterType.NAME) Raster raster)
    {
        return bandColorTable(raster, 1);
    }

    @ScalarFunction("RS_BandColorTable")
    @Description("The colour of each value of a band as #RRGGBBAA, or NULL")
    @SqlNullable
    @SqlType("array(varchar)")
    public static Block bandColorTable(@SqlType(RasterType.NAME) Raster raster, @SqlType(StandardTypes.BIGINT) long band)
    {
        List<Integer> colors = call(() -> raster.band(band).info().colorTable());
        if (colors.isEmpty()) {
            return null;
        }
        return call(() -> toArray(Lists.transform(colors, FileMetadataAccessors::colorText)));
    }

    public static String colorText(int color)
    {
        return "#%08X".formatted(Integer.rotateLeft(color, Byte.SIZE));
    }
}
