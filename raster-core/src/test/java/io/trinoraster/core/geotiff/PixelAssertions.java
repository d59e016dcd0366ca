package io.trinoraster.core.geotiff;

import io.trinoraster.core.model.Pixels;

import java.util.Arrays;
import java.util.Objects;

import static java.lang.Math.min;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

public final class PixelAssertions
{
    private static final int RUN = 4096;

    private PixelAssertions() {}

    /**
     * The same pixels are valid, and have the same values.
     */
    public static void assertSameValues(String what, Pixels actual, Pixels expected)
    {
        assertThat(actual.window()).as(what).isEqualTo(expected.window());
        double[] actualRun = new double[RUN];
        double[] expectedRun = new double[RUN];
        for (int start = 0; start < actual.size(); start += RUN) {
            int length = min(RUN, actual.size() - start);
            actual.readValues(start, length, actualRun, 0);
            expected.readValues(start, length, expectedRun, 0);
            int index = Arrays.mismatch(actualRun, 0, length, expectedRun, 0, length);
            if (index >= 0) {
                fail("%s: column %s, row %s is %s, not %s", what, (start + index) % actual.width(), (start + index) / actual.width(), actualRun[index], expectedRun[index]);
            }
        }
    }

    /**
     * Also the samples under the mask are the same, so that GDAL's checksums are.
     */
    public static void assertSameSamples(String what, Pixels actual, Pixels expected)
    {
        assertSameValues(what, actual, expected);
        assertThat(Objects.deepEquals(actual.samples(), expected.samples())).as("%s: samples of invalid pixels", what).isTrue();
    }
}
