package io.trinoraster.local.server;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static com.google.common.io.MoreFiles.createParentDirectories;
import static com.google.common.io.MoreFiles.deleteRecursively;
import static com.google.common.io.RecursiveDeleteOption.ALLOW_INSECURE;
import static io.trinoraster.local.server.Checkout.projectRoot;
import static io.trinoraster.local.server.ChildProcess.LOOPBACK;
import static io.trinoraster.local.server.ServerSetup.EXTERNAL_LOCATIONS;
import static io.trinoraster.local.server.ServerSetup.WRITABLE_LOCATIONS;
import static java.util.stream.Collectors.joining;

/**
 * The working folder of one node, laid out as a Trino installation is: {@code etc/} and {@code plugin/}.
 */
public final class NodeFolder
{
    private static final String COORDINATOR = "coordinator";

    private final ServerSetup setup;
    private final int number;
    private final Path folder;

    /**
     * @param number 0 for the coordinator, and from 1 for the workers
     */
    NodeFolder(ServerSetup setup, int number)
    {
        this.setup = setup;
        this.number = number;
        this.folder = setup.data.resolve("nodes").resolve(number == 0 ? COORDINATOR : "worker-" + number);
    }

    /**
     * The classes of a built module, and the jars that they need when they run.
     */
    public static List<Path> runtimeClasspath(String module)
    {
        Path target = projectRoot().resolve(module).resolve("target");
        return ImmutableList.<Path>builder().add(target.resolve("classes")).addAll(readClasspath(target.resolve("runtime.classpath"))).build();
    }

    public static List<Path> readClasspath(Path file)
    {
        try {
            return Splitter.on(File.pathSeparator).omitEmptyStrings().splitToStream(Files.readString(file).strip()).map(Path::of).collect(toImmutableList());
        }
        catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static String join(List<Path> classpath)
    {
        return classpath.stream().map(Path::toString).collect(joining(File.pathSeparator));
    }

    ChildProcess start()
    {
        try {
            if (Files.exists(folder)) {
                deleteRecursively(folder, ALLOW_INSECURE);
            }
            writeConfiguration();
            linkPlugins();
            List<String> command = ImmutableList.<String>builder()
                    .add(ChildProcess.currentJava().toString())
                    .addAll(Files.readAllLines(etc("jvm.config")).stream().map(String::strip).filter(line -> !line.isEmpty() && !line.startsWith("#")).toList())
                    .add("-Xmx" + setup.heap, "-Dconfig=etc/config.properties")
                    .addAll(setup.jvmOptions)
                    .add("-cp", join(runtimeClasspath("local-server")), NodeMain.class.getName())
                    .add(String.valueOf(number == 0 ? setup.workers : 0), String.valueOf(number == 0 && setup.warmUp))
                    .build();
            return ChildProcess.start(folder, ImmutableMap.<String, String>builder().putAll(setup.environment).put("TRINO_RASTER_DATA", setup.data.toString()).buildOrThrow(), command);
        }
        catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void writeConfiguration()
            throws IOException
    {
        try (Stream<Path> files = Files.walk(setup.etc)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Files.copy(file, etc(setup.etc.relativize(file).toString()));
            }
        }
        for (Map.Entry<String, String> file : setup.files.entrySet()) {
            Files.writeString(etc(file.getKey()), file.getValue());
        }
        for (Map.Entry<String, Map<String, String>> file : setup.properties.entrySet()) {
            amend(file.getKey(), file.getValue());
        }
        addLocations(EXTERNAL_LOCATIONS, setup.readable);
        addLocations(WRITABLE_LOCATIONS, setup.writable);
        amend("table-locations.properties", ImmutableMap.of("access-control.name", TableLocationControl.NAME, TableLocationControl.FOLDERS, join(setup.tableFolders)));
        if (setup.warmUp) {
            addWarmUpCatalog();
        }
        else {
            amend("raster.properties", ImmutableMap.of("raster.warm-up-enabled", "false"));
        }
        amend("config.properties", ImmutableMap.<String, String>builder()
                .put("node.id", folder.getFileName().toString())
                .put("node.bind-ip", LOOPBACK)
                .put("node.internal-address", LOOPBACK)
                .put("coordinator", String.valueOf(number == 0))
                .put("node-scheduler.include-coordinator", String.valueOf(setup.workers == 0))
                // A single node would send all that it writes to itself first
                .put("scale-writers", String.valueOf(setup.workers > 0))
                .put("redistribute-writes", String.valueOf(setup.workers > 0))
                .put("http-server.http.port", String.valueOf(number == 0 ? setup.port : 0))
                .put("discovery.uri", "http://%s:%s".formatted(LOOPBACK, setup.port))
                .put("access-control.config-files", Stream.of("etc/table-locations.properties", "etc/warm-up-catalog.properties", "etc/access-control.properties")
                        .filter(file -> Files.exists(folder.resolve(file)))
                        .collect(joining(",")))
                .buildOrThrow());
    }

    private void addWarmUpCatalog()
            throws IOException
    {
        Path tables = folder.resolveSibling(COORDINATOR).resolve("warm-up");
        if (number == 0) {
            SqliteCatalog.create(Files.createDirectories(tables).resolve("catalog.db"));
        }
        amend("catalog/" + WarmUpStatements.CATALOG + ".properties", SqliteCatalog.properties(tables));
        amend("warm-up-catalog.properties", ImmutableMap.of("access-control.name", WarmUpCatalogControl.NAME));
    }

    private void addLocations(String setting, List<String> locations)
            throws IOException
    {
        if (!locations.isEmpty()) {
            Stream<String> configured = Stream.ofNullable(readProperties(etc("raster.properties")).get(setting));
            amend("raster.properties", ImmutableMap.of(setting, Stream.concat(configured, locations.stream()).collect(joining(","))));
        }
    }

    private void amend(String name, Map<String, String> entries)
            throws IOException
    {
        Path file = etc(name);
        Properties properties = new Properties();
        properties.putAll(readProperties(file));
        properties.putAll(entries);
        try (OutputStream output = Files.newOutputStream(file)) {
            properties.store(output, null);
        }
    }

    static Map<String, String> readProperties(Path file)
    {
        if (!Files.exists(file)) {
            return ImmutableMap.of();
        }
        try (Reader reader = Files.newBufferedReader(file)) {
            Properties properties = new Properties();
            properties.load(reader);
            return Maps.fromProperties(properties);
        }
        catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void linkPlugins()
            throws IOException
    {
        Path plugins = Files.createDirectories(folder.resolve("plugin"));
        Map<String, List<Path>> classpaths = new LinkedHashMap<>();
        if (setup.installedPlugins.isPresent()) {
            try (Stream<Path> installed = Files.list(setup.installedPlugins.get())) {
                for (Path plugin : installed.toList()) {
                    Files.createSymbolicLink(plugins.resolve(plugin.getFileName()), plugin);
                }
            }
        }
        else {
            classpaths.put("raster", runtimeClasspath("unity-federation"));
            classpaths.put("geometry", runtimeClasspath("geometry-plugin"));
        }
        classpaths.putAll(setup.extraPlugins);
        for (Map.Entry<String, List<Path>> classpath : classpaths.entrySet()) {
            Path plugin = Files.createDirectory(plugins.resolve(classpath.getKey()));
            List<Path> entries = classpath.getValue();
            for (int index = 0; index < entries.size(); index++) {
                // Every module's folder is called "classes"
                Files.createSymbolicLink(plugin.resolve("%03d-%s".formatted(index, entries.get(index).getFileName())), entries.get(index));
            }
        }
    }

    private Path etc(String name)
            throws IOException
    {
        Path file = folder.resolve("etc").resolve(name);
        createParentDirectories(file);
        return file;
    }
}
