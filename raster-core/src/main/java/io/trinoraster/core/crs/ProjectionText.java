package io.trinoraster.core.crs;

import com.google.common.base.CharMatcher;
import io.trinoraster.core.crs.definition.ArcInfoProjection;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.RasterException;

/**
 * The CRS in a {@code .prj} file or a header.
 */
public final class ProjectionText
{
    private ProjectionText() {}

    /**
     * From WKT or ArcInfo's keywords. Other text is kept as it is: the pixels stay usable, and a spatial use fails naming it.
     */
    public static Crs parse(String projection)
    {
        String text = CharMatcher.whitespace().or(CharMatcher.anyOf("\uFEFF\0")).trimFrom(projection);
        try {
            if (text.isEmpty()) {
                return Crs.NONE;
            }
            return CrsCodes.identify(ArcInfoProjection.recognizes(text) ? ArcInfoProjection.parse(text) : CoordinateSystems.parse(text));
        }
        catch (RasterException e) {
            if (e.kind() != RasterException.Kind.INVALID) {
                throw e;
            }
            return Crs.ofText(text);
        }
    }
}
