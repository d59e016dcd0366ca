"""Writes what GDAL reads from files: dump.py OUTPUT PATH..., where a folder stands for the TIFFs under it. GdalDump reads the result."""
import pathlib
import struct
import sys

import numpy
from osgeo import gdal

gdal.UseExceptions()
gdal.SetConfigOption("GDAL_PAM_ENABLED", "NO")
out = open(sys.argv[1], "wb")


def integers(*values):
    out.write(struct.pack(">%di" % len(values), *values))


def doubles(*values):
    out.write(struct.pack(">%dd" % len(values), *values))


def text(value):
    encoded = value if isinstance(value, bytes) else value.encode("utf-8", "replace")
    integers(len(encoded))
    out.write(encoded)


def windows(band):
    """The whole band, or of a huge sparse one the stored blocks and the first block."""
    if band.XSize * band.YSize < 70_000_000:
        return [(0, y, band.XSize, min(1024, band.YSize - y)) for y in range(0, band.YSize, 1024)]
    width, height = band.GetBlockSize()
    return [
        (x * width, y * height, width, height)
        for y in range(band.YSize // height)
        for x in range(band.XSize // width)
        if x + y == 0 or band.GetMetadataItem("BLOCK_OFFSET_%d_%d" % (x, y), "TIFF")
    ]


def read(band, signed_bytes, window):
    samples = band.ReadAsArray(*window)
    valid = band.GetMaskBand().ReadAsArray(*window) != 0
    if signed_bytes:
        # Before 3.7 GDAL reads these as unsigned, and misses a negative nodata value
        samples = samples.view(numpy.int8)
    # GDAL ignores nodata where there is a mask; here both count
    if samples.dtype.kind == "f":
        valid &= ~numpy.isnan(samples)
    if band.GetNoDataValue() is not None and (signed_bytes or band.GetMaskFlags() in (0, gdal.GMF_PER_DATASET)):
        valid &= samples != band.GetNoDataValue()
    return samples.astype(numpy.float64) if samples.dtype.itemsize == 8 else samples, valid


def dump(path):
    dataset = gdal.Open(str(path))
    bands = [dataset.GetRasterBand(number + 1) for number in range(dataset.RasterCount)]
    signed_bytes = bands[0].GetMetadataItem("PIXELTYPE", "IMAGE_STRUCTURE") == "SIGNEDBYTE"
    text(str(path))
    text(dataset.GetMetadataItem("COMPRESSION", "IMAGE_STRUCTURE") or "")
    text(read(bands[0], signed_bytes, (0, 0, 1, 1))[0].dtype.name)
    crs = dataset.GetSpatialRef()
    text((crs.GetAuthorityCode(None) or crs.ExportToProj4()) if crs else "")
    integers(dataset.RasterXSize, dataset.RasterYSize)
    doubles(*dataset.GetGeoTransform())
    tags = dataset.GetMetadata()
    integers(len(tags))
    for name, value in tags.items():
        text(name)
        text(value)
    integers(len(bands))
    for band in bands:
        no_data = band.GetNoDataValue()
        integers(no_data is not None)
        doubles(no_data or 0, band.GetScale() or 1, band.GetOffset() or 0)
        text(band.GetDescription())
        text(band.GetUnitType())
        table = band.GetColorTable()
        integers(table.GetCount() if table else 0)
        for index in range(table.GetCount() if table else 0):
            red, green, blue, alpha = table.GetColorEntry(index)
            out.write(bytes([alpha, red, green, blue]))
    levels = [bands] + [[band.GetOverview(level) for band in bands] for level in range(bands[0].GetOverviewCount())]
    integers(len(levels))
    for level in levels:
        parts = windows(level[0])
        integers(level[0].XSize, level[0].YSize, len(parts))
        for window in parts:
            integers(*window)
            for band in level:
                samples, valid = read(band, signed_bytes, window)
                out.write(samples.astype(samples.dtype.newbyteorder("<"), copy=False).tobytes())
                out.write(valid.tobytes())


for argument in map(pathlib.Path, sys.argv[2:]):
    for file in sorted(argument.rglob("*.tif")) if argument.is_dir() else [argument]:
        dump(file)
out.close()
