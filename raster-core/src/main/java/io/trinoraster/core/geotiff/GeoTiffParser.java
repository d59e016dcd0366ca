package io.trinoraster.core.geotiff;

import com.google.common.collect.ImmutableList;
import io.trinoraster.core.io.ByteSource;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.trinoraster.core.model.PixelType.UINT8;

/**
 * Finds a file's first image with its overviews and masks. Further pages are left alone, as GDAL leaves them.
 */
final class GeoTiffParser
{
    // Two for each halving of the largest width
    private static final int MAX_DIRECTORIES = 64;

    private GeoTiffParser() {}

    static GeoTiff parse(ByteSource source)
    {
        TiffInput input = new TiffInput(source);
        Directory first = new Directory(input, input.firstDirectory());
        SampleFormat format = SampleFormat.of(first);
        NoData noData = NoData.of(first.text(Tag.GDAL_NODATA), format);
        TiffImage full = new TiffImage(first, noData);
        BlockLayout layout = full.layout();
        Georeference georeference = Georeference.of(first, layout.width(), layout.height());
        Description description = Description.of(first, format, layout.bands(), noData.value(), georeference);

        List<TiffImage> resolutions = new ArrayList<>(ImmutableList.of(full));
        List<TiffImage> masks = new ArrayList<>();
        Set<Long> seen = new HashSet<>();
        long position = first.next();
        while (position != 0 && seen.size() < MAX_DIRECTORIES && seen.add(position)) {
            Directory directory = new Directory(input, position);
            long subfileType = directory.integer(Tag.NEW_SUBFILE_TYPE, 0);
            long bands = directory.integer(Tag.SAMPLES_PER_PIXEL, 1);
            if ((subfileType & Tag.SUBFILE_MASK) != 0) {
                if ((bands == 1 || bands == layout.bands()) && SampleFormat.of(directory).pixelType() == UINT8) {
                    masks.add(new TiffImage(directory, NoData.NONE));
                }
            }
            else if ((subfileType & Tag.SUBFILE_OVERVIEW) == 0) {
                break;
            }
            else if (bands == layout.bands() && SampleFormat.of(directory).pixelType() == format.pixelType()) {
                resolutions.add(new TiffImage(directory, noData));
            }
            position = directory.next();
        }

        List<TiffImage> images = ImmutableList.<TiffImage>builder().addAll(resolutions).addAll(masks).build();
        List<WindowReader> readers = IntStream.range(0, resolutions.size())
                .mapToObj(image -> new WindowReader(images, image, findMask(images, resolutions.size(), images.get(image).layout()), description.bandMask()))
                .collect(toImmutableList());
        return new GeoTiff(source.name(), images, readers, georeference, description);
    }

    private static OptionalInt findMask(List<TiffImage> images, int firstMask, BlockLayout layout)
    {
        for (int image = firstMask; image < images.size(); image++) {
            BlockLayout mask = images.get(image).layout();
            if (mask.width() == layout.width() && mask.height() == layout.height()) {
                return OptionalInt.of(image);
            }
        }
        return OptionalInt.empty();
    }
}
