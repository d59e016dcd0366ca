package io.trinoraster.core.model;

import java.util.Random;

/**
 * Pixels of the kinds that take different paths through the codec and the statistics.
 */
public final class RandomPixels
{
    private RandomPixels() {}

    public static Pixels create(Random random, PixelType type, int width, int height)
    {
        Pixels pixels = Pixels.allocate(type, width, height);
        double lowest = Math.max(type.minimum(), -1e12);
        double range = Math.min(type.maximum(), 1e12) - lowest;
        double noise = Math.pow(2, random.nextInt(17));
        int kind = random.nextInt(5);
        double value = lowest + random.nextDouble() * range;
        for (int i = 0; i < pixels.size(); i++) {
            value = switch (kind) {
                case 0 -> value;
                case 1 -> random.nextInt(40) == 0 ? random.nextInt(9) : value;
                case 2 -> lowest + range / 2 + 30 * Math.sin(i % width / 9.0) + random.nextDouble() * noise;
                case 3 -> random.nextBoolean() ? lowest : lowest + range;
                default -> lowest + random.nextDouble() * range;
            };
            pixels.fill(i, 1, value);
        }
        if (random.nextInt(3) == 0) {
            for (int i = 0; i < 1 + pixels.size() / 50; i++) {
                pixels.writableMask()[random.nextInt(pixels.size())] = false;
                pixels.invalidate(random.nextInt(pixels.size()), 1);
            }
        }
        return pixels;
    }
}
