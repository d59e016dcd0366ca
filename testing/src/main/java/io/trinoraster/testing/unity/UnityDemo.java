package io.trinoraster.testing.unity;

import com.google.common.collect.ImmutableMap;
import io.trinoraster.local.client.Sql;
import io.trinoraster.local.server.LocalServer;
import io.trinoraster.local.server.Scratch;
import io.trinoraster.local.server.ServerSetup;

import java.io.IOException;

/**
 * {@code trino-raster demo --unity}
 */
public final class UnityDemo
{
    private UnityDemo() {}

    public static void main(String[] arguments)
            throws IOException
    {
        if (arguments.length > 0) {
            System.err.println("trino-raster demo --unity takes no further arguments");
            System.exit(2);
        }
        System.out.println("Starting an S3 server, Unity Catalog and Trino, all on loopback...");
        try (UnityServer unity = new UnityServer();
                Scratch scratch = Scratch.create();
                LocalServer server = LocalServer.start(new ServerSetup(scratch.folder("data")).withoutWarmUp()
                        .catalog("unity", unity.catalogProperties())
                        .catalog("unity", ImmutableMap.of("unity.token", unity.token(UnityServer.ANALYST))));
                Sql sql = new Sql(server.uri(), "demo", "raster", "default")) {
            new UnityWorkflows(unity, sql, System.out).run();
        }
    }
}
