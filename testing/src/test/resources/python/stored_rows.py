"""Writes files for the server to load, and checks what trino_raster.py makes of the stored rows."""

import base64
import json
import sys
from pathlib import Path

import numpy as np
from osgeo import gdal, gdal_array, osr

gdal.UseExceptions()
TYPES = ("uint8", "int8", "uint16", "int16", "uint32", "int32", "float32", "float64")
SHAPE = (131, 150)


def bands_of(dtype):
    """Between them, the bands take every method of their type."""
    random = np.random.default_rng(1)
    y, x = np.indices(SHAPE)
    noise = np.frombuffer(random.bytes(x.size * np.dtype(dtype).itemsize), dtype).reshape(SHAPE)
    classes = np.array([3, 100, 41, 77])[random.integers(0, 4, SHAPE)[y // 9, x // 7]]
    walk = random.integers(-3, 4, SHAPE).cumsum(axis=0)
    return np.stack([band.astype(dtype) for band in (0 * x + 7, noise, classes, walk, y * y // 3 + x * y, walk << (y % 12))])


def write(path, bands, crs="EPSG:32633", nodata=None, mask=None, scale=None):
    signed_bytes = bands.dtype == np.int8 and not hasattr(gdal, "GDT_Int8")
    bands = bands.view(np.uint8) if signed_bytes else bands
    kind = gdal_array.NumericTypeCodeToGDALTypeCode(bands.dtype.type)
    file = gdal.GetDriverByName("GTiff").Create(str(path), SHAPE[1], SHAPE[0], len(bands), kind, ["PIXELTYPE=SIGNEDBYTE"] * signed_bytes)
    file.SetGeoTransform((500000, 10, 1, 4000000, 2, -20))
    file.SetSpatialRef(reference_system(crs))
    for number, samples in enumerate(bands, 1):
        band = file.GetRasterBand(number)
        band.WriteArray(samples)
        if nodata is not None:
            band.SetNoDataValue(nodata)
        if scale is not None:
            band.SetScale(scale)
            band.SetOffset(-0.1)
    if mask is not None:
        gdal.SetConfigOption("GDAL_TIFF_INTERNAL_MASK", "YES")
        file.CreateMaskBand(gdal.GMF_PER_DATASET)
        file.GetRasterBand(1).GetMaskBand().WriteArray(mask * np.uint8(255))


def reference_system(text):
    system = osr.SpatialReference()
    system.SetFromUserInput(text)
    return system


def write_files(folder):
    for dtype in TYPES:
        write(folder / f"{dtype}.tif", bands_of(dtype))
    bands = bands_of("uint16")
    write(folder / "nodata.tif", bands, nodata=41, crs="+proj=laea +lat_0=12 +lon_0=34 +datum=WGS84")
    write(folder / "tenths.tif", (bands[2:3] / 10).astype("float32"), nodata=4.1)
    write(folder / "masked.tif", bands, mask=bands[2] > 50)
    write(folder / "scaled.tif", bands, nodata=41, scale=0.0001)
    write(folder / "many.tif", np.concatenate([bands, bands + 1, bands + 2]))


def stored_rows(path):
    def restore(fields):
        if "bytes" in fields:
            return base64.b64decode(fields["bytes"])
        return float(fields["double"]) if "double" in fields else fields

    return json.loads(path.read_text(), object_hook=restore)


def assert_pixels(pixels, expected, valid, name):
    np.testing.assert_array_equal(~np.ma.getmaskarray(pixels), valid, name)
    np.testing.assert_array_equal(pixels.data[valid], expected[valid], name)


def check_files(rows, module):
    methods = set()
    decode_block = module._decode_block
    module._decode_block = lambda block, *targets: (methods.add(block[0] & 127), decode_block(block, *targets))
    for name, value in rows.items():
        raster, file = module.read(value), gdal.Open(name.removeprefix("file://"))
        assert raster.transform == file.GetGeoTransform(), name
        assert reference_system(raster.crs).ExportToProj4() == file.GetSpatialRef().ExportToProj4(), name
        assert len(raster.pixels) == file.RasterCount, name
        for number, pixels in enumerate(raster.pixels, 1):
            band = file.GetRasterBand(number)
            expected = band.ReadAsArray()
            if band.GetScale() not in (None, 1):
                assert value["raster_format_version"] == 2 and value[f"pixels_{number}"][:2] == bytes(2), name
                expected = expected.astype(float) * band.GetScale() + band.GetOffset()
            assert pixels.dtype == expected.dtype, name
            assert_pixels(pixels, expected, (band.GetMaskBand().ReadAsArray() > 0) & ~np.isnan(expected), name)
        assert module.read(value, [file.RasterCount]).pixels.tobytes() == raster.pixels[-1:].tobytes(), name
    print(len(rows), sorted(methods))


def check_fixtures(rows, module):
    """The values are those of fixtures/create.sql."""
    y, x = np.indices((3, 70))
    squares = (70 * y + x) ** 2 % 101
    bands = {name: [squares] for name in (*TYPES, "nodata", "masked")}
    bands.update(bands=[0 * x + number for number in range(1, 19)], smooth=[x + 1000 * y], classes=[x // 20])
    valid = {"nodata": squares != 0, "masked": squares >= 50}
    for name, expected in bands.items():
        raster = module.read(rows[name])
        assert raster[1:] == ((500000, 10, 0, 4000000, 0, -10), "EPSG:32633"), name
        assert_pixels(raster.pixels, np.stack(expected), np.stack([valid.get(name, x >= 0)] * len(expected)), name)
    assert module.read(rows["null"]) is None
    for value in (rows["reference"], {**rows["uint8"], "raster_format_version": 3}):
        try:
            module.read(value)
        except ValueError as error:
            print(error)


if sys.argv[1] == "write":
    write_files(Path(sys.argv[2]))
else:
    sys.path.insert(0, sys.argv[3])
    import trino_raster

    {"files": check_files, "fixtures": check_fixtures}[sys.argv[1]](stored_rows(Path(sys.argv[2])), trino_raster)
