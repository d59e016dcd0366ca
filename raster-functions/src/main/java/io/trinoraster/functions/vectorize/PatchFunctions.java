package io.trinoraster.functions.vectorize;

import io.trino.spi.block.Block;
import io.trino.spi.block.BlockBuilder;
import io.trino.spi.function.Description;
import io.trino.spi.function.ScalarFunction;
import io.trino.spi.function.SqlType;
import io.trino.spi.function.TypeParameter;
import io.trino.spi.type.StandardTypes;
import io.trino.spi.type.Type;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.vectorize.Erosion;
import io.trinoraster.core.vectorize.Patches;
import io.trinoraster.functions.RasterType;
import org.locationtech.jts.geom.Geometry;

import java.util.List;
import java.util.stream.IntStream;

import static io.trinoraster.functions.CoreCalls.call;

public final class PatchFunctions
{
    private PatchFunctions() {}

    @ScalarFunction("RS_MergePatches")
    @Description("Polygons of a reference's pixels, joined wherever they share an edge")
    @SqlType("array(Geometry)")
    public static Block mergePatches(
            @TypeParameter(StandardTypes.GEOMETRY) Type type,
            @SqlType("array(Geometry)") Block patches,
            @SqlType(RasterType.NAME) Raster reference)
    {
        return call(() -> {
            List<Geometry> pieces = IntStream.range(0, patches.getPositionCount())
                    .filter(position -> !patches.isNull(position))
                    .mapToObj(position -> (Geometry) type.getObject(patches, position))
                    .toList();
            BlockBuilder array = type.createBlockBuilder(null, pieces.size());
            Patches.merge(pieces, reference).forEach(patch -> type.writeObject(array, patch));
            return array.build();
        });
    }

    @ScalarFunction("ST_Erode")
    @Description("The points of a polygon that are at least a distance from its edge, in the units of the coordinates")
    @SqlType(StandardTypes.GEOMETRY)
    public static Geometry erode(@SqlType(StandardTypes.GEOMETRY) Geometry geometry, @SqlType(StandardTypes.DOUBLE) double distance)
    {
        return call(() -> Erosion.erode(geometry, distance));
    }
}
