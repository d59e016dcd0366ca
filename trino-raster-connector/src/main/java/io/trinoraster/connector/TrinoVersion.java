package io.trinoraster.connector;

import static com.google.common.base.Preconditions.checkState;

final class TrinoVersion
{
    private static final String SUPPORTED = "483";

    private TrinoVersion() {}

    static void check(String serverVersion)
    {
        checkState(SUPPORTED.equals(serverVersion), "This build of trino-raster runs on Trino %s only, but the server is Trino %s. Install the build for that version, or remove the plugin", SUPPORTED, serverVersion);
    }
}
