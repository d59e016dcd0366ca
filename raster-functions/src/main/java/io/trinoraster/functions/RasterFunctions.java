package io.trinoraster.functions;

import com.google.common.collect.ImmutableSet;
import io.trinoraster.functions.accessors.BandAccessors;
import io.trinoraster.functions.accessors.GridAccessors;

import java.util.Set;

/**
 * Every class of SQL functions, in alphabetical order.
 */
public final class RasterFunctions
{
    public static final Set<Class<?>> CLASSES = ImmutableSet.<Class<?>>builder()
            .add(BandAccessors.class)
            .add(GridAccessors.class)
            .build();

    private RasterFunctions() {}
}
