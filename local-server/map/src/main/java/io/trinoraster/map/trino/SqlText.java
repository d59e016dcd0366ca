package io.trinoraster.map.trino;

/**
 * The only ways in which names and values enter SQL.
 */
public final class SqlText
{
    private SqlText() {}

    public static String identifier(String name)
    {
        return "\"" + name.replace("\"", "\"\"") + "\"";
    }

    public static String literal(String text)
    {
        return "'" + text.replace("'", "''") + "'";
    }

    public static String literal(double number)
    {
        return "DOUBLE '" + number + "'";
    }
}
