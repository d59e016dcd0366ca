package io.trinoraster.core.neighbourhoods;

import com.google.common.collect.ImmutableList;
import io.trinoraster.core.model.BandInfo;
import io.trinoraster.core.model.PixelType;

import java.util.OptionalDouble;

import static io.trinoraster.core.model.PixelType.FLOAT64;
import static io.trinoraster.core.model.RasterException.invalid;

public enum FocalStatistic
{
    COUNT, SUM, MEAN, STDDEV, MIN, MAX, MEDIAN, MODE;

    public static FocalStatistic parse(String text)
    {
        for (FocalStatistic statistic : values()) {
            if (text.equalsIgnoreCase(statistic.name())) {
                return statistic;
            }
        }
        throw invalid("Unknown focal statistic '%s'. The statistics are count, sum, mean, stddev, min, max, median and mode", text);
    }

    boolean needsRanks()
    {
        return this == MEDIAN || this == MODE;
    }

    PixelType resultType(PixelType source)
    {
        return switch (this) {
            case MIN, MAX, MODE -> source;
            case COUNT, SUM, MEAN, STDDEV, MEDIAN -> FLOAT64;
        };
    }

    BandInfo resultInfo(BandInfo source)
    {
        return switch (this) {
            case MIN, MAX, MODE -> source;
            case MEAN, MEDIAN -> new BandInfo(OptionalDouble.empty(), source.scale(), source.offset(), source.name(), source.unit(), ImmutableList.of());
            case COUNT, SUM, STDDEV -> BandInfo.PLAIN;
        };
    }
}
