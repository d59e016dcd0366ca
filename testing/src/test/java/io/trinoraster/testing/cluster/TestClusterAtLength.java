package io.trinoraster.testing.cluster;

import io.trinoraster.testing.RecordingProxy.Fault;
import io.trinoraster.testing.cluster.Kills.Change;
import io.trinoraster.testing.cluster.Kills.Kill;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

import java.time.Duration;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import static io.trinoraster.testing.cluster.S3Cluster.DYNAMIC_CATALOGS;
import static io.trinoraster.testing.cluster.S3Cluster.QUICK_START;
import static io.trinoraster.testing.cluster.S3Cluster.SHORT_TIMEOUTS;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assertions.assertAll;

@Tag("long")
final class TestClusterAtLength
{
    private static final String[] SUITES = {"tables", "files", "functions", "changes", "analysis", "grids", "season", "sources", "cubes", "toolbox"};

    @Test
    void testConformanceWithStaticCatalogs()
    {
        try (S3Cluster cluster = new S3Cluster(_ -> {})) {
            Conformance.check(cluster, SUITES);
        }
    }

    @Test
    void testConformanceWithDynamicCatalogs()
    {
        try (S3Cluster cluster = new S3Cluster(DYNAMIC_CATALOGS)) {
            Conformance.check(cluster, SUITES);
        }
    }

    @Test
    void testEveryKillDuringEveryChange()
    {
        try (S3Cluster cluster = new S3Cluster(QUICK_START)) {
            Kills kills = new Kills(cluster);
            // The two counts share no factor, so each pair comes once
            assertAll(IntStream.range(0, Kill.values().length * Change.values().length).mapToObj(round -> {
                Kill kill = Kill.values()[round % Kill.values().length];
                Change change = Change.values()[round % Change.values().length];
                return reported(kill + " in " + change, () -> kills.check(change, kill));
            }));
        }
    }

    @Test
    void testStorageFaults()
    {
        try (S3Cluster cluster = new S3Cluster(QUICK_START.andThen(SHORT_TIMEOUTS))) {
            StorageFaults faults = new StorageFaults(cluster);
            assertAll(Stream.of(Fault.STALL, Fault.CUT_SHORT, Fault.UNAVAILABLE).flatMap(fault -> Stream.of(
                    reported("Passing " + fault, () -> faults.checkPassing(fault)),
                    reported("Lasting " + fault, () -> faults.checkLasting(fault)))));
        }
    }

    @Test
    void testMixedLoad()
    {
        try (S3Cluster cluster = new S3Cluster(_ -> {})) {
            assertThat(new MixedLoad(cluster, 4096).run(Duration.ofMinutes(Integer.getInteger("minutes", 10)))).isGreaterThan(0.5);
        }
    }

    private static Executable reported(String name, Executable check)
    {
        return () -> {
            Throwable failure = catchThrowable(check::execute);
            System.out.println(name + ": " + requireNonNullElse(failure, "passed"));
            assertThat(failure).as(name).doesNotThrowAnyException();
        };
    }
}
