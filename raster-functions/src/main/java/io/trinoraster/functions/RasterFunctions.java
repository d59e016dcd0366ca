package io.trinoraster.functions;

import com.google.common.collect.ImmutableSet;
import io.trinoraster.functions.accessors.BandAccessors;
import io.trinoraster.functions.accessors.FileMetadataAccessors;
import io.trinoraster.functions.accessors.GeoReferenceFunctions;
import io.trinoraster.functions.accessors.GridAccessors;
import io.trinoraster.functions.algebra.MapAlgebraFunctions;
import io.trinoraster.functions.arrays.ArrayFunctions;
import io.trinoraster.functions.casts.RasterCasts;
import io.trinoraster.functions.constructors.Constructors;
import io.trinoraster.functions.values.SummaryFunctions;
import io.trinoraster.functions.values.ValueFunctions;

import java.util.Set;

/**
 * Every class of SQL functions, in alphabetical order.
 */
public final class RasterFunctions
{
    public static final Set<Class<?>> CLASSES = ImmutableSet.<Class<?>>builder()
            .add(ArrayFunctions.class)
            .add(BandAccessors.class)
            .add(Constructors.class)
            .add(FileMetadataAccessors.class)
            .add(GeoReferenceFunctions.class)
            .add(GridAccessors.class)
            .add(MapAlgebraFunctions.class)
            .add(RasterCasts.class)
            .add(SummaryFunctions.class)
            .add(ValueFunctions.class)
            .build();

    private RasterFunctions() {}
}
