package io.trinoraster.core.outdb;

import com.google.common.collect.ImmutableList;
import io.trinoraster.core.formats.CubeFormat;
import io.trinoraster.core.formats.ascii.AsciiGridFormat;
import io.trinoraster.core.formats.jpeg2000.Jpeg2000Format;
import io.trinoraster.core.formats.pictures.JpegFormat;
import io.trinoraster.core.formats.pictures.PngFormat;
import io.trinoraster.core.formats.raw.HeaderFormat;
import io.trinoraster.core.formats.raw.SrtmFormat;
import io.trinoraster.core.geotiff.GeoTiffFormat;
import io.trinoraster.core.io.FileAccess;
import io.trinoraster.core.io.RasterFile;
import io.trinoraster.core.io.RasterFormat;
import io.trinoraster.core.io.RasterNames;
import io.trinoraster.core.io.Sidecars;
import io.trinoraster.core.io.SourceFile;
import io.trinoraster.core.io.UnplacedFile;
import io.trinoraster.core.model.RasterException;
import io.trinoraster.core.outdb.FileReference.CubeStep;
import io.trinoraster.core.sidecars.FileWithSidecars;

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
            .add(new Jpeg2000Format())
            .add(new PngFormat())
            .add(new JpegFormat())
            .add(new AsciiGridFormat())
            .add(new CubeFormat())
            .build();
    // These have no signature, so they get only the files that are named so or are nothing else
    private static final List<RasterFormat> BARE_FORMATS = ImmutableList.of(new SrtmFormat(), new HeaderFormat());

    private RasterFormats() {}

    static RasterFile open(SourceFile file)
    {
        SourceFile raster = ZippedRaster.isZip(file) ? ZippedRaster.open(file) : file;
        return UnplacedFile.ifUnplaced(FileWithSidecars.open(file.name(), formatOf(raster), raster));
    }

    /**
     * The file as references without sidecars mean it.
     */
    static RasterFile openAlone(SourceFile file)
    {
        return ZippedRaster.isZip(file) ? open(file) : UnplacedFile.ifUnplaced(FileWithSidecars.openAlone(formatOf(file), file));
    }

    private static RasterFormat formatOf(SourceFile file)
    {
        // Bare samples can start like a signature: a height of -40 m does like a JPEG
        Optional<RasterFormat> named = RasterNames.BARE_EXTENSIONS.contains(Sidecars.extension(file.name())) ? bareFormatOf(file) : Optional.empty();
        return named.or(() -> FORMATS.stream().filter(format -> format.recognizes(file)).findFirst())
                .or(() -> bareFormatOf(file))
                .orElseThrow(() -> OtherFormats.unknown(file));
    }

    private static Optional<RasterFormat> bareFormatOf(SourceFile file)
    {
        OtherFormats.check(file);
        return BARE_FORMATS.stream().filter(format -> format.recognizes(file)).findFirst();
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
