package io.trinoraster.unity.catalog;

/**
 * The two servers of the Unity Catalog API, and where they differ.
 */
public enum ServerType
{
    DATABRICKS("/iceberg-rest", "/api/2.0/unity-catalog"),
    OPEN_SOURCE("/iceberg", "/api/2.1/unity-catalog");

    static final String API = "/api/2.1/unity-catalog";

    private final String icebergPath;
    private final String credentialsPath;

    ServerType(String icebergPath, String credentialsPath)
    {
        this.icebergPath = API + icebergPath;
        this.credentialsPath = credentialsPath;
    }

    public String icebergPath()
    {
        return icebergPath;
    }

    String credentialsPath()
    {
        return credentialsPath;
    }

    /**
     * Databricks stores names in lower case, as Trino asks for them.
     */
    public boolean keepsLetterCase()
    {
        return this == OPEN_SOURCE;
    }
}
