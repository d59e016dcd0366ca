package io.trinoraster.core.formats;

import io.trinoraster.core.cubes.Cube;
import io.trinoraster.core.formats.netcdf.NetCdf;
import io.trinoraster.core.formats.zarr.Zarr;
import io.trinoraster.core.io.FileAccess;
import io.trinoraster.core.io.OutsideFile;
import io.trinoraster.core.io.RasterFile;
import io.trinoraster.core.io.RasterFormat;
import io.trinoraster.core.io.SourceFile;
import io.trinoraster.core.io.ZipArchive;
import io.trinoraster.core.model.RasterException;

import java.util.Arrays;
import java.util.Optional;

import static io.trinoraster.core.cubes.arrays.Refusals.refusal;

/**
 * NetCDF files and Zarr stores. They are no single raster, so only a reference to one of their steps opens as a file.
 */
public final class CubeFormat
        implements RasterFormat
{
    private static final byte[] GZIP_SIGNATURE = {0x1F, (byte) 0x8B};

    /**
     * The file or store at a location, or empty if there is neither.
     */
    public static Optional<Cube> open(FileAccess access, String uri)
    {
        // Many servers answer for a folder with a page, and an object store may have an empty object for it
        Optional<OutsideFile> file = uri.endsWith(".zarr") ? Optional.empty() : access.store().findSidecar(uri);
        if (file.filter(present -> NetCdf.recognizes(access, present)).isPresent()) {
            return Optional.of(NetCdf.open(access, file.get()));
        }
        Optional<Cube> store = Zarr.open(access, uri);
        if (store.isEmpty()) {
            // Asked again, so that a refusal is reported
            access.store().find(uri).filter(present -> present.length() > 0).ifPresent(other -> {
                throw refusal(uri, "%s", whyNoCube(other));
            });
        }
        return store;
    }

    private static String whyNoCube(OutsideFile file)
    {
        if (ZipArchive.isZip(file)) {
            return "it is a zip, and a cube cannot be read inside one. Unzip it first";
        }
        if (file.length() >= GZIP_SIGNATURE.length && Arrays.equals(file.read(0, GZIP_SIGNATURE.length), GZIP_SIGNATURE)) {
            return "it is compressed with gzip. Unpack it with gunzip";
        }
        return "it is neither a NetCDF file nor a Zarr store. read_rasters reads other rasters, and gdal_translate -of netCDF converts GRIB and HDF4";
    }

    public static RasterException storeIsNoRaster(String uri)
    {
        return refusal(uri, "it is a Zarr store. Read it with read_cube");
    }

    @Override
    public boolean recognizes(SourceFile file)
    {
        return false;
    }

    @Override
    public RasterFile open(SourceFile file)
    {
        throw file.refusal("it is a cube. Read it with read_cube");
    }

    @Override
    public Optional<RasterFile> openStep(FileAccess access, String uri, String variable, long step)
    {
        return open(access, uri)
                .filter(cube -> cube.has(variable))
                .map(cube -> cube.layer(variable))
                .filter(layer -> step >= 0 && step < layer.stepCount())
                .map(layer -> layer.step(step));
    }
}
