package io.trinoraster.testing.server;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ListMultimap;
import io.trinoraster.local.client.Sql;
import io.trinoraster.local.demo.Demo;
import io.trinoraster.local.demo.GeneratedChips;
import io.trinoraster.local.server.ChildProcess;
import io.trinoraster.testing.TestServer;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

import static com.google.common.collect.Iterables.getOnlyElement;
import static io.trinoraster.prerequisites.Prerequisites.packagedZip;
import static io.trinoraster.prerequisites.Prerequisites.projectRoot;
import static org.assertj.core.api.Assertions.assertThat;

final class TestPackages
{
    private static final Pattern PROVIDED = Pattern.compile(
            "io/trino/(spi|server)/.*|io/airlift/slice/.*|com/fasterxml/jackson/annotation/.*|io/opentelemetry/(api|context)/.*|org/locationtech/jts/(?!io/(geojson|twkb)/).*");
    private static final Pattern REQUIRED_SETTING = Pattern.compile("^\\| `([a-z.-]+=\\S+)` \\|");
    private static final Pattern LIBRARY = Pattern.compile("(?m)^.*\\((?<group>\\S+):(?<artifact>\\S+):(?<version>\\S+) - ");
    private static final Pattern APACHE_OR_NO_TERMS = Pattern.compile("\\(((The )?Apache[ -][^()]*|Public Domain|0BSD|MIT-0)\\) ");

    @TempDir
    private static Path outside;
    private static Path installed;

    @BeforeAll
    static void unpack()
            throws IOException
    {
        installed = Files.createDirectory(outside.resolve("plugin"));
        unpack("trino-raster", installed);
        unpack("trino-raster-geometry", installed);
    }

    private static void unpack(String name, Path plugins)
    {
        Path zip = packagedZip(name);
        assertThat(zip.toString()).endsWith("-trino-483.zip");
        String jar = ChildProcess.currentJava().resolveSibling("jar").toString();
        ChildProcess.start(outside, ImmutableMap.of(), ImmutableList.of(jar, "--extract", "--file", zip.toString(), "--dir", plugins.toString())).awaitSuccess();
    }

    @Test
    void testSnowflakeIsAnAddOn()
            throws IOException
    {
        Path addOn = Files.createDirectory(outside.resolve("add-on"));
        unpack("trino-raster-snowflake", addOn);
        Path folder = getOnlyElement(list(addOn));
        Path driver = getOnlyElement(list(folder));
        assertThat(installed.resolve(folder.getFileName())).isDirectory().isDirectoryNotContaining("glob:**snowflake-jdbc*");
        try (ZipFile jar = new ZipFile(driver.toFile())) {
            assertThat(jar.getEntry("net/snowflake/client/api/driver/SnowflakeDriver.class")).isNotNull();
        }
    }

    @Test
    void testImageHasTheSettingsOfTheManual()
            throws IOException
    {
        List<String> settings = Files.readAllLines(projectRoot().resolve("docs/installing.md")).stream()
                .flatMap(line -> REQUIRED_SETTING.matcher(line).results())
                .map(setting -> setting.group(1))
                .toList();
        assertThat(settings).isNotEmpty();
        assertThat(projectRoot().resolve("distribution/Dockerfile")).content().contains(settings);
    }

    @Test
    void testEachClassOnceAndNoneOfTheServers()
            throws IOException
    {
        assertThat(list(installed)).hasSize(2);
        for (Path plugin : list(installed)) {
            ListMultimap<String, Path> holders = ArrayListMultimap.create();
            for (Path jar : jars(plugin)) {
                try (ZipFile zip = new ZipFile(jar.toFile())) {
                    zip.stream().map(ZipEntry::getName)
                            .filter(name -> name.endsWith(".class") && !name.endsWith("module-info.class"))
                            .forEach(name -> holders.put(name, jar.getFileName()));
                }
            }
            assertThat(holders.asMap().values().stream().filter(jars -> jars.size() > 1).map(List::copyOf).distinct()).as("jars that share a class").isEmpty();
            assertThat(holders.keySet().stream().filter(PROVIDED.asMatchPredicate())).as("classes that the server provides").isEmpty();
            assertThat(holders.keySet()).as("classes that only the build needs").noneMatch(name -> name.startsWith("org/hsqldb/"));
        }
    }

    @Test
    void testEveryJarIsReached()
            throws IOException
    {
        for (Path plugin : list(installed)) {
            assertThat(ClassGraph.unreachedJars(jars(plugin)).stream().map(jar -> jar.getFileName().toString()))
                    .as("unused jars of %s", plugin.getFileName())
                    // A part of Guava
                    .allMatch(name -> name.contains("failureaccess"));
        }
    }

    @Test
    void testEveryLibraryHasItsLicence()
            throws IOException
    {
        for (Path plugin : list(installed)) {
            Path licences = plugin.resolve("licenses");
            assertThat(licences.resolve("Apache-2.0.txt")).content().contains("Apache License");
            assertThat(licences.resolve("LGPL-2.1.txt")).content().contains("LESSER GENERAL PUBLIC LICENSE");
            assertThat(licences.resolve("geotools-referencing.txt")).content().contains("EPSG", "Units of Measurement");

            List<MatchResult> listed = LIBRARY.matcher(Files.readString(licences.resolve("THIRD-PARTY.txt"))).results().toList();
            List<String> lacking = new ArrayList<>();
            for (Path jar : jars(plugin)) {
                String name = jar.getFileName().toString();
                // The repacked jars are under the Apache licence too
                if (!name.startsWith("io.trinoraster_") && !name.startsWith("repacked-")) {
                    MatchResult library = listed.stream()
                            .filter(entry -> name.startsWith("%s_%s-%s".formatted(entry.group("group"), entry.group("artifact"), entry.group("version"))))
                            .findFirst()
                            .orElseThrow(() -> new AssertionError("THIRD-PARTY.txt lacks " + name));
                    if (!APACHE_OR_NO_TERMS.matcher(library.group()).find() && !holdsLicence(jar) && !Files.exists(licences.resolve(library.group("group") + ".txt"))) {
                        lacking.add(library.group());
                    }
                }
            }
            assertThat(lacking).as("libraries whose licence must go in distribution/licenses, named for their group").isEmpty();
        }
    }

    private static boolean holdsLicence(Path jar)
            throws IOException
    {
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            return zip.stream().anyMatch(entry -> entry.getName().matches("(META-INF/)?LICENSE(\\.txt|\\.md)?"));
        }
    }

    @Test
    void testMainJob()
            throws IOException
    {
        // The cache runs on what the zip keeps of Alluxio's libraries
        Path cache = Files.createDirectory(outside.resolve("cache"));
        Map<String, String> caching = ImmutableMap.of("fs.cache.enabled", "true", "fs.cache.directories", cache.toString(), "fs.cache.max-sizes", "64MB");
        try (TestServer server = TestServer.start(setup -> setup.installedPlugins(installed).catalog("raster", caching));
                Sql sql = server.newSchema()) {
            Path chips = server.newFolder();
            GeneratedChips.write(sql, chips);
            new Demo(sql, new PrintStream(OutputStream.nullOutputStream())).run(chips, outside.resolve("demo.png"));
            assertThat(sql.value("SELECT sum(RS_Count(rast)) FROM halved")).isEqualTo(256L * 256);
            assertThat(cache).isNotEmptyDirectory();
        }
    }

    private static List<Path> jars(Path plugin)
            throws IOException
    {
        return list(plugin).stream().filter(Files::isRegularFile).toList();
    }

    private static List<Path> list(Path folder)
            throws IOException
    {
        try (Stream<Path> files = Files.list(folder)) {
            return files.toList();
        }
    }
}
