package io.trinoraster.core.cubes.arrays;

public record Dimension(String name, int length)
{
    /**
     * Without the path of its group.
     */
    public String shortName()
    {
        return name.substring(name.lastIndexOf('/') + 1);
    }
}
