package io.trinoraster.core.formats.jpeg2000;

import io.trinoraster.core.geotiff.GeoTiff;
import io.trinoraster.core.io.ArraySource;
import io.trinoraster.core.io.ByteSource;
import io.trinoraster.core.io.OtherPlacement;
import io.trinoraster.core.io.RasterFile;
import io.trinoraster.core.model.BandInfo;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.PixelType;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.stream.IntStream;

import static java.lang.Math.max;
import static java.util.Collections.nCopies;

/**
 * All that is known of a JPEG 2000 file before its tiles are looked at.
 *
 * @param alpha the band that hides pixels of the others
 */
record Header(Codestream stream, Grid grid, Crs crs, Optional<OtherPlacement> otherPlacement, PixelType type, List<BandInfo> bands, OptionalInt alpha, int overviews)
{
    // As in GDAL
    private static final int SMALLEST_OVERVIEW = 128;

    static Header read(ByteSource source)
    {
        Boxes boxes = new Boxes(source);
        Codestream stream = boxes.codestream();
        int width = stream.image().width();
        int height = stream.image().height();
        int count = stream.components().size();

        Optional<RasterFile> geoTiff = boxes.geoTiff().map(bytes -> GeoTiff.open(new ArraySource(source.name(), bytes)));
        Optional<Grid> tiffGrid = geoTiff.filter(RasterFile::hasGrid)
                .map(tiff -> tiff.grid(0))
                .map(grid -> new Grid(width, height, grid.upperLeftX(), grid.upperLeftY(), grid.scaleX(), grid.scaleY(), grid.skewX(), grid.skewY()));
        Optional<Crs> tiffCrs = geoTiff.map(RasterFile::crs).filter(crs -> !crs.isNone());
        Optional<GmlPlacement> gml = boxes.gml().filter(_ -> tiffGrid.isEmpty() || tiffCrs.isEmpty()).flatMap(text -> GmlPlacement.parse(text, width, height));

        BandInfo band = new BandInfo(OptionalDouble.empty(), 1, 0, Optional.empty(), Optional.empty(), count == 1 ? boxes.colorTable() : List.of());
        int levels = IntStream.range(0, count).map(component -> stream.parameters().coding(component).levels()).min().orElseThrow();
        int overviews = 0;
        while (overviews < levels && max(width, height) >> overviews > SMALLEST_OVERVIEW && !stream.image().reduce(overviews + 1).isEmpty()) {
            overviews++;
        }
        return new Header(
                stream,
                tiffGrid.or(() -> gml.map(GmlPlacement::grid)).orElseGet(() -> Grid.unreferenced(width, height)),
                tiffCrs.or(() -> gml.map(GmlPlacement::crs)).orElse(Crs.NONE),
                geoTiff.flatMap(RasterFile::otherPlacement),
                stream.components().stream().map(Header::pixelType).reduce(PixelType::widen).orElseThrow(),
                nCopies(count, band),
                boxes.alpha().stream().filter(alpha -> alpha == count - 1 && (count == 2 || count == 4)).findAny(),
                overviews);
    }

    private static PixelType pixelType(Codestream.Component component)
    {
        if (component.precision() <= Byte.SIZE) {
            return component.signed() ? PixelType.INT8 : PixelType.UINT8;
        }
        if (component.precision() <= Short.SIZE) {
            return component.signed() ? PixelType.INT16 : PixelType.UINT16;
        }
        return component.signed() ? PixelType.INT32 : PixelType.UINT32;
    }

    long retainedBytes()
    {
        return 4096 + 40L * stream.listedParts().size() + 128L * bands.size() + 20L * bands.getFirst().colorTable().size();
    }
}
