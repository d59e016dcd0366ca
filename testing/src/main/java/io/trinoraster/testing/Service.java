package io.trinoraster.testing;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import io.trinoraster.local.server.ChildProcess;
import io.trinoraster.local.server.NodeFolder;
import io.trinoraster.prerequisites.Prerequisites;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

import static io.trinoraster.prerequisites.Prerequisites.projectRoot;
import static java.util.Locale.ROOT;

/**
 * Other people's programs, whose classpaths clash with Trino's. Each has a pom in {@code testing/services}, resolved on first use.
 */
public enum Service
{
    S3PROXY,
    TRINO_EXCHANGE,
    UNITY_CATALOG,
    SPARK_ICEBERG,
    SPARK_DELTA,
    SEDONA;

    private static final List<String> SPARK_OPTIONS = Stream.concat(
                    Stream.of("java.lang", "java.lang.invoke", "java.lang.reflect", "java.io", "java.net", "java.nio", "java.util", "java.util.concurrent", "java.util.concurrent.atomic", "sun.nio.ch", "sun.nio.cs", "sun.security.action", "sun.util.calendar")
                            .map("--add-opens=java.base/%s=ALL-UNNAMED"::formatted),
                    Stream.of("-Dspark.master=local[2]", "-Dspark.ui.enabled=false", "-Dspark.driver.host=127.0.0.1", "-Dspark.driver.bindAddress=127.0.0.1"))
            .toList();

    public synchronized List<Path> classpath()
    {
        Path folder = projectRoot().resolve("testing/services").resolve(name().toLowerCase(ROOT).replace('_', '-'));
        Path pom = folder.resolve("pom.xml");
        Path target = folder.resolve("target");
        File resolved = target.resolve("runtime.classpath").toFile();
        if (resolved.lastModified() < pom.toFile().lastModified()) {
            ChildProcess.start(target, ImmutableMap.of("JAVA_HOME", System.getProperty("java.home")), ImmutableList.of("mvn", "--batch-mode", "--quiet", "--file", pom.toString())).awaitSuccess();
        }
        return ImmutableList.<Path>builder().addAll(NodeFolder.readClasspath(resolved.toPath())).add(target.resolve("lib/*")).build();
    }

    /**
     * Runs Java on this classpath, in the folder: Java 17 for Spark and Sedona, and otherwise the running one.
     *
     * @param arguments any JVM options, then a main class or the path of a {@code .java} file, then its arguments
     */
    public ChildProcess start(Path folder, Map<String, String> environment, List<String> arguments)
    {
        ImmutableList.Builder<String> command = switch (this) {
            case S3PROXY, TRINO_EXCHANGE, UNITY_CATALOG -> ImmutableList.<String>builder().add(ChildProcess.currentJava().toString());
            case SPARK_ICEBERG, SPARK_DELTA, SEDONA -> ImmutableList.<String>builder().add(Prerequisites.java17().toString()).addAll(SPARK_OPTIONS);
        };
        return ChildProcess.start(folder, environment, command.add("-cp", NodeFolder.join(classpath())).addAll(arguments).build());
    }
}
