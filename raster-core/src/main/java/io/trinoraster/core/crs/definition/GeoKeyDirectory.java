package io.trinoraster.core.crs.definition;

import java.util.Arrays;

/**
 * The contents of GeoTIFF's tags 34735, 34736 and 34737, equal by content.
 */
public record GeoKeyDirectory(int[] directory, double[] doubles, String ascii)
{
    @Override
    public boolean equals(Object other)
    {
        return other instanceof GeoKeyDirectory keys && Arrays.equals(directory, keys.directory) && Arrays.equals(doubles, keys.doubles) && ascii.equals(keys.ascii);
    }

    @Override
    public int hashCode()
    {
        return (Arrays.hashCode(directory) * 31 + Arrays.hashCode(doubles)) * 31 + ascii.hashCode();
    }
}
