package io.trinoraster.core.io;

import com.google.common.collect.ImmutableSet;

import java.util.Set;

/**
 * What a name suggests, for choosing among files before any is opened. Their content then decides the format, if it has a signature.
 */
public final class RasterNames
{
    public static final Set<String> PICTURE_EXTENSIONS = ImmutableSet.of("png", "jpg", "jpeg");
    public static final Set<String> BARE_EXTENSIONS = ImmutableSet.of("hgt", "bil", "bip", "bsq", "flt");
    public static final Set<String> EXTENSIONS = ImmutableSet.<String>builder()
            .add("tif", "tiff", "jp2", "asc")
            .addAll(BARE_EXTENSIONS)
            .addAll(PICTURE_EXTENSIONS)
            .build();

    private RasterNames() {}
}
