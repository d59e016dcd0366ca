package io.trinoraster.core.outdb;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import io.trinoraster.core.io.Scaling;

import java.util.List;

import static io.trinoraster.core.model.RasterException.invalid;

/**
 * How to refer to a file, from text of the form {@code key=value;key=value}.
 */
public record ReaderOptions(Scaling scaling, int overview)
{
    private static final String RESCALE = "raster.reader.auto-rescale";
    private static final String OVERVIEW = "raster.reader.overview";

    public static ReaderOptions parse(String text)
    {
        Scaling scaling = Scaling.APPLY;
        int overview = 0;
        for (String option : Splitter.on(';').trimResults().omitEmptyStrings().split(text)) {
            List<String> parts = Splitter.on('=').limit(2).trimResults().splitToList(option);
            if (parts.size() != 2) {
                throw invalid("Reader options have the form key=value;key=value");
            }
            String value = parts.getLast();
            switch (parts.getFirst()) {
                case RESCALE -> scaling = switch (Ascii.toLowerCase(value)) {
                    case "true" -> Scaling.APPLY;
                    case "false" -> Scaling.KEEP;
                    default -> throw invalid("%s is true or false, not '%s'", RESCALE, value);
                };
                case OVERVIEW -> {
                    if (!value.matches("\\d{1,9}")) {
                        throw invalid("%s is 0 or the number of an overview, not '%s'", OVERVIEW, value);
                    }
                    overview = Integer.parseInt(value);
                }
                // The value stays out of the message, as it may be a secret
                default -> throw invalid("Unknown reader option '%s'. The options are %s and %s; file system settings and credentials belong in etc/raster.properties", parts.getFirst(), RESCALE, OVERVIEW);
            }
        }
        return new ReaderOptions(scaling, overview);
    }
}
