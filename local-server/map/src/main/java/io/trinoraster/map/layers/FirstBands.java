package io.trinoraster.map.layers;

import java.util.List;
import java.util.Set;

import static java.util.Locale.ROOT;

/**
 * Guesses which bands make a natural picture.
 */
final class FirstBands
{
    static final int COLORS = 3;

    private static final List<String> COLOR_NAMES = List.of("red|b0?4", "green|b0?3", "blue|b0?2");
    private static final Set<Integer> SENTINEL_2_BAND_COUNTS = Set.of(12, 13);

    private FirstBands() {}

    static List<Integer> choose(List<LayerDescription.Band> bands, String pixelType)
    {
        List<Integer> named = COLOR_NAMES.stream()
                .flatMap(color -> bands.stream().filter(band -> band.name().toLowerCase(ROOT).matches(color)).limit(1))
                .map(LayerDescription.Band::number)
                .toList();
        if (named.size() == COLORS) {
            return named;
        }
        if (bands.size() < COLORS || !pixelType.startsWith("UNSIGNED")) {
            return List.of(1);
        }
        return SENTINEL_2_BAND_COUNTS.contains(bands.size()) ? List.of(4, 3, 2) : List.of(1, 2, 3);
    }
}
