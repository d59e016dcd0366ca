package io.trinoraster.core.formats;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableMap;

import java.util.HexFormat;
import java.util.List;
import java.util.Map;

import static com.google.common.base.Ascii.toLowerCase;
import static com.google.common.base.Ascii.truncate;
import static io.trinoraster.core.model.RasterException.invalid;
import static java.lang.Math.min;

/**
 * The colours of 256 levels, as 0xAARRGGBB, blended between evenly spaced stops.
 */
public final class ColorMap
{
    static final int LEVELS = 256;

    // The first four are by van der Walt, Smith and Firing (CC0); those after terrain are Cynthia Brewer's ColorBrewer schemes (Apache 2.0)
    private static final Map<String, String> NAMED = ImmutableMap.<String, String>builder()
            .put("viridis", "#440154,#472d7b,#3b528b,#2c728e,#21918c,#28ae80,#5ec962,#addc30,#fde725")
            .put("magma", "#000004,#1d1147,#51127c,#832681,#b73779,#e75263,#fc8961,#fec488,#fcfdbf")
            .put("inferno", "#000004,#210c4a,#57106e,#8a226a,#bc3754,#e45a31,#f98e09,#f9cb35,#fcffa4")
            .put("plasma", "#0d0887,#4c02a1,#7e03a8,#aa2395,#cc4778,#e66c5c,#f89540,#fdc527,#f0f921")
            .put("gray", "#000000,#ffffff")
            .put("terrain", "#00cc66,#ffff99,#805c54,#ffffff")
            .put("blues", "#f7fbff,#deebf7,#c6dbef,#9ecae1,#6baed6,#4292c6,#2171b5,#08519c,#08306b")
            .put("greens", "#f7fcf5,#e5f5e0,#c7e9c0,#a1d99b,#74c476,#41ab5d,#238b45,#006d2c,#00441b")
            .put("rdbu", "#67001f,#b2182b,#d6604d,#f4a582,#fddbc7,#f7f7f7,#d1e5f0,#92c5de,#4393c3,#2166ac,#053061")
            .put("rdylgn", "#a50026,#d73027,#f46d43,#fdae61,#fee08b,#ffffbf,#d9ef8b,#a6d96a,#66bd63,#1a9850,#006837")
            .put("spectral", "#9e0142,#d53e4f,#f46d43,#fdae61,#fee08b,#ffffbf,#e6f598,#abdda4,#66c2a5,#3288bd,#5e4fa2")
            .buildOrThrow();

    private final int[] colors = new int[LEVELS];

    private ColorMap(int[] stops)
    {
        for (int level = 0; level < LEVELS; level++) {
            double position = (double) level * (stops.length - 1) / (LEVELS - 1);
            int stop = min((int) position, stops.length - 2);
            colors[level] = Picture.OPAQUE;
            for (int shift = 0; shift < 3 * Byte.SIZE; shift += Byte.SIZE) {
                int from = stops[stop] >> shift & 0xFF;
                int to = stops[stop + 1] >> shift & 0xFF;
                colors[level] |= (int) Math.round(from + (to - from) * (position - stop)) << shift;
            }
        }
    }

    /**
     * Takes a name, in any case, or a list such as {@code #ffffff,#0000ff}.
     */
    public static ColorMap parse(String text)
    {
        String name = toLowerCase(text).replace("grey", "gray");
        List<String> stops = Splitter.on(',').trimResults().limit(LEVELS).splitToList(NAMED.getOrDefault(name, name));
        if (stops.size() < 2 || !stops.stream().allMatch(stop -> stop.matches("#[0-9a-f]{6}"))) {
            throw invalid("Unknown colour map '%s'. Use %s, or a list of 2 to %s colours such as '#ffffff,#0000ff'", truncate(text, 80, "..."), String.join(", ", NAMED.keySet()), LEVELS);
        }
        return new ColorMap(stops.stream().mapToInt(stop -> HexFormat.fromHexDigits(stop, 1, stop.length())).toArray());
    }

    int color(int level)
    {
        return colors[level];
    }
}
