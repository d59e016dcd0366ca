package io.trinoraster.testing.benchmark;

import com.google.common.collect.ImmutableMap;
import io.trinoraster.local.server.ChildProcess;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

import static io.trinoraster.local.server.ChildProcess.LOOPBACK;
import static io.trinoraster.prerequisites.Prerequisites.projectRoot;

/**
 * GDAL and netCDF4 with numpy on the input files, in one process for each core.
 */
final class GdalEngine
        extends Peer
{
    private final Inputs inputs;
    private final DistantStore store;
    private final Path folder;

    GdalEngine(Inputs inputs, DistantStore store, Path folder)
    {
        this.inputs = inputs;
        this.store = store;
        this.folder = folder;
    }

    static void runScript(Path folder, String script, Object... arguments)
    {
        startScript(folder, script, arguments).awaitSuccess();
    }

    private static ChildProcess startScript(Path folder, String script, Object... arguments)
    {
        return ChildProcess.start(
                folder,
                ImmutableMap.of("PROJ_NETWORK", "OFF", "OPENBLAS_NUM_THREADS", "1", "no_proxy", LOOPBACK),
                Stream.concat(Stream.of("/usr/bin/python3", "-B", projectRoot().resolve("testing/services/gdal").resolve(script)), Stream.of(arguments)).map(String::valueOf).toList());
    }

    @Override
    ChildProcess launch(int port)
    {
        return startScript(folder, "peer.py", port, inputs.folder(), BenchCommand.CORES);
    }

    @Override
    public Supplier<List<Double>> prepare(Workload workload)
    {
        ask("prepare " + workload.label());
        String argument = switch (workload) {
            case FIND -> Inputs.SEARCH_AREA;
            case REMOTE_ZONES -> store.newAddress(inputs.scene());
            case SEASON -> store.newAddress(inputs.seasonCatalog());
            default -> "";
        };
        return () -> ask("run %s %s".formatted(workload.label(), argument));
    }
}
