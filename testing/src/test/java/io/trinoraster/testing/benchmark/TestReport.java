package io.trinoraster.testing.benchmark;

import com.fasterxml.jackson.databind.json.JsonMapper;
import com.google.common.collect.ImmutableList;
import io.trinoraster.testing.benchmark.Results.ColdStart;
import org.junit.jupiter.api.Test;

import java.io.IOException;

import static io.trinoraster.testing.benchmark.Contestant.GDAL;
import static io.trinoraster.testing.benchmark.Contestant.OURS;
import static io.trinoraster.testing.benchmark.Contestant.OURS_TENTH;
import static io.trinoraster.testing.benchmark.Contestant.SEDONA;
import static io.trinoraster.testing.benchmark.Workload.CUBE;
import static io.trinoraster.testing.benchmark.Workload.NDVI;
import static io.trinoraster.testing.benchmark.Workload.REMOTE_TABLE;
import static org.assertj.core.api.Assertions.assertThat;

final class TestReport
{
    @Test
    void testGoals()
    {
        assertThat(Report.markdown(ndviAndCube()))
                .contains("| ndvi | 0.25 (0.5) | 7.5 (15) | 0.125 (0.25) | 30 (≥ 25: met) | 0.5 (≥ 1: **missed**) |")
                .contains("| ndvi | 20 | 2 | 0.75 | 10 | 12 | 8 | 6 (≥ 5: met) | 3 (≤ 2: **missed**) |")
                .contains("| cube | 0.5 | 4 | 8 (≤ 12: met) |")
                .endsWith(
                        """
                        - `ndvi`: 0.5 times GDAL's speed, for a goal of ≥ 1
                        - `ndvi`: 3 times the warm time in the third run, for a goal of ≤ 2
                        """);
    }

    @Test
    void testJson()
            throws IOException
    {
        JsonMapper json = new JsonMapper();
        assertThat(json.readTree(ndviAndCube().toJson())).isEqualTo(json.readTree(
                """
                {"problems": [], "workloads": {
                    "cube": {"ours": 4.0, "ours_tenth": 0.5},
                    "ndvi": {"ours": 0.25, "sedona": 7.5, "gdal": 0.125, "ours_start": 20.0, "ours_first": 2.0, "ours_third": 0.75,
                             "sedona_start": 10.0, "sedona_first": 12.0, "sedona_third": 8.0}}}
                """));
    }

    @Test
    void testProblems()
    {
        Results results = ndviAndCube();
        results.add(CUBE, GDAL, run(9, 100.01));
        results.add(REMOTE_TABLE, OURS, run(1, 0.4));
        results.addFailure("sedona warp");
        assertThat(results.problems()).containsExactly(
                "sedona warp failed",
                "remote-table: we answer [0.4], but the local table answers [0.3]",
                "cube: we answer [100.0], but gdal answers [100.01]");
    }

    private static Results ndviAndCube()
    {
        Results results = new Results();
        results.add(NDVI, OURS, run(0.25, 0.3));
        results.add(NDVI, SEDONA, run(7.5, 0.3));
        results.add(NDVI, GDAL, run(0.125, 0.3));
        results.add(NDVI, OURS, new ColdStart(20, run(2, 0.3), run(0.75, 0.3)));
        results.add(NDVI, SEDONA, new ColdStart(10, run(12, 0.3), run(8, 0.3)));
        results.add(CUBE, OURS, run(4, 100));
        results.add(CUBE, OURS_TENTH, run(0.5, 10));
        return results;
    }

    private static Measurement run(double seconds, double answer)
    {
        return new Measurement(seconds, 2 * seconds, 0, 0, ImmutableList.of(answer));
    }
}
