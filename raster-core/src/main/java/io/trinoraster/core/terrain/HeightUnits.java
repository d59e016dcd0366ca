package io.trinoraster.core.terrain;

import java.util.OptionalDouble;

import static java.util.Locale.ENGLISH;

/**
 * The lengths that files name as a band's unit.
 */
final class HeightUnits
{
    private HeightUnits() {}

    static OptionalDouble inMetres(String name)
    {
        return switch (name.toLowerCase(ENGLISH).replaceAll("[^a-z0-9/]", "").replace("meter", "metre").replace("metres", "metre").replace("feet", "foot")) {
            case "m", "metre" -> OptionalDouble.of(1);
            case "km", "kilometre" -> OptionalDouble.of(1000);
            case "dm", "decimetre" -> OptionalDouble.of(0.1);
            case "cm", "centimetre" -> OptionalDouble.of(0.01);
            case "mm", "millimetre" -> OptionalDouble.of(0.001);
            case "ft", "foot", "internationalfoot" -> OptionalDouble.of(0.3048);
            case "usft", "ftus", "footus", "usfoot", "ussurveyfoot" -> OptionalDouble.of(1200.0 / 3937);
            case "fathom", "fathoms" -> OptionalDouble.of(1.8288);
            default -> OptionalDouble.empty();
        };
    }
}
