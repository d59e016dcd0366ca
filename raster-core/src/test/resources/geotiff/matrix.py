"""Has GDAL write a small TIFF for each combination of options into a folder."""
import itertools
import sys

import numpy
from osgeo import gdal, gdal_array, osr

gdal.UseExceptions()
gdal.SetConfigOption("GDAL_PAM_ENABLED", "NO")
gdal.SetConfigOption("GDAL_TIFF_INTERNAL_MASK", "YES")
random = numpy.random.default_rng(1)
WIDTH, HEIGHT = 75, 53
TYPES = ["uint8", "int8", "uint16", "int16", "uint32", "int32", "uint64", "int64", "float32", "float64"]
LAYOUTS = [["TILED=YES", "BLOCKXSIZE=32", "BLOCKYSIZE=48"], ["BLOCKYSIZE=16"], ["BLOCKYSIZE=53"]]
numbers = itertools.count()


def pick(choices):
    return choices[random.integers(len(choices))]


def values(kind, bands, bits=None, size=(HEIGHT, WIDTH)):
    """Waves with noise and flat patches, so that coders use all their modes."""
    dtype = numpy.dtype(kind)
    rows, columns = numpy.indices(size)
    unit = numpy.stack([0.45 + 0.4 * numpy.sin(rows / (7 + band)) * numpy.cos(columns / 9) for band in range(bands)])
    unit += random.random(unit.shape) * pick([0, 0.01, 0.1])
    unit[:, 8:24, 8:30] = 0.25
    unit[:, 32:44, 40:60] = random.choice([0, 0.3, 0.9], (bands, 12, 20))
    if dtype.kind == "f":
        return (unit * 2000 - 500).astype(dtype)
    span = 2 ** (bits or min(8 * dtype.itemsize, 50))
    return (unit * span - (span // 2 if dtype.kind == "i" else 0)).astype(dtype)


def write(data, options, prepare=None, finish=None, layouts=LAYOUTS):
    options = options + pick(layouts) + pick([[], ["BIGTIFF=YES"]])
    if not any(option.startswith(("INTERLEAVE", "PHOTOMETRIC=YCBCR", "COMPRESS=WEBP")) for option in options):
        options += [pick(["INTERLEAVE=PIXEL", "INTERLEAVE=BAND"])]
    # libtiff 4.5 writes the floating-point predictor wrongly in big-endian files
    if "PREDICTOR=3" not in options and not any(option.startswith("ENDIANNESS") for option in options):
        options += pick([[], ["ENDIANNESS=BIG"]])
    name = "%s/%03d_%s_%d_%s.tif" % (sys.argv[1], next(numbers), data.dtype.name, len(data), "_".join(options))
    if data.dtype == numpy.int8:
        data, options = data.view(numpy.uint8), options + ["PIXELTYPE=SIGNEDBYTE"]
    dataset = gdal.GetDriverByName("GTiff").Create(name, data.shape[2], data.shape[1], len(data), gdal_array.NumericTypeCodeToGDALTypeCode(data.dtype), options)
    dataset.SetGeoTransform(pick([(500000.1, 10.3, 0, 4000000.7, 0, -10.1), (500000, 8, 3, 4000000, 2, -9), (500000, 10, 0, 4000000, 0, 10)]))
    crs = osr.SpatialReference()
    crs.ImportFromEPSG(32633)
    dataset.SetSpatialRef(crs)
    dataset.SetMetadataItem("AREA_OR_POINT", pick(["Area", "Point"]))
    if prepare:
        prepare(dataset)
    dataset.WriteArray(data if len(data) > 1 else data[0])
    if finish:
        finish(dataset)


def no_data(value):
    return lambda dataset: [dataset.GetRasterBand(band + 1).SetNoDataValue(value) for band in range(dataset.RasterCount)]


def mask(dataset):
    dataset.CreateMaskBand(gdal.GMF_PER_DATASET)
    dataset.GetRasterBand(1).GetMaskBand().WriteArray((random.random((HEIGHT, WIDTH)) > 0.3).astype(numpy.uint8) * 255)


def overviews(dataset):
    dataset.BuildOverviews("NEAREST", [2, 4])


def with_alpha(data, levels):
    data[-1] = random.choice(levels, data[-1].shape)
    return data


def describe(dataset):
    dataset.SetMetadataItem("note", 'a < b & "c" &amp; \u00e9\u4e16\nnext line')
    dataset.SetMetadataItem("TIFFTAG_DATETIME", "2024:05:01 10:00:00")
    dataset.SetMetadataItem("hidden", "in another domain", "OTHER")
    band = dataset.GetRasterBand(dataset.RasterCount)
    band.SetDescription("near <infrared> & \u00e9")
    band.SetUnitType("W/m\u00b2")
    band.SetScale(0.0001)
    band.SetOffset(-0.1)


def palette(dataset):
    table = gdal.ColorTable()
    for index in range(16):
        table.SetColorEntry(index, tuple(int(channel) for channel in random.integers(256, size=3)))
    dataset.GetRasterBand(1).SetColorTable(table)
    no_data(3)(dataset)


def heights(dataset):
    crs = osr.SpatialReference()
    crs.SetFromUserInput("EPSG:32633+5773")
    dataset.SetSpatialRef(crs)
    dataset.SetGeoTransform((500000, 10, 0, 4000000, 0, -10))
    dataset.GetRasterBand(1).SetScale(0.25)
    dataset.GetRasterBand(1).SetOffset(100)
    dataset.GetRasterBand(1).SetUnitType("m")


for kind in TYPES:
    for compression in ["NONE", "PACKBITS", "LZW", "DEFLATE", "ZSTD", "LZMA"]:
        for predictor in [1] if compression in ("NONE", "PACKBITS") else [1, 2, 3] if kind.startswith("float") else [1, 2]:
            write(
                values(kind, pick([1, 2, 3, 5])), ["COMPRESS=" + compression, "PREDICTOR=%d" % predictor] + (["LZMA_PRESET=1"] if compression == "LZMA" else [])
            )
    if not kind.endswith("int64"):
        # Steps that multiply exactly, since some builds of LERC fuse the multiplication with the addition
        for compression, error in itertools.product(["LERC", "LERC_DEFLATE", "LERC_ZSTD"], [0, 1 / 64, 3]):
            write(values(kind, pick([1, 3])), ["COMPRESS=" + compression, "MAX_Z_ERROR=%s" % error, "ENDIANNESS=LITTLE"])
    sparse = values(kind, 2)
    sparse[:, :48, :] = 7 if kind != "int8" else 0
    write(sparse, ["SPARSE_OK=TRUE", pick(["COMPRESS=NONE", "COMPRESS=LZW"])], no_data(7) if kind != "int8" else None, layouts=LAYOUTS[:2])

for bits, order in itertools.product([1, 2, 3, 4, 7, 9, 12, 15, 17, 24, 31], ["LITTLE", "BIG"]):
    kind = "uint8" if bits <= 8 else "uint16" if bits <= 16 else "uint32"
    write(values(kind, pick([1, 3]), bits), ["NBITS=%d" % bits, "ENDIANNESS=" + order, pick(["COMPRESS=NONE", "COMPRESS=DEFLATE"])])
for options in [["ENDIANNESS=LITTLE"], ["ENDIANNESS=BIG"], ["COMPRESS=DEFLATE", "PREDICTOR=3"]]:
    write(values("float32", 2), ["NBITS=16"] + options)
for compression, layout in itertools.product(["CCITTRLE", "CCITTFAX3", "CCITTFAX4"], LAYOUTS):
    write(values("uint8", 1, 1), ["NBITS=1", "COMPRESS=" + compression] + pick([[], ["PHOTOMETRIC=MINISWHITE"]]), layouts=[layout])

for layout in LAYOUTS:
    for bands, options in [(1, []), (2, []), (3, []), (3, ["PHOTOMETRIC=YCBCR"]), (4, ["ALPHA=YES"]), (3, ["INTERLEAVE=PIXEL", "JPEGTABLESMODE=0"])]:
        write(values("uint8", bands), ["COMPRESS=JPEG"] + options, layouts=[layout])
    for options in [["WEBP_LOSSLESS=YES"], ["WEBP_LEVEL=75"], ["WEBP_LEVEL=20"]]:
        write(values("uint8", 3), ["COMPRESS=WEBP"] + options, layouts=[layout])
        write(with_alpha(values("uint8", 4), [0, 100, 255]), ["COMPRESS=WEBP", "ALPHA=YES"] + options, layouts=[layout])
        write(with_alpha(values("uint8", 4), [255]), ["COMPRESS=WEBP", "ALPHA=YES"] + options, layouts=[layout])
    for levels in [[0, 255], [0, 9, 255]]:
        write(with_alpha(values("uint8", 4), levels), ["COMPRESS=LERC", "ALPHA=YES", "INTERLEAVE=PIXEL"], layouts=[layout])
    holes = values("float32", 1)
    holes[random.random(holes.shape) < 0.2] = numpy.nan
    write(holes, ["COMPRESS=LERC", "MAX_Z_ERROR=0.125", "ENDIANNESS=LITTLE"], no_data(numpy.nan), layouts=[layout])

    for kind, bands in [("uint8", 2), ("uint8", 4), ("uint16", 4)]:
        write(with_alpha(values(kind, bands), [0, 1, 255]), ["ALPHA=YES"] + (["PHOTOMETRIC=RGB"] if bands == 4 else []), finish=overviews, layouts=[layout])
    write(with_alpha(values("uint8", 4), [0, 255]), ["ALPHA=YES"], no_data(64), layouts=[layout])
    write(values("int16", 3), ["COMPRESS=DEFLATE"], finish=lambda dataset: (mask(dataset), overviews(dataset)), layouts=[layout])
    write(values("uint8", 1), [], no_data(64), mask, layouts=[layout])
    write(values("uint8", 3), [], lambda dataset: dataset.SetMetadataItem("NODATA_VALUES", "64 64 64"), layouts=[layout])
    write(values("int16", 2), [], describe, layouts=[layout])
    write(values("uint8", 1, 4), pick([[], ["NBITS=4"]]), palette, layouts=[layout])
write(values("int16", 1), [], heights)

for kind, value in [
    ("uint64", 2**64 - 1),
    ("int64", 2**63 - 1),
    ("int64", -(2**63)),
    ("uint32", 2**32 - 1),
    ("float32", -numpy.inf),
    ("float32", 0.1),
    ("float64", 1e300),
]:
    data = values(kind, 1)
    data[:, :5] = value
    write(data, [], no_data(value))
for kind, value in itertools.product(["float32", "float64"], [-3.40282e38, -3.402823e38, -3.4028234663852886e38]):
    data = values(kind, 1)
    data[:, :5] = numpy.finfo(numpy.float32).min
    write(data, [], no_data(value))

# Large enough that plain strips are joined and cut, and that LZW's table fills
for options, rows in [(["COMPRESS=NONE"], 1), (["COMPRESS=NONE"], 700), (["COMPRESS=NONE", "INTERLEAVE=BAND"], 330), (["COMPRESS=LZW"], 700)]:
    write(values("uint16", 2, size=(700, 500)), options, layouts=[["BLOCKYSIZE=%d" % rows]])
for options in [["WEBP_LOSSLESS=YES"], ["WEBP_LEVEL=5"], ["WEBP_LEVEL=50"], ["WEBP_LEVEL=100"]]:
    write(values("uint8", 4, size=(200, 301)), ["COMPRESS=WEBP", "ALPHA=YES"] + options, layouts=[["BLOCKYSIZE=129"]])
    write(random.integers(256, size=(4, 40, 40), dtype=numpy.uint8), ["COMPRESS=WEBP", "ALPHA=YES"] + options)
