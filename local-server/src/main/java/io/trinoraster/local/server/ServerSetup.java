package io.trinoraster.local.server;

import com.google.common.collect.ImmutableList;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

import static com.google.common.base.Preconditions.checkArgument;
import static io.trinoraster.local.server.Checkout.projectRoot;

/**
 * How a {@link LocalServer} differs from the configuration in {@code etc/}.
 */
public final class ServerSetup
{
    static final String EXTERNAL_LOCATIONS = "raster.external-locations";
    static final String WRITABLE_LOCATIONS = "raster.writable-locations";

    final Path data;
    final List<String> readable = new ArrayList<>();
    final List<String> writable = new ArrayList<>();
    final List<Path> tableFolders = new ArrayList<>();
    final List<String> jvmOptions = new ArrayList<>();
    final Map<String, String> environment = new LinkedHashMap<>();
    final Map<String, Map<String, String>> properties = new LinkedHashMap<>();
    final Map<String, String> files = new LinkedHashMap<>();
    final Map<String, List<Path>> extraPlugins = new LinkedHashMap<>();
    Path etc = projectRoot().resolve("etc");
    Optional<Path> installedPlugins = Optional.empty();
    int port = ChildProcess.freePort();
    int workers;
    String heap = "2g";
    // For scripts that start servers through other programs
    boolean warmUp = !"false".equals(System.getenv("TRINO_RASTER_WARM_UP"));

    /**
     * @param data an existing folder, for the catalog, the warehouse and each node's working files
     */
    public ServerSetup(Path data)
    {
        this.data = realPath(data);
        tableFolders.add(this.data);
    }

    public ServerSetup port(int port)
    {
        checkArgument(port >= 1 && port <= 65535, "The port must be from 1 to 65535, not %s", port);
        this.port = port;
        return this;
    }

    /**
     * With any workers, the coordinator does no work itself.
     */
    public ServerSetup workers(int workers)
    {
        checkArgument(workers >= 0, "The number of workers must be 0 or more, not %s", workers);
        this.workers = workers;
        return this;
    }

    /**
     * The heap of each node, as {@code -Xmx} takes it.
     */
    public ServerSetup heap(String heap)
    {
        this.heap = heap;
        return this;
    }

    public ServerSetup withWarmUp()
    {
        warmUp = true;
        return this;
    }

    /**
     * Starts sooner, and leaves the first queries slow.
     */
    public ServerSetup withoutWarmUp()
    {
        warmUp = false;
        return this;
    }

    public ServerSetup allow(Path folder)
    {
        readable.addAll(prefixes(folder));
        return this;
    }

    public ServerSetup allow(String uriPrefix)
    {
        readable.add(listItem(uriPrefix));
        return this;
    }

    public ServerSetup allowWrite(Path folder)
    {
        writable.addAll(prefixes(folder));
        tableFolders.add(realPath(folder));
        return this;
    }

    public ServerSetup allowWrite(String uriPrefix)
    {
        writable.add(listItem(uriPrefix));
        return this;
    }

    public ServerSetup config(Map<String, String> entries)
    {
        return properties("config.properties", entries);
    }

    public ServerSetup rasterProperties(Map<String, String> entries)
    {
        return properties("raster.properties", entries);
    }

    /**
     * Adds a catalog, or adds entries to one that exists.
     */
    public ServerSetup catalog(String name, Map<String, String> entries)
    {
        return properties("catalog/" + name + ".properties", entries);
    }

    /**
     * Adds a catalog over the same tables as catalog {@code raster}, with these entries changed.
     */
    public ServerSetup catalogLikeRaster(String name, Map<String, String> entries)
    {
        return catalog(name, NodeFolder.readProperties(etc.resolve("catalog/raster.properties"))).catalog(name, entries);
    }

    public ServerSetup etcFile(String name, String content)
    {
        files.put(name, content);
        return this;
    }

    public ServerSetup etcFolder(Path etc)
    {
        this.etc = realPath(etc);
        return this;
    }

    public ServerSetup jvmOption(String option)
    {
        jvmOptions.add(option);
        return this;
    }

    public ServerSetup environment(String name, String value)
    {
        environment.put(name, value);
        return this;
    }

    /**
     * Adds a plugin folder that holds these jars and class folders.
     */
    public ServerSetup plugin(String name, List<Path> classpath)
    {
        extraPlugins.put(name, ImmutableList.copyOf(classpath));
        return this;
    }

    /**
     * Loads the plugins in this folder in place of those of the build.
     */
    public ServerSetup installedPlugins(Path folder)
    {
        installedPlugins = Optional.of(realPath(folder));
        return this;
    }

    private ServerSetup properties(String file, Map<String, String> entries)
    {
        properties.computeIfAbsent(file, _ -> new LinkedHashMap<>()).putAll(entries);
        return this;
    }

    // A folder behind a link is allowed under both of its names
    private static List<String> prefixes(Path folder)
    {
        return ImmutableList.of(folder.toAbsolutePath().normalize(), realPath(folder)).stream()
                .distinct()
                .map(path -> listItem(path.toUri().toString()))
                .toList();
    }

    private static String listItem(String location)
    {
        checkArgument(!location.contains(","), "An allowed location cannot hold a comma: %s", location);
        return location;
    }

    private static Path realPath(Path folder)
    {
        checkArgument(folder.toFile().isDirectory(), "No such folder: %s", folder);
        try {
            return folder.toRealPath();
        }
        catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
