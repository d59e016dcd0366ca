package io.trinoraster.core;

import com.google.common.graph.GraphBuilder;
import com.google.common.graph.Graphs;
import com.google.common.graph.MutableGraph;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;

import static io.trinoraster.prerequisites.Prerequisites.projectRoot;
import static org.assertj.core.api.Assertions.assertThat;

final class TestPackageDirection
{
    private static final Pattern USE = Pattern.compile("io\\.trinoraster\\.core\\.(\\S+) +-> io\\.trinoraster\\.core\\.(\\S+)");
    private static final List<String> FOUNDATION = List.of("model", "memory", "crs", "geolocation", "io");
    private static final Set<String> FILES = Set.of("io", "geotiff", "formats", "cubes", "sidecars", "outdb");

    private static final MutableGraph<String> USES = GraphBuilder.directed().build();

    @BeforeAll
    static void readClasses()
    {
        StringWriter output = new StringWriter();
        ToolProvider.findFirst("jdeps").orElseThrow().run(new PrintWriter(output), new PrintWriter(output), "-verbose:package", projectRoot().resolve("raster-core/target/classes").toString());
        USE.matcher(output.toString()).results().forEach(use -> USES.putEdge(use.group(1), use.group(2)));
        assertThat(USES.nodes()).containsAll(FOUNDATION);
    }

    @Test
    void testNoCycle()
    {
        assertThat(USES.edges()).noneMatch(use -> Graphs.reachableNodes(USES, use.target()).contains(use.source()));
    }

    @Test
    void testFoundationUsesOnlyWhatLiesBeneath()
    {
        assertThat(USES.edges())
                .filteredOn(use -> FOUNDATION.contains(top(use.source())))
                .allMatch(use -> FOUNDATION.subList(0, FOUNDATION.indexOf(top(use.source())) + 1).contains(top(use.target())));
    }

    @Test
    void testNoAlgorithmKnowsAFormat()
    {
        assertThat(USES.edges()).noneMatch(use -> !FILES.contains(top(use.source())) && FILES.contains(top(use.target())));
    }

    private static String top(String name)
    {
        return name.replaceAll("\\..*", "");
    }
}
