package io.trinoraster.testing.benchmark;

import com.google.common.collect.ImmutableSet;
import io.trinoraster.local.server.Scratch;
import io.trinoraster.local.server.ServerCommand;
import io.trinoraster.prerequisites.Prerequisites;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;

import static io.trinoraster.testing.benchmark.Report.GDAL;
import static io.trinoraster.testing.benchmark.Report.OURS;
import static io.trinoraster.testing.benchmark.Report.SEDONA;
import static java.util.Locale.ROOT;

@Command(name = "trino-raster bench", description = "Runs the same work here, on Sedona and on GDAL, checks that the answers agree, and prints the times.")
public final class BenchCommand
        implements Callable<Integer>
{
    static final String HEAP = "4g";
    static final int CORES = 2;

    @Option(names = "--chips", paramLabel = "FOLDER", description = "Take the pixels from these 64x64x13 GeoTIFFs (default: generated ones)")
    private Optional<Path> chips = Optional.empty();

    @Option(names = "--json", paramLabel = "FILE", description = "Save the median seconds there")
    private Optional<Path> json = Optional.empty();

    @Option(names = "--scale", paramLabel = "SHARE", description = "Use this share of the full input sizes (default: ${DEFAULT-VALUE})")
    private double scale = 1;

    @Option(names = "--seconds", paramLabel = "N", description = "Repeat each workload in rounds of about this long, until it stops getting faster (default: ${DEFAULT-VALUE})")
    private int seconds = 8;

    @Option(names = "--only", paramLabel = "WORKLOAD", split = ",", description = "Run only these workloads")
    private Set<String> only = ImmutableSet.of();

    @Option(names = "--without", paramLabel = "PEER", split = ",", description = "Leave out sedona, gdal or both")
    private Set<String> without = ImmutableSet.of();

    @Option(names = "--growth", description = "Also measure how our times grow with ten times the chips (needs 25 GB of disk)")
    private boolean growth;

    @Option(names = "--kernels", description = "Run the JMH benchmarks of the kernels instead")
    private boolean kernels;

    @Option(names = {"-h", "--help"}, usageHelp = true, description = "Show this help")
    private boolean help;

    private final Report report = new Report();

    public static void main(String[] arguments)
    {
        System.exit(ServerCommand.execute(new BenchCommand(), arguments));
    }

    @Override
    public Integer call()
            throws Exception
    {
        if (kernels) {
            KernelBenchmarks.run(chips);
            return 0;
        }
        Set<Workload> workloads = EnumSet.allOf(Workload.class);
        if (!only.isEmpty()) {
            workloads.retainAll(only.stream().filter(name -> !name.equals(MapTiles.LABEL)).map(name -> Workload.valueOf(name.toUpperCase(ROOT))).toList());
        }
        if (Runtime.getRuntime().availableProcessors() != CORES) {
            System.out.printf("The peers use %s cores. For a fair comparison, confine this command to as many: taskset -c 0,1 ...%n", CORES);
        }
        try (Scratch scratch = Scratch.create()) {
            System.out.println("Writing the input files...");
            Inputs inputs = new Inputs(scratch.folder("inputs"), scale);
            inputs.write(SourcePixels.load(chips));
            measureAll(inputs, scratch, workloads);
        }
        return conclude();
    }

    private void measureAll(Inputs inputs, Scratch scratch, Set<Workload> workloads)
    {
        try (TrinoEngine ours = new TrinoEngine(inputs, scratch.folder(OURS))) {
            measure(OURS, ours, workloads);
            System.out.printf("The table of chips takes %.1f%% of the raw pixels' size%n", 100 * ours.storedShareOfRawPixels());
            if (only.isEmpty() || only.contains(MapTiles.LABEL)) {
                MapTiles.print(ours, Duration.ofSeconds(seconds), System.out);
            }
            if (growth) {
                Growth.print(ours, Duration.ofSeconds(seconds), System.out);
            }
        }
        if (takesPart(SEDONA, Prerequisites.findJava17().isPresent(), "Java 17")) {
            try (Engine sedona = new SedonaEngine(inputs, scratch.folder(SEDONA))) {
                measure(SEDONA, sedona, workloads);
            }
        }
        if (takesPart(GDAL, Prerequisites.hasGdal(), "GDAL with numpy for /usr/bin/python3")) {
            try (Engine gdal = new GdalEngine(inputs, scratch.folder(GDAL))) {
                measure(GDAL, gdal, workloads);
            }
        }
    }

    private boolean takesPart(String peer, boolean installed, String need)
    {
        if (!installed) {
            System.out.printf("Left out %s: it needs %s, which is not installed%n", peer, need);
        }
        return installed && !without.contains(peer);
    }

    private void measure(String name, Engine engine, Set<Workload> workloads)
    {
        if (!workloads.contains(Workload.LOAD)) {
            engine.plans(Workload.LOAD).getFirst().get();
        }
        for (Workload workload : workloads) {
            Measurement measurement = Measurement.take(engine.process(), engine.plans(workload), Duration.ofSeconds(seconds));
            System.out.printf("%-7s %-7s %8.3f s %8.2f CPU s  %s%n", name, workload.label(), measurement.seconds(), measurement.cpuSeconds(), measurement.answer());
            report.add(workload, name, measurement);
        }
    }

    private int conclude()
            throws IOException
    {
        report.print(System.out);
        if (json.isPresent()) {
            Files.writeString(json.get(), report.toJson());
        }
        List<String> disagreements = report.disagreements();
        System.out.println(disagreements.isEmpty() ? "The answers agree." : "THE ANSWERS DIFFER:\n" + String.join("\n", disagreements));
        return disagreements.isEmpty() ? 0 : 1;
    }
}
