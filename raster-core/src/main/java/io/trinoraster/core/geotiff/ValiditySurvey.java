package io.trinoraster.core.geotiff;

import com.google.common.primitives.Booleans;
import io.trinoraster.core.geotiff.ValidityPlan.Masking;
import io.trinoraster.core.model.PixelSource;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Window;

import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;

import static io.trinoraster.core.geotiff.ValidityPlan.validity;

/**
 * Finds the {@link ValidityPlan} of a {@link SpooledImage} block by block. A nodata value that all its bands share already says everything.
 */
final class ValiditySurvey
{
    private final List<? extends PixelSource> bands;
    private boolean anyInvalid;
    private boolean alike = true;
    private boolean followsAlpha;

    private ValiditySurvey(Resolution image)
    {
        bands = image.bands();
        followsAlpha = (bands.size() == 2 || bands.size() == 4) && (image.type() == PixelType.UINT8 || image.type() == PixelType.UINT16);
    }

    static ValidityPlan plan(Resolution image, List<OptionalDouble> noData, Iterable<Window> blocks)
    {
        OptionalDouble first = noData.getFirst();
        boolean common = noData.stream().allMatch(first::equals);
        if (common && first.isPresent()) {
            return new ValidityPlan(first, Masking.NONE);
        }
        ValiditySurvey survey = new ValiditySurvey(image);
        survey.followsAlpha &= common;
        for (Window block : blocks) {
            if (image.hasData().test(block)) {
                survey.add(block);
            }
            else {
                survey.anyInvalid = true;
            }
            if (survey.anyInvalid && !image.type().isInteger()) {
                return new ValidityPlan(OptionalDouble.of(Double.NaN), Masking.NONE);
            }
        }
        return new ValidityPlan(OptionalDouble.empty(), survey.masking());
    }

    private void add(Window block)
    {
        boolean[] first = validity(bands.getFirst().read(block));
        anyInvalid |= Booleans.contains(first, false);
        for (int band = 1; band < bands.size(); band++) {
            Pixels pixels = bands.get(band).read(block);
            boolean same = Arrays.equals(validity(pixels), first);
            anyInvalid |= !same;
            alike &= same;
            followsAlpha = followsAlpha && (band < bands.size() - 1 ? same : isAlphaOf(pixels, first));
        }
    }

    private static boolean isAlphaOf(Pixels alpha, boolean[] valid)
    {
        for (int i = 0; i < valid.length; i++) {
            if (valid[i] != alpha.value(i) > 0) {
                return false;
            }
        }
        return true;
    }

    private Masking masking()
    {
        if (!anyInvalid) {
            return Masking.NONE;
        }
        if (alike) {
            return Masking.SHARED;
        }
        return followsAlpha ? Masking.ALPHA_BAND : Masking.PER_BAND;
    }
}
