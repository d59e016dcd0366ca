package io.trinoraster.testing.cluster;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import io.trinoraster.local.server.ChildProcess;

import java.util.List;

import static io.trinoraster.prerequisites.Prerequisites.sharedData;
import static org.assertj.core.api.Assertions.assertThat;

final class Conformance
{
    private Conformance() {}

    static void check(S3Cluster cluster, String... suites)
    {
        List<String> command = ImmutableList.<String>builder()
                .add("python3", sharedData().resolveSibling("conformance/run").toString(), "--server", cluster.server().cluster().uri().toString())
                .add(suites)
                .build();
        assertThat(ChildProcess.start(cluster.server().newFolder(), ImmutableMap.of(), command).awaitSuccess()).contains(" passed, 0 failed");
    }
}
