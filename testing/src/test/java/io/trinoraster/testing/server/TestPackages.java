package io.trinoraster.testing.server;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ListMultimap;
import io.trinoraster.testing.Sql;
import io.trinoraster.testing.TestServer;
import io.trinoraster.testing.demo.Demo;
import io.trinoraster.testing.demo.GeneratedChips;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

import static io.trinoraster.prerequisites.Prerequisites.packagedZip;
import static org.assertj.core.api.Assertions.assertThat;

final class TestPackages
{
    private static final Pattern PROVIDED = Pattern.compile(
            "io/trino/(spi|server)/.*|io/airlift/slice/.*|com/fasterxml/jackson/annotation/.*|io/opentelemetry/(api|context)/.*|org/locationtech/jts/(?!io/(geojson|twkb)/).*");

    @TempDir
    private static Path outside;
    private static Path installed;

    @BeforeAll
    static void unpack()
            throws IOException
    {
        installed = Files.createDirectory(outside.resolve("plugin"));
        for (String module : ImmutableList.of("unity-federation", "geometry-plugin")) {
            Path zip = packagedZip(module);
            assertThat(zip.toString()).endsWith("-trino-483.zip");
            String jar = ChildProcess.currentJava().resolveSibling("jar").toString();
            ChildProcess.start(outside, ImmutableMap.of(), ImmutableList.of(jar, "--extract", "--file", zip.toString(), "--dir", installed.toString())).awaitSuccess();
        }
    }

    @Test
    void testEachClassOnceAndNoneOfTheServers()
            throws IOException
    {
        assertThat(list(installed)).hasSize(2);
        for (Path plugin : list(installed)) {
            ListMultimap<String, Path> holders = ArrayListMultimap.create();
            for (Path jar : list(plugin).stream().filter(Files::isRegularFile).toList()) {
                try (ZipFile zip = new ZipFile(jar.toFile())) {
                    zip.stream().map(ZipEntry::getName)
                            .filter(name -> name.endsWith(".class") && !name.endsWith("module-info.class"))
                            .forEach(name -> holders.put(name, jar.getFileName()));
                }
            }
            assertThat(holders.asMap().values().stream().filter(jars -> jars.size() > 1).map(List::copyOf).distinct()).as("jars that share a class").isEmpty();
            assertThat(holders.keySet().stream().filter(PROVIDED.asMatchPredicate())).as("classes that the server provides").isEmpty();
        }
    }

    @Test
    void testLicences()
            throws IOException
    {
        for (Path plugin : list(installed)) {
            assertThat(plugin.resolve("licenses/Apache-2.0.txt")).content().contains("Apache License");
            assertThat(plugin.resolve("licenses/LGPL-2.1.txt")).content().contains("LESSER GENERAL PUBLIC LICENSE");
            assertThat(plugin.resolve("licenses/THIRD-PARTY.txt")).content().contains("com.google.guava:guava");
        }
    }

    @Test
    void testMainJob()
            throws IOException
    {
        try (TestServer server = TestServer.start(setup -> setup.installedPlugins(installed));
                Sql sql = server.newSchema()) {
            Path chips = server.newFolder();
            GeneratedChips.write(sql, chips);
            new Demo(sql, new PrintStream(OutputStream.nullOutputStream())).run(chips, outside.resolve("demo.png"));
            assertThat(sql.value("SELECT sum(RS_Count(rast)) FROM halved")).isEqualTo(256L * 256);
        }
    }

    private static List<Path> list(Path folder)
            throws IOException
    {
        try (Stream<Path> files = Files.list(folder)) {
            return files.toList();
        }
    }
}
