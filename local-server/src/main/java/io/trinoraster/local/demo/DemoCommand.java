package io.trinoraster.local.demo;

import io.trinoraster.local.client.Sql;
import io.trinoraster.local.server.LocalServer;
import io.trinoraster.local.server.Scratch;
import io.trinoraster.local.server.ServerCommand;
import io.trinoraster.local.server.ServerSetup;
import io.trinoraster.map.MapServer;
import io.trinoraster.map.MapSettings;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;

@Command(name = "trino-raster demo", description = "Loads GeoTIFFs into a temporary Iceberg table, finds them by place, and computes on them. Ends with a season of scenes from a STAC catalog.")
public final class DemoCommand
        implements Callable<Integer>
{
    @Parameters(paramLabel = "FOLDER", arity = "0..1", description = "A folder of GeoTIFFs (default: generated ones)")
    private Optional<Path> folder = Optional.empty();

    @Option(names = "--picture", paramLabel = "FILE", description = "Where to save the result (default: ${DEFAULT-VALUE})")
    private Path picture = Path.of("demo.png");

    @Option(names = "--map", description = "Then show the tables on a map in the browser, until you press Enter")
    private boolean map;

    @Option(names = {"-h", "--help"}, usageHelp = true, description = "Show this help")
    private boolean help;

    public static void main(String[] arguments)
    {
        System.exit(ServerCommand.execute(new DemoCommand(), arguments));
    }

    @Override
    public Integer call()
            throws IOException
    {
        try (Scratch scratch = Scratch.create()) {
            Path files = folder.orElseGet(() -> scratch.folder("chips"));
            Path season = scratch.folder("season");
            ServerSetup setup = new ServerSetup(scratch.folder("data")).withoutWarmUp().heap("4g").allow(files).allow(season).allowWrite(season);
            System.out.println("Starting Trino with the plugin...");
            try (LocalServer server = LocalServer.start(setup);
                    Sql sql = new Sql(server.uri(), "demo", "raster", "default")) {
                if (folder.isEmpty()) {
                    System.out.println("Generating GeoTIFFs shaped like Sentinel-2 chips...");
                    GeneratedChips.write(sql, files);
                }
                new Demo(sql, System.out).run(files, picture);
                System.out.printf("%nGenerating a season of scenes, their STAC catalog and a file of fields...%n");
                GeneratedSeason.write(sql, season);
                SeasonDemo.run(sql, System.out, season);
                System.out.println();
                if (map) {
                    showMap(sql);
                }
                else {
                    System.out.println("To see these tables on a map, run the demo with --map.");
                }
            }
        }
        return 0;
    }

    private static void showMap(Sql sql)
            throws IOException
    {
        try (MapServer server = MapServer.start(sql.connection(), MapSettings.DEFAULT)) {
            System.out.printf("Open %s and click a table. Press Enter here to stop.%n", server.uri());
            IO.readln();
        }
    }
}
