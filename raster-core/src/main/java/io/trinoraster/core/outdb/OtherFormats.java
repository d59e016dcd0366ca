package io.trinoraster.core.outdb;

import com.google.common.collect.ImmutableMap;
import io.trinoraster.core.io.Sidecars;
import io.trinoraster.core.io.SourceFile;
import io.trinoraster.core.model.RasterException;

import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Says what a file is that no format reads, and what to do with it.
 */
final class OtherFormats
{
    private static final String CONVERT = "it is %s, which is not supported. Convert it with gdal_translate -of COG";
    private static final Pattern NETCDF = start("CDF[\\x01\\x02\\x05]");
    private static final Pattern HDF5 = start("\\x89HDF\r\n");
    private static final Map<Pattern, String> SIGNATURES = ImmutableMap.<Pattern, String>builder()
            .put(NETCDF, "it is a NetCDF cube. Read it with read_cube")
            .put(HDF5, "it is a NetCDF-4 cube or another HDF5 file. Read NetCDF with read_cube, and convert the subdatasets of other HDF5 with gdal_translate -sds -of COG")
            .put(start("\\x0E\\x03\\x13\\x01"), "it is HDF4, which is not supported. Convert its subdatasets with gdal_translate -sds -of COG")
            .put(start("[\\x00-\\x7F]{0,200}?GRIB...[\\x01\\x02]"), CONVERT.formatted("GRIB"))
            .put(start("EHFA_HEADER_TAG"), CONVERT.formatted("an Erdas Imagine file"))
            .put(start("[\\x01-\\xFF]{0,200}?<VRTDataset"), CONVERT.formatted("a VRT") + ", or read the files that it lists")
            .put(start("NITF0|NSIF0"), CONVERT.formatted("NITF"))
            .put(start("UHL1"), CONVERT.formatted("DTED"))
            .put(start("msid"), CONVERT.formatted("MrSID"))
            .put(start("SQLite format 3"), "it is a GeoPackage or another SQLite file. Convert its raster with gdal_translate -of COG, and read its vectors with read_vectors")
            .put(start("\\x1F\\x8B\\x08[\\x00-\\x1F]"), "it is compressed with gzip. Unpack it with gunzip")
            .put(start(".{257}ustar"), "it is a tar archive. Unpack it with tar -xf")
            .put(start("version https://git-lfs"), "it is only a Git LFS pointer. Fetch the file with git lfs pull")
            .buildOrThrow();

    private OtherFormats() {}

    private static Pattern start(String pattern)
    {
        return Pattern.compile(pattern, Pattern.DOTALL);
    }

    /**
     * Refuses a file by its signature.
     */
    static void check(SourceFile file)
    {
        SIGNATURES.forEach((signature, reason) -> {
            if (signature.matcher(file.head()).lookingAt()) {
                throw file.refusal("%s", reason);
            }
        });
    }

    static void checkZipped(SourceFile member)
    {
        if (NETCDF.matcher(member.head()).lookingAt() || HDF5.matcher(member.head()).lookingAt()) {
            throw member.refusal("it is a NetCDF cube or another HDF5 file in a zip. Unzip it first, and read NetCDF with read_cube");
        }
    }

    static RasterException unknown(SourceFile file)
    {
        String name = file.name();
        if (name.contains(".zarr/") || name.endsWith("/zarr.json") || Set.of("zarray", "zgroup", "zmetadata").contains(Sidecars.extension(name))) {
            return file.refusal("it is part of a Zarr store. Read the store's folder with read_cube");
        }
        if (Sidecars.isSidecar(name)) {
            return file.refusal("it only describes a raster. Give the file with the pixels that lies beside it");
        }
        return file.refusal(switch (Sidecars.extension(name)) {
            case "bil", "bip", "bsq", "flt" -> "it needs the .hdr file that belongs beside it";
            case "adf" -> CONVERT.formatted("an Esri binary grid");
            case "ecw" -> CONVERT.formatted("ECW");
            case "shp", "geojson", "fgb" -> "it holds vectors. Read it with read_vectors";
            default -> "it is not a TIFF, nor any other raster format that can be read. If gdalinfo knows it, convert it with gdal_translate -of COG";
        });
    }
}
