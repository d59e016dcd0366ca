package io.trinoraster.core.io;

import com.google.common.collect.ImmutableSet;

import java.util.Set;

/**
 * What a name suggests, for choosing among files before any is opened. Their content then decides the format.
 */
public final class RasterNames
{
    public static final Set<String> PICTURE_EXTENSIONS = ImmutableSet.of("png", "jpg", "jpeg");
    public static final Set<String> EXTENSIONS = ImmutableSet.<String>builder()
            .add("tif", "tiff", "jp2", "asc", "hgt", "bil", "bip", "bsq", "flt")
            .addAll(PICTURE_EXTENSIONS)
            .build();

    private RasterNames() {}
}
