package io.trinoraster.core.geotiff;

import io.trinoraster.core.crs.GeoKeys;
import io.trinoraster.core.crs.definition.Epsg;
import io.trinoraster.core.io.OtherPlacement;
import io.trinoraster.core.io.WorldFile;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.RasterException;

import java.util.Arrays;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

import static io.trinoraster.core.geotiff.TiffException.damaged;
import static java.lang.Math.abs;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

/**
 * Where a file lies on Earth.
 *
 * @param otherPlacement what places a file that has no grid, if anything does
 * @param verticalScale with the offset, what turns samples into heights of a vertical CRS
 */
record Georeference(Optional<Grid> grid, Optional<OtherPlacement> otherPlacement, long placementBytes, Crs crs, Optional<String> areaOrPoint, double verticalScale, double verticalOffset, Optional<String> heightUnit)
{
    static final int RASTER_TYPE_KEY = 1025;
    static final int PIXEL_IS_AREA = 1;
    static final int PIXEL_IS_POINT = 2;
    static final int KEY_LENGTH = 4;

    private static final int VERTICAL_CRS_KEY = 4096;
    private static final int VERTICAL_UNIT_KEY = 4099;
    private static final int TIEPOINT_LENGTH = 6;
    private static final int MATRIX_LENGTH = 16;
    private static final int RPC_ERROR_TERMS = 2;

    static Georeference of(Directory directory, int width, int height)
    {
        long[] keyValues = directory.integers(Tag.GEO_KEY_DIRECTORY);
        int[] keys = new int[keyValues.length];
        for (int i = 0; i < keys.length; i++) {
            keys[i] = (int) keyValues[i];
        }
        int rasterType = key(keys, RASTER_TYPE_KEY);
        double[] scale = directory.doubles(Tag.MODEL_PIXEL_SCALE);
        double[] tiepoints = directory.doubles(Tag.MODEL_TIEPOINT);
        double[] matrix = directory.doubles(Tag.MODEL_TRANSFORMATION);
        try {
            Optional<Grid> grid = Optional.empty();
            if (scale.length >= 2 && scale[0] != 0 && scale[1] != 0 && tiepoints.length >= TIEPOINT_LENGTH) {
                // Writers that store a negative scale mean north-up all the same, and GDAL reads them so
                double scaleY = -abs(scale[1]);
                grid = Optional.of(new Grid(width, height, tiepoints[3] - tiepoints[0] * scale[0], tiepoints[4] - tiepoints[1] * scaleY, scale[0], scaleY, 0, 0));
            }
            else if (matrix.length == MATRIX_LENGTH) {
                grid = Optional.of(new Grid(width, height, matrix[3], matrix[7], matrix[0], matrix[5], matrix[1], matrix[4]));
            }
            if (rasterType == PIXEL_IS_POINT) {
                grid = grid.map(WorldFile::centerToCorner);
            }

            Crs crs = Crs.NONE;
            if (keys.length > KEY_LENGTH) {
                // Keys index the text by byte
                crs = GeoKeys.decode(keys, directory.doubles(Tag.GEO_DOUBLE_PARAMETERS), new String(directory.bytes(Tag.GEO_ASCII_PARAMETERS), ISO_8859_1));
            }
            Optional<OtherPlacement> otherPlacement = Optional.empty();
            if (grid.isEmpty() && tiepoints.length >= TIEPOINT_LENGTH) {
                otherPlacement = Optional.of(OtherPlacement.controlPoints(controlPoints(tiepoints, rasterType == PIXEL_IS_POINT ? 0.5 : 0), crs));
            }
            else if (grid.isEmpty() && directory.has(Tag.RPC_COEFFICIENTS)) {
                otherPlacement = Optional.of(OtherPlacement.rationalPolynomials(Arrays.stream(directory.doubles(Tag.RPC_COEFFICIENTS)).skip(RPC_ERROR_TERMS).toArray()));
            }
            long placementBytes = (long) tiepoints.length * Double.BYTES;
            Optional<String> areaOrPoint = rasterType == 0 ? Optional.empty() : Optional.of(rasterType == PIXEL_IS_POINT ? "Point" : "Area");
            Optional<String> heightUnit = Epsg.heightUnit(key(keys, VERTICAL_CRS_KEY), key(keys, VERTICAL_UNIT_KEY));
            if (key(keys, VERTICAL_CRS_KEY) != 0 && scale.length > 2 && scale[2] != 0 && tiepoints.length >= TIEPOINT_LENGTH) {
                double offset = tiepoints[5] - tiepoints[2] * scale[2];
                if (!Double.isFinite(offset)) {
                    throw damaged("its vertical scale is %s and its vertical offset %s", scale[2], offset);
                }
                return new Georeference(grid, otherPlacement, placementBytes, crs, areaOrPoint, scale[2], offset, heightUnit);
            }
            return new Georeference(grid, otherPlacement, placementBytes, crs, areaOrPoint, 1, 0, heightUnit);
        }
        catch (RasterException e) {
            if (e.kind() != RasterException.Kind.INVALID) {
                throw e;
            }
            throw damaged(e, "its georeference is not valid");
        }
    }

    private static int key(int[] keys, int key)
    {
        for (int i = KEY_LENGTH; i + KEY_LENGTH <= keys.length; i += KEY_LENGTH) {
            if (keys[i] == key && keys[i + 1] == 0) {
                return keys[i + 3];
            }
        }
        return 0;
    }

    private static double[] controlPoints(double[] tiepoints, double pixelShift)
    {
        return IntStream.range(0, tiepoints.length / TIEPOINT_LENGTH)
                .map(point -> point * TIEPOINT_LENGTH)
                .mapToObj(start -> DoubleStream.of(tiepoints[start] + pixelShift, tiepoints[start + 1] + pixelShift, tiepoints[start + 3], tiepoints[start + 4]))
                .flatMapToDouble(point -> point)
                .toArray();
    }
}
