package io.trinoraster.core.model;

/**
 * How a file stored a band whose values are now physical ones: each is {@code sample * scale + offset}, for a sample of this type.
 * It is only a hint. The codec checks it on every pixel, and stores the small samples where it holds.
 */
public record Packing(PixelType type, double scale, double offset)
{
    /**
     * The physical values, with NaN for invalid samples.
     */
    public Pixels unpack(Pixels samples)
    {
        double[] values = new double[samples.size()];
        samples.readValues(0, values.length, values, 0);
        for (int i = 0; i < values.length; i++) {
            values[i] = values[i] * scale + offset;
        }
        return Pixels.wrap(PixelType.FLOAT64, samples.width(), samples.height(), values, null);
    }
}
