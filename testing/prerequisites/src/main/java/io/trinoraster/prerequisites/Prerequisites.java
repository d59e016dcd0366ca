package io.trinoraster.prerequisites;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.junit.jupiter.api.Assumptions.abort;

/**
 * What some tests need beyond a JDK and Maven. Where it is missing the test is skipped and says why, except in CI, where it fails.
 */
public final class Prerequisites
{
    private static final String PYTHON = "/usr/bin/python3";

    private static boolean gdalFound;

    private Prerequisites() {}

    public static Path projectRoot()
    {
        return Path.of(requireNonNull(System.getProperty("trinoraster.root"), "system property trinoraster.root is not set")).toAbsolutePath().normalize();
    }

    /**
     * The folder of public test files, which lies beside the checkout.
     */
    public static Path sharedData()
    {
        return findSharedData().orElseGet(() -> missing("the test files in ../shared/data"));
    }

    public static Optional<Path> findSharedData()
    {
        Path data = projectRoot().resolveSibling("shared/data");
        if (!Files.isDirectory(data)) {
            return Optional.empty();
        }
        try {
            return Optional.of(data.toRealPath());
        }
        catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /**
     * The java command of a JDK 17, which Spark 3.5 needs.
     */
    public static Path java17()
    {
        return findJava17().orElseGet(() -> missing("Java 17 (install openjdk-17-jdk-headless, or set JAVA17_HOME)"));
    }

    public static Optional<Path> findJava17()
    {
        return Stream.of(System.getenv().getOrDefault("JAVA17_HOME", ""), "/usr/lib/jvm/java-17-openjdk-amd64", "/usr/lib/jvm/java-17-openjdk-arm64")
                .filter(home -> !home.isEmpty())
                .map(home -> Path.of(home, "bin", "java"))
                .filter(Files::isExecutable)
                .findFirst();
    }

    /**
     * A program on the PATH.
     */
    public static Path program(String name)
    {
        return Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .map(folder -> Path.of(folder, name).toAbsolutePath())
                .filter(Files::isExecutable)
                .findFirst()
                .orElseGet(() -> missing(name + " on the PATH"));
    }

    /**
     * The zip that {@code mvn package} made, by its name before the version.
     */
    public static Path packagedZip(String name)
    {
        File[] zips = projectRoot().resolve("distribution/target").toFile().listFiles((_, file) -> file.matches(name + "-[0-9].*[.]zip"));
        return zips == null || zips.length == 0 ? missing("the zip " + name + " (run mvn package)") : zips[0].toPath();
    }

    private static void requireGdal()
    {
        if (!hasGdal()) {
            missing("GDAL for " + PYTHON + " (install gdal-bin and python3-gdal)");
        }
    }

    /**
     * For scripts that import netCDF4, cftime and zarr too.
     */
    public static void requireCubeWriters()
    {
        requireGdal();
        if (python("import cftime, netCDF4, zarr").exitCode() != 0) {
            missing("netCDF4 and zarr for " + PYTHON + " (install python3-netcdf4 and python3-zarr)");
        }
    }

    public static boolean hasNetCdf()
    {
        return hasGdal() && python("import netCDF4").exitCode() == 0;
    }

    public static void requireZstandard()
    {
        requireGdal();
        if (python("import zstandard").exitCode() != 0) {
            missing("zstandard for " + PYTHON + " (install python3-zstandard)");
        }
    }

    public static synchronized boolean hasGdal()
    {
        gdalFound = gdalFound || (Files.isExecutable(Path.of(PYTHON)) && python("import osgeo.gdal, numpy").exitCode() == 0);
        return gdalFound;
    }

    /**
     * Runs the text of a Python script that may import osgeo and numpy, and returns what it printed. The arguments are its {@code sys.argv[1:]}.
     */
    public static String runGdal(String script, Object... arguments)
    {
        requireGdal();
        Outcome outcome = python(script, arguments);
        if (outcome.exitCode() != 0) {
            throw new AssertionError("The GDAL script failed:\n" + outcome.errors());
        }
        return outcome.output();
    }

    private static Outcome python(String script, Object... arguments)
    {
        List<String> command = new ArrayList<>(List.of(PYTHON, "-c", script));
        Stream.of(arguments).map(String::valueOf).forEach(command::add);
        try {
            Path errors = Files.createTempFile("gdal", ".log");
            try {
                ProcessBuilder builder = new ProcessBuilder(command).redirectError(errors.toFile());
                builder.environment().put("PROJ_NETWORK", "OFF");
                builder.environment().put("AWS_EC2_METADATA_DISABLED", "true");
                Process process = builder.start();
                process.getOutputStream().close();
                String output = new String(process.getInputStream().readAllBytes(), UTF_8);
                return new Outcome(process.onExit().join().exitValue(), output, new String(Files.readAllBytes(errors), UTF_8));
            }
            finally {
                Files.delete(errors);
            }
        }
        catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static <T> T missing(String what)
    {
        if ("true".equals(System.getenv("CI"))) {
            throw new AssertionError("CI lacks " + what);
        }
        System.err.println("Skipping a test that needs " + what);
        return abort("Needs " + what);
    }

    private record Outcome(int exitCode, String output, String errors) {}
}
