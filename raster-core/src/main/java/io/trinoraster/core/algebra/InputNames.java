package io.trinoraster.core.algebra;

import com.google.common.collect.ImmutableList;

import java.util.List;

/**
 * What a script calls its rasters.
 *
 * @param explanation for the author of a script that uses another name
 */
record InputNames(List<String> names, String explanation)
{
    static final InputNames ONE = new InputNames(ImmutableList.of("rast"), "the input is named rast");
    static final InputNames TWO = new InputNames(ImmutableList.of("rast0", "rast1"), "the inputs are named rast0 and rast1");

    static InputNames ofKeys(List<String> keys)
    {
        return new InputNames(keys, "this row's map has the keys %s. If map_agg makes the map and some groups lack a raster, leave them out with HAVING count(*) = <the number of keys>"
                .formatted(keys));
    }
}
