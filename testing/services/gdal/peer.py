"""The benchmark's GDAL: answers the name of a workload with its numbers. Arguments: port, input folder, search area, cores."""
import math
import socket
import sys
from collections.abc import Callable, Sequence
from multiprocessing import Pool
from pathlib import Path

import numpy
from osgeo import gdal, ogr, osr

TILE = 256
PORT, INPUTS, SEARCH_AREA, CORES = int(sys.argv[1]), Path(sys.argv[2]), sys.argv[3], int(sys.argv[4])
CHIPS = sorted(str(path) for path in (INPUTS / "chips").iterdir())
SCENE = str(INPUTS / "scene.tif")
Numbers = Sequence[float]

gdal.UseExceptions()
gdal.SetCacheMax(512 << 20)
# Otherwise each open lists the whole folder
gdal.SetConfigOption("GDAL_DISABLE_READDIR_ON_OPEN", "EMPTY_DIR")


def load(paths: list[str]) -> Numbers:
    driver = gdal.GetDriverByName("GTiff")
    for path in paths:
        driver.CreateCopy(Path(path).name, gdal.Open(path), options=["COMPRESS=ZSTD", "ZSTD_LEVEL=1", "PREDICTOR=2", "INTERLEAVE=BAND"])
    return [len(paths)]


def find(paths: list[str]) -> Numbers:
    """Tests each file's footprint, as the other engines test each row's."""
    degrees = osr.SpatialReference()
    degrees.SetFromUserInput("OGC:CRS84")
    area = ogr.CreateGeometryFromWkt(SEARCH_AREA)
    transforms, count = {}, 0
    for path in paths:
        chip = gdal.Open(path)
        text = chip.GetProjection()
        if text not in transforms:
            transforms[text] = osr.CoordinateTransformation(chip.GetSpatialRef(), degrees)
        west, cell, _, north, _, _ = chip.GetGeoTransform()
        east, south = west + cell * chip.RasterXSize, north - cell * chip.RasterYSize
        outline = ogr.CreateGeometryFromWkt(f"POLYGON (({west} {north}, {east} {north}, {east} {south}, {west} {south}, {west} {north}))")
        outline.Transform(transforms[text])
        count += outline.Intersects(area)
    return [count]


def ndvi(paths: list[str]) -> Numbers:
    total = 0.0
    for path in paths:
        red, infrared = gdal.Open(path).ReadAsArray(band_list=[4, 8], buf_type=gdal.GDT_Float64)
        total += ((infrared - red) / (infrared + red)).mean()
    return [total / len(CHIPS)]


def stats(paths: list[str]) -> Numbers:
    totals = numpy.zeros(3)
    for path in paths:
        chip = gdal.Open(path)
        samples = chip.ReadAsArray().reshape(chip.RasterCount, -1)
        values = samples.astype(numpy.float64)
        means = values.mean(axis=1)
        deviations = numpy.sqrt(numpy.einsum("ij,ij->i", values, values) / values.shape[1] - means * means)
        totals += means.sum(), deviations.sum(), (samples.max(axis=1) - samples.min(axis=1)).sum()
    return totals.tolist()


def zonal(zones: list[str]) -> Numbers:
    scene = gdal.Open(SCENE)
    band = scene.GetRasterBand(1)
    west, cell, _, north, _, _ = scene.GetGeoTransform()
    source = ogr.GetDriverByName("Memory").CreateDataSource("")
    layer = source.CreateLayer("zone")
    feature = ogr.Feature(layer.GetLayerDefn())
    layer.CreateFeature(feature)
    memory = gdal.GetDriverByName("MEM")
    count = total = 0
    for text in zones:
        zone = ogr.CreateGeometryFromWkt(text)
        min_x, max_x, min_y, max_y = zone.GetEnvelope()
        left, right = max(0, math.floor((min_x - west) / cell)), min(band.XSize, math.ceil((max_x - west) / cell))
        top, bottom = max(0, math.floor((north - max_y) / cell)), min(band.YSize, math.ceil((north - min_y) / cell))
        mask = memory.Create("", right - left, bottom - top, 1, gdal.GDT_Byte)
        mask.SetGeoTransform((west + left * cell, cell, 0, north - top * cell, 0, -cell))
        feature.SetGeometry(zone)
        layer.SetFeature(feature)
        gdal.RasterizeLayer(mask, [1], layer, burn_values=[1])
        values = band.ReadAsArray(left, top, right - left, bottom - top)[mask.ReadAsArray().view(bool)]
        count += values.size
        total += int(values.sum())
    return [count, total]


def points(places: numpy.ndarray) -> Numbers:
    scene = gdal.Open(SCENE)
    west, cell, _, north, _, _ = scene.GetGeoTransform()
    columns, rows = ((places[:, 0] - west) / cell).astype(int), ((north - places[:, 1]) / cell).astype(int)
    values = scene.ReadAsArray(0, int(rows.min()), scene.RasterXSize, int(rows.max() - rows.min() + 1))[rows - rows.min(), columns]
    return [values.size, int(values.sum())]


def warp(grids: numpy.ndarray) -> Numbers:
    scene = gdal.Open(SCENE)
    scene_west, scene_cell, _, scene_north, _, _ = scene.GetGeoTransform()
    mercator = osr.SpatialReference()
    mercator.ImportFromEPSG(3857)
    memory = gdal.GetDriverByName("MEM")
    target = memory.Create("", TILE, TILE, 1, gdal.GDT_UInt16)
    target.SetSpatialRef(mercator)
    target.GetRasterBand(1).SetNoDataValue(0)
    options = gdal.WarpOptions(resampleAlg="bilinear")
    total = 0.0
    for x, y, west, north, cell in grids:
        left, top = int(x) * TILE, int(y) * TILE
        values = scene.ReadAsArray(left, top, min(TILE, scene.RasterXSize - left), min(TILE, scene.RasterYSize - top))
        tile = memory.Create("", values.shape[1], values.shape[0], 1, gdal.GDT_UInt16)
        tile.SetGeoTransform((scene_west + left * scene_cell, scene_cell, 0, scene_north - top * scene_cell, 0, -scene_cell))
        tile.SetSpatialRef(scene.GetSpatialRef())
        tile.GetRasterBand(1).WriteArray(values)
        target.SetGeoTransform((west, cell, 0, north, 0, -cell))
        target.GetRasterBand(1).Fill(0)
        gdal.Warp(target, tile, options=options)
        warped = target.ReadAsArray()
        total += warped.sum() / numpy.count_nonzero(warped)
    return [total / len(GRIDS)]


# Sorted from north to south, so that each process reads its own part of the scene once
ZONES = sorted((INPUTS / "zones.txt").read_text().splitlines(), key=lambda text: -ogr.CreateGeometryFromWkt(text).GetEnvelope()[3])
POINTS = numpy.array(
    sorted((ogr.CreateGeometryFromWkt(text).GetPoint_2D() for text in (INPUTS / "points.txt").read_text().splitlines()), key=lambda point: -point[1])
)
GRIDS = numpy.loadtxt(INPUTS / "grids.csv", delimiter=",", ndmin=2)
WORK: dict[str, tuple[Callable[..., Numbers], Sequence | numpy.ndarray]] = {
    "load": (load, CHIPS),
    "find": (find, CHIPS),
    "ndvi": (ndvi, CHIPS),
    "stats": (stats, CHIPS),
    "zonal": (zonal, ZONES),
    "points": (points, POINTS),
    "warp": (warp, GRIDS),
}


def run_share(name: str, share: int) -> Numbers:
    function, items = WORK[name]
    return function(items[len(items) * share // CORES : len(items) * (share + 1) // CORES])


def main() -> None:
    with Pool(CORES) as pool, socket.create_server(("127.0.0.1", PORT)) as listener:
        print("ready for work", flush=True)
        connection, _ = listener.accept()
        for line in connection.makefile():
            shares = pool.starmap(run_share, [(line.strip(), share) for share in range(CORES)], chunksize=1)
            connection.sendall((" ".join(str(sum(numbers)) for numbers in zip(*shares)) + "\n").encode())


if __name__ == "__main__":
    main()
