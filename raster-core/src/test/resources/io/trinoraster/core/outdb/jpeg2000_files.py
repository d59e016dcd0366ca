"""Writes seeded JPEG 2000 files with GDAL, and prints how GDAL reads each level of each.

A line has the file, the level, the allowed error of a sample, the EPSG code and the geotransform.
NAME.LEVEL holds the bands as big-endian doubles, NaN where GDAL masks them.
"""
import multiprocessing
import sys

import numpy as np
from osgeo import gdal, osr

gdal.UseExceptions()
folder, count = sys.argv[1], int(sys.argv[2])
random = np.random.default_rng(7)
TYPES = [(gdal.GDT_Byte, 0, 255), (gdal.GDT_UInt16, 0, 32767), (gdal.GDT_Int16, -9000, 9000), (gdal.GDT_UInt32, 0, 1 << 21)]


def pick(*choices):
    return choices[random.integers(len(choices))]


def write(name, width, height, bands, kind, options, epsg=32633, transform=(5e5, 10, 0, 4e6, 0, -10), alpha=False):
    source = gdal.GetDriverByName("MEM").Create("", width, height, bands, kind[0])
    source.SetGeoTransform(transform)
    system = osr.SpatialReference()
    system.ImportFromEPSG(epsg)
    source.SetProjection(system.ExportToWkt())
    rows, columns = np.mgrid[:height, :width]
    for band in range(bands):
        share = 0.45 + 0.4 * np.sin(rows / 17 + band) * np.cos(columns / 23) + 0.1 * random.random((height, width))
        share[height // 3 : height // 2, : width // 2] = 0
        source.GetRasterBand(band + 1).WriteArray(kind[1] + (kind[2] - kind[1]) * share)
    if alpha:
        source.GetRasterBand(bands).SetColorInterpretation(gdal.GCI_AlphaBand)
    path = f"{folder}/{name}"
    gdal.GetDriverByName("JP2OpenJPEG").CreateCopy(path, source, options=[f"{key}={value}" for key, value in options.items()])
    # OpenJPEG computes the lossy wavelet in 32-bit floats
    error = 0 if options["REVERSIBLE"] == "YES" else 1 + kind[2] // 500_000
    file = gdal.Open(path)
    code = file.GetSpatialRef().GetAuthorityCode(None)
    for level in range(1 + file.GetRasterBand(1).GetOverviewCount()):
        planes = [file.GetRasterBand(band + 1) for band in range(bands)]
        planes = [plane.GetOverview(level - 1) if level else plane for plane in planes]
        values = np.array([plane.ReadAsArray() for plane in planes], ">f8")
        if alpha:
            values[:-1, values[-1] == 0] = np.nan
        values.tofile(f"{path}.{level}")
        print(name, level, error, code, values.shape[2], values.shape[1], *file.GetGeoTransform(), flush=True)


gdal.SetConfigOption("GDAL_PAM_ENABLED", "NO")
gdal.SetConfigOption("GDAL_NUM_THREADS", "1")
LOSSLESS = {"REVERSIBLE": "YES", "QUALITY": 100}
for number in range(count):
    block = pick((64, 64), (4, 4), (32, 16), (4, 64), (256, 16))
    options = {
        "REVERSIBLE": pick("YES", "YES", "NO"),
        "QUALITY": pick("100", "100", "10,40,100", "30"),
        "BLOCKXSIZE": pick(1024, 64, 96),
        "BLOCKYSIZE": pick(1024, 64, 128),
        "RESOLUTIONS": pick(1, 2, 3, 5),
        "PROGRESSION": pick("LRCP", "RLCP", "RPCL", "PCRL", "CPRL"),
        "PRECINCTS": pick("{512,512},{512,512},{512,512},{512,512},{512,512}", "{64,64},{32,32},{32,64},{16,16},{16,16}"),
        "CODEBLOCK_WIDTH": block[0],
        "CODEBLOCK_HEIGHT": block[1],
        "CODEBLOCK_STYLE": pick(0, 0, 1, *random.integers(64, size=3)),
        "TILEPARTS": pick("DISABLED", "RESOLUTIONS", "COMPONENTS"),
        "TLM": pick("YES", "NO"),
        "SOP": pick("YES", "NO"),
        "EPH": pick("YES", "NO"),
    }
    # Where passes are terminated one by one, deep samples can outgrow OpenJPEG's buffer for a small block
    kind = TYPES[0] if options["CODEBLOCK_STYLE"] & 5 else pick(*TYPES)
    if kind[0] == gdal.GDT_UInt32:
        options["NBITS"] = 22
    arguments = (f"random-{number}.jp2", *map(int, random.integers(40, 60 + 5 * count, size=2)), pick(1, 1, 3, 5), kind, options)
    # OpenJPEG refuses some of these mixtures and now and then crashes on one, which then costs only that file
    writer = multiprocessing.get_context("fork").Process(target=write, args=arguments)
    writer.start()
    writer.join()

if count > 10:
    write("lone-column.jp2", 65, 65, 1, TYPES[1], {**LOSSLESS, "BLOCKXSIZE": 64, "BLOCKYSIZE": 64, "RESOLUTIONS": 4})
    write("lone-column-lossy.jp2", 65, 65, 1, TYPES[1], {"REVERSIBLE": "NO", "QUALITY": 80, "BLOCKXSIZE": 64, "BLOCKYSIZE": 64, "RESOLUTIONS": 4})
    for reversible in ("YES", "NO"):
        write(
            f"one-large-tile-{reversible}.jp2",
            2200,
            70,
            1,
            TYPES[0],
            {"REVERSIBLE": reversible, "QUALITY": 60, "BLOCKXSIZE": 2200, "BLOCKYSIZE": 70, "RESOLUTIONS": 4},
        )
    write("alpha.jp2", 50, 40, 4, TYPES[0], {**LOSSLESS, "1BIT_ALPHA": "NO"}, alpha=True)
    write("one-bit-alpha.jp2", 300, 40, 4, TYPES[0], {**LOSSLESS, "1BIT_ALPHA": "YES", "RESOLUTIONS": 2}, alpha=True)
    for epsg, transform in ((32633, (5e5, 10, 0, 4e6, 0, -20)), (4326, (8, 0.1, 0, 47, 0, -0.2)), (3035, (4e6, 10, 1, 3e6, 2, -20))):
        write(f"gml-{epsg}.jp2", 30, 20, 1, TYPES[0], {**LOSSLESS, "GeoJP2": "NO"}, epsg, transform)
