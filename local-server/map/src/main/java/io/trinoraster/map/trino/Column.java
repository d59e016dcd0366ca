package io.trinoraster.map.trino;

/**
 * @param type as Trino spells it, in lower case
 */
public record Column(String name, String type)
{
    public boolean holdsRasters()
    {
        return type.equals("raster");
    }

    public boolean holdsGeographies()
    {
        return type.equals("sphericalgeography");
    }

    public boolean holdsPlaces()
    {
        return holdsRasters() || holdsGeographies() || type.startsWith("geometry");
    }

    public boolean holdsTimes()
    {
        return type.equals("date") || type.startsWith("timestamp");
    }

    public boolean holdsNumbers()
    {
        return type.matches("tinyint|smallint|integer|bigint|real|double|decimal.*");
    }
}
