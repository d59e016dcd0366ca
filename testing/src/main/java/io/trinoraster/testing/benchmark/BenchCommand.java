package io.trinoraster.testing.benchmark;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import io.trinoraster.local.server.Scratch;
import io.trinoraster.local.server.ServerCommand;
import io.trinoraster.prerequisites.Prerequisites;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.collect.Sets.intersection;
import static com.google.common.collect.Sets.toImmutableEnumSet;
import static io.trinoraster.prerequisites.Prerequisites.projectRoot;
import static io.trinoraster.testing.benchmark.Contestant.GDAL;
import static io.trinoraster.testing.benchmark.Contestant.OURS;
import static io.trinoraster.testing.benchmark.Contestant.OURS_TENTH;
import static io.trinoraster.testing.benchmark.Contestant.SEDONA;
import static io.trinoraster.testing.benchmark.Workload.GROWING;
import static io.trinoraster.testing.benchmark.Workload.OF_GDAL;
import static io.trinoraster.testing.benchmark.Workload.OF_SEDONA;

@Command(name = "trino-raster bench", description = "Runs the same work here, on Sedona and on GDAL, checks that the answers agree, and prints the times.", sortOptions = false)
public final class BenchCommand
        implements Callable<Integer>
{
    static final String HEAP = "4g";
    static final int CORES = 2;
    static final Duration LONGEST_RUN = Duration.ofMinutes(5);

    @Option(names = "--chips", paramLabel = "FOLDER", description = "Take the pixels from these 64x64x13 GeoTIFFs (default: generated ones)")
    private Optional<Path> chips = Optional.empty();

    @Option(names = "--scale", paramLabel = "SHARE", description = "Use this share of the full input sizes (default: ${DEFAULT-VALUE})")
    private double scale = 1;

    @Option(names = "--inputs", paramLabel = "FOLDER", description = "Keep the input files there, and use those of an earlier run with the same --chips and --scale")
    private Optional<Path> keptInputs = Optional.empty();

    @Option(names = "--only", paramLabel = "WORKLOAD", split = ",", converter = WorkloadLabel.class, description = "Run only these workloads, and their yardsticks")
    private Set<Workload> only = EnumSet.allOf(Workload.class);

    @Option(names = "--without", paramLabel = "ENGINE", split = ",", description = "Leave out any of sedona, gdal and ours. Without all three, only the inputs are written")
    private Set<String> without = ImmutableSet.of();

    @Option(names = "--seconds", paramLabel = "N", description = "Repeat each workload in rounds of about this long, until it stops getting faster (default: ${DEFAULT-VALUE}). With 0 it runs once")
    private int seconds = 4;

    @Option(names = "--cold", paramLabel = "WORKLOAD", split = ",", converter = WorkloadLabel.class, description = "Time these also on a server that has just started (default: those that Sedona runs, unless --seconds is 0)")
    private Set<Workload> cold;

    @Option(names = "--warm-only", description = "Time none on a server that has just started")
    private boolean warmOnly;

    @Option(names = "--growth", description = "Also run sparse, cube and season on a tenth of their data")
    private boolean growth;

    @Option(names = "--many-chips", description = "Also run ndvi, find and a join on ten times the chips (needs 25 GB of disk)")
    private boolean manyChips;

    @Option(names = "--checkout", paramLabel = "FOLDER", description = "Time the server of this other checkout")
    private Path checkout = projectRoot();

    @Option(names = "--json", paramLabel = "FILE", description = "Save the figures there, after each workload")
    private Optional<Path> json = Optional.empty();

    @Option(names = "--markdown", paramLabel = "FILE", description = "Save the report there, after each workload")
    private Optional<Path> markdown = Optional.empty();

    @Option(names = "--kernels", description = "Run the JMH benchmarks of the kernels instead")
    private boolean kernels;

    @Option(names = {"-h", "--help"}, usageHelp = true, description = "Show this help")
    private boolean help;

    private final Results results = new Results();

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
        checkArgument(Set.of(OURS.label(), SEDONA.label(), GDAL.label()).containsAll(without), "--without takes sedona, gdal and ours, not %s", without);
        if (Runtime.getRuntime().availableProcessors() != CORES) {
            System.out.printf("The peers use %s cores. For a fair comparison, confine this command to as many: taskset -c 0,1 ...%n", CORES);
        }
        boolean hasGdal = isInstalled(Prerequisites.hasNetCdf(), "gdal, season, cube and jp2", "GDAL, numpy and netCDF4 for /usr/bin/python3");
        Set<Workload> asked = only.stream().filter(workload -> hasGdal || !workload.input().isWrittenByGdal()).collect(toImmutableEnumSet());
        Set<Workload> coldOnes = intersection(asked, Optional.ofNullable(cold).orElse(warmOnly || seconds == 0 ? ImmutableSet.of() : OF_SEDONA));
        Set<Workload> ours = asked.stream().flatMap(Workload::withCompanions).collect(toImmutableEnumSet());
        Set<Workload> growing = growth ? intersection(asked, GROWING) : ImmutableSet.of();
        save();

        try (Scratch scratch = Scratch.create(); DistantStore store = new DistantStore()) {
            Inputs inputs = provideInputs(keptInputs.orElse(scratch.path()), manyChips ? Sets.union(ours, ImmutableSet.of(Workload.LOAD)) : ours, growing);
            Meter meter = new Meter(store, Duration.ofSeconds(seconds));
            if (!without.contains(OURS.label())) {
                try (Scratch folder = Scratch.create(); TrinoEngine engine = new TrinoEngine(checkout.toRealPath(), inputs, store, folder.path())) {
                    Trial trial = measure(OURS, engine, meter, ours, coldOnes);
                    measureOwn(trial, engine, meter, inputs, growing);
                }
            }
            if (!without.contains(GDAL.label()) && hasGdal) {
                try (Scratch folder = Scratch.create(); Engine engine = new GdalEngine(inputs, store, folder.path())) {
                    measure(GDAL, engine, meter, intersection(asked, OF_GDAL), ImmutableSet.of());
                }
            }
            if (!without.contains(SEDONA.label()) && isInstalled(Prerequisites.findJava17().isPresent(), "sedona", "Java 17")) {
                try (Scratch folder = Scratch.create(); Engine engine = new SedonaEngine(inputs, folder.path())) {
                    measure(SEDONA, engine, meter, intersection(asked, OF_SEDONA), intersection(coldOnes, OF_SEDONA));
                }
            }
        }

        System.out.printf("%nSeconds, with the CPU seconds of the engine's processes in brackets%n%n%s%n", Report.markdown(results));
        List<String> problems = results.problems();
        System.out.println(problems.isEmpty() ? "The answers agree." : "PROBLEMS:\n" + String.join("\n", problems));
        return problems.isEmpty() ? 0 : 1;
    }

    private Inputs provideInputs(Path parent, Set<Workload> workloads, Set<Workload> growing)
            throws IOException
    {
        System.out.println("Preparing the input files...");
        SourcePixels source = SourcePixels.load(chips);
        String name = "%s-%s".formatted(source.fingerprint(), scale);
        Inputs inputs = new Inputs(Files.createDirectories(parent.resolve(name)).toRealPath(), scale);
        new InputWriter(inputs, source).provide(workloads.stream().map(Workload::input).collect(toImmutableEnumSet()));
        new InputWriter(inputs.tenth(), source).provide(growing.stream().map(Workload::input).collect(toImmutableEnumSet()));
        return inputs;
    }

    private Trial measure(Contestant contestant, Engine engine, Meter meter, Set<Workload> workloads, Set<Workload> coldOnes)
    {
        Trial trial = new Trial(engine, meter, results, this::save);
        trial.measureCold(contestant, coldOnes);
        trial.measureWarm(contestant, workloads, engine::prepare);
        return trial;
    }

    private void measureOwn(Trial trial, TrinoEngine engine, Meter meter, Inputs inputs, Set<Workload> growing)
    {
        if (only.contains(Workload.LOAD)) {
            trial.attempt("the size of the table", () -> System.out.printf("The table of chips takes %.1f%% of the raw pixels' size%n", 100 * engine.jobs().storedShareOfRawPixels()));
        }
        if (!growing.isEmpty()) {
            trial.attempt("growth", () -> engine.jobs().sql().execute("CREATE SCHEMA tenth"));
            trial.measureWarm(OURS_TENTH, growing, new TrinoJobs(engine, "tenth", inputs.tenth())::prepare);
        }
        if (manyChips) {
            trial.attempt("many chips", () -> ManyChips.print(engine, meter, System.out));
        }
    }

    private static boolean isInstalled(boolean installed, String leftOut, String need)
    {
        if (!installed) {
            System.out.printf("Left out %s, for lack of %s%n", leftOut, need);
        }
        return installed;
    }

    private void save()
    {
        try {
            if (json.isPresent()) {
                Files.writeString(json.get(), results.toJson());
            }
            if (markdown.isPresent()) {
                Files.writeString(markdown.get(), Report.markdown(results));
            }
        }
        catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static final class WorkloadLabel
            implements ITypeConverter<Workload>
    {
        @Override
        public Workload convert(String label)
        {
            return Workload.labelled(label);
        }
    }
}
