package io.trinoraster.core.outdb;

import com.google.common.collect.ImmutableList;
import io.trinoraster.core.formats.CubeFormat;
import io.trinoraster.core.formats.ascii.AsciiGridFormat;
import io.trinoraster.core.geotiff.GeoTiffFormat;
import io.trinoraster.core.io.FileAccess;
import io.trinoraster.core.io.RasterFile;
import io.trinoraster.core.io.RasterFormat;
import io.trinoraster.core.io.SourceFile;
import io.trinoraster.core.model.RasterException;
import io.trinoraster.core.outdb.FileReference.CubeStep;

import java.util.List;
import java.util.Optional;

import static io.trinoraster.core.model.RasterException.Kind.READ_FAILED;

/**
 * The formats that can be read. The first that recognizes a file opens it.
 */
final class RasterFormats
{
    private static final List<RasterFormat> FORMATS = ImmutableList.<RasterFormat>builder()
            .add(new GeoTiffFormat())
            .add(new AsciiGridFormat())
            .add(new CubeFormat())
            .build();

    private RasterFormats() {}

    static RasterFile open(SourceFile file)
    {
        return FORMATS.stream()
                .filter(format -> format.recognizes(file))
                .findFirst()
                .orElseGet(FORMATS::getFirst)
                .open(file);
    }

    static RasterFile openStep(FileAccess access, String uri, CubeStep step)
    {
        return FORMATS.stream()
                .map(format -> format.openStep(access, uri, step.variable(), step.step()))
                .flatMap(Optional::stream)
                .findFirst()
                .orElseThrow(() -> new RasterException(READ_FAILED, "%s no longer holds the cube that this raster refers to. Load it again".formatted(uri)));
    }
}
