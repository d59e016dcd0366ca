package io.trinoraster.testing.benchmark;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import io.trinoraster.local.server.ChildProcess;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;

import static io.trinoraster.prerequisites.Prerequisites.projectRoot;

/**
 * GDAL with numpy on the input files, in one process for each core.
 */
final class GdalEngine
        implements Engine
{
    private final Peer peer;

    GdalEngine(Inputs inputs, Path folder)
    {
        String script = projectRoot().resolve("testing/services/gdal/peer.py").toString();
        peer = new Peer(port -> ChildProcess.start(
                folder,
                ImmutableMap.of("PROJ_NETWORK", "OFF", "OPENBLAS_NUM_THREADS", "1"),
                ImmutableList.of("/usr/bin/python3", script, String.valueOf(port), inputs.folder().toString(), Inputs.SEARCH_AREA, String.valueOf(BenchCommand.CORES))));
    }

    @Override
    public List<Supplier<List<Double>>> plans(Workload workload)
    {
        return ImmutableList.of(() -> peer.ask(workload.label()));
    }

    @Override
    public ProcessHandle process()
    {
        return peer.process();
    }

    @Override
    public void close()
    {
        peer.close();
    }
}
