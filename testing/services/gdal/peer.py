"""The benchmark's Python peer. Answers `prepare NAME`, which is not timed, and `run NAME ARGUMENT`, with numbers. Arguments: port, input folder, cores."""
import socket
import sys
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from multiprocessing import Pool
from pathlib import Path

import numpy
from osgeo import gdal, ogr, osr

import cube
import season
from zones import ZoneReader, field_totals

TILE = 256
JP2_TILE = 1024
NEAR_INFRARED = 8
DISTRICT_SRID = 32612
REQUEST_THREADS = 64
PORT, INPUTS, CORES = int(sys.argv[1]), Path(sys.argv[2]), int(sys.argv[3])
SCENE = str(INPUTS / "scene/scene.tif")
JP2 = str(INPUTS / "jp2/band.jp2")
INDEX = "index.gpkg"
Numbers = Sequence[float]

gdal.UseExceptions()
gdal.SetCacheMax(512 << 20)
for setting, value in {
    # Otherwise each open lists the whole folder
    "GDAL_DISABLE_READDIR_ON_OPEN": "EMPTY_DIR",
    "GDAL_INGESTED_BYTES_AT_OPEN": "32768",
    "GDAL_HTTP_MERGE_CONSECUTIVE_RANGES": "YES",
    "GDAL_HTTP_MULTIPLEX": "YES",
    "CPL_VSIL_CURL_ALLOWED_EXTENSIONS": ".tif",
    "CPL_VSIL_CURL_CACHE_SIZE": "200000000",
}.items():
    gdal.SetConfigOption(setting, value)


def crs(name: str) -> osr.SpatialReference:
    reference = osr.SpatialReference()
    reference.SetFromUserInput(name)
    return reference


def lines(name: str) -> list[str]:
    return (INPUTS / name).read_text().splitlines()


@cache
def chips() -> list[str]:
    return sorted(str(path) for path in (INPUTS / "chips/files").iterdir())


@cache
def tile_index() -> str:
    """What gdaltindex writes: each chip's footprint in degrees, in a GeoPackage with its R-tree."""
    Path(INDEX).unlink(missing_ok=True)
    package = ogr.GetDriverByName("GPKG").CreateDataSource(INDEX)
    layer = package.CreateLayer("chips", crs("OGC:CRS84"), ogr.wkbPolygon)
    layer.CreateField(ogr.FieldDefn("location", ogr.OFTString))
    layer.StartTransaction()
    transforms = {}
    for path in chips():
        chip = gdal.Open(path)
        text = chip.GetProjection()
        if text not in transforms:
            transforms[text] = osr.CoordinateTransformation(chip.GetSpatialRef(), crs("OGC:CRS84"))
        west, cell, _, north, _, _ = chip.GetGeoTransform()
        outline = cube.rectangle(west, north - cell * chip.RasterYSize, west + cell * chip.RasterXSize, north)
        outline.Transform(transforms[text])
        feature = ogr.Feature(layer.GetLayerDefn())
        feature["location"] = path
        feature.SetGeometry(outline)
        layer.CreateFeature(feature)
    layer.CommitTransaction()
    return INDEX


@cache
def district() -> list[str]:
    tile_index()
    return from_north("chips/fields.txt")


@cache
def from_north(name: str) -> list[str]:
    """So that each process reads its own part of the scene once."""
    return sorted(lines(name), key=lambda text: -ogr.CreateGeometryFromWkt(text).GetEnvelope()[3])


@cache
def places() -> numpy.ndarray:
    return numpy.array([ogr.CreateGeometryFromWkt(text).GetPoint_2D() for text in from_north("scene/points.txt")])


@cache
def warp_grids() -> numpy.ndarray:
    return numpy.loadtxt(INPUTS / "scene/grids.csv", delimiter=",", ndmin=2)


@cache
def region_weights() -> cube.Weights:
    return cube.weigh(lines("cube/regions.txt"))


def load(paths: list[str]) -> Numbers:
    driver = gdal.GetDriverByName("GTiff")
    for path in paths:
        driver.CreateCopy(Path(path).name, gdal.Open(path), options=["COMPRESS=ZSTD", "ZSTD_LEVEL=1", "PREDICTOR=2", "INTERLEAVE=BAND"])
    return [len(paths)]


def find(index: str, area: str) -> Numbers:
    package = ogr.Open(index)
    layer = package.GetLayer()
    layer.SetSpatialFilter(ogr.CreateGeometryFromWkt(area))
    return [layer.GetFeatureCount()]


def ndvi(paths: list[str]) -> Numbers:
    total = 0.0
    for path in paths:
        red, infrared = gdal.Open(path).ReadAsArray(band_list=[4, 8], buf_type=gdal.GDT_Float64)
        total += ((infrared - red) / (infrared + red)).mean()
    return [total / len(chips())]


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
    scene, reader = gdal.Open(SCENE), ZoneReader()
    count = total = 0
    for text in zones:
        values = reader.values(scene, 1, ogr.CreateGeometryFromWkt(text))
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
    memory = gdal.GetDriverByName("MEM")
    target = memory.Create("", TILE, TILE, 1, gdal.GDT_UInt16)
    target.SetSpatialRef(crs("EPSG:3857"))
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
    return [total / len(warp_grids())]


def sparse(fields: list[str]) -> Numbers:
    package, reader, open_chip = ogr.Open(INDEX), ZoneReader(), cache(gdal.Open)
    index = package.GetLayer()
    to_degrees = osr.CoordinateTransformation(crs(f"EPSG:{DISTRICT_SRID}"), crs("OGC:CRS84"))
    values = []
    for text in fields:
        field = ogr.CreateGeometryFromWkt(text)
        outline = field.Clone()
        outline.Transform(to_degrees)
        index.SetSpatialFilter(outline)
        values.append(numpy.concatenate([reader.values(open_chip(chip["location"]), NEAR_INFRARED, field) for chip in index]))
    return field_totals(values)


def remote_zones(fields: list[str], address: str) -> Numbers:
    def read(neighbours: list[str]) -> Numbers:
        scene, reader = gdal.Open("/vsicurl/" + address), ZoneReader()
        return field_totals([reader.values(scene, 1, ogr.CreateGeometryFromWkt(text)) for text in neighbours])

    # The threads then find the header in GDAL's cache
    gdal.Open("/vsicurl/" + address)
    with ThreadPoolExecutor(REQUEST_THREADS) as threads:
        return add_up(threads.map(read, divide(fields, REQUEST_THREADS)))


def jp2_strip(top: int) -> Numbers:
    source = gdal.Open(JP2)
    options = ["TILED=YES", "COMPRESS=ZSTD", "ZSTD_LEVEL=1", "PREDICTOR=2"]
    strip = gdal.Translate("", source, format="MEM", srcWin=[0, top, source.RasterXSize, min(JP2_TILE, source.RasterYSize - top)])
    gdal.GetDriverByName("GTiff").CreateCopy(f"band-{top}.tif", strip, options=options)
    values = strip.ReadAsArray()
    return [values.size, int(values.sum())]


def season_fields(parts: list[str], share: int) -> Numbers:
    composite, reader, package = gdal.BuildVRT("", parts), ZoneReader(), ogr.Open(str(INPUTS / "season/fields.gpkg"))
    fields = sorted((field.GetGeometryRef().Clone() for field in package.GetLayer()), key=lambda field: -field.GetEnvelope()[3])
    values = [reader.values(composite, 1, field) for field in divide(fields, CORES)[share]]
    return field_totals([field[~numpy.isnan(field)] for field in values])


def divide(items: Sequence, shares: int) -> list[Sequence]:
    return [items[len(items) * share // shares : len(items) * (share + 1) // shares] for share in range(shares)]


def add_up(shares: Iterable[Numbers]) -> Numbers:
    return [sum(numbers) for numbers in zip(*shares)]


def main() -> None:
    with Pool(CORES) as pool, socket.create_server(("127.0.0.1", PORT)) as listener:

        def each(function: Callable, tasks: Iterable[tuple]) -> list:
            return pool.starmap(function, tasks, chunksize=1)

        def shared(function: Callable[..., Numbers]) -> Callable[..., Numbers]:
            return lambda items, *arguments: add_up(each(function, [(share, *arguments) for share in divide(items, CORES)]))

        def run_season(_: None, catalog: str) -> Numbers:
            assets = season.read_assets(catalog)
            parts = each(season.composite, [(assets, share, CORES) for share in range(CORES)])
            return add_up(each(season_fields, [(parts, share) for share in range(CORES)]))

        # What is not timed, and what is then done with its result
        work: dict[str, tuple[Callable, Callable[..., Numbers]]] = {
            "load": (chips, shared(load)),
            "ndvi": (chips, shared(ndvi)),
            "stats": (chips, shared(stats)),
            "zonal": (lambda: from_north("scene/zones.txt"), shared(zonal)),
            "points": (places, shared(points)),
            "warp": (warp_grids, shared(warp)),
            "find": (tile_index, find),
            "sparse": (district, shared(sparse)),
            "remote-zones": (lambda: from_north("scene/fields.txt"), shared(remote_zones)),
            "cube": (region_weights, lambda weights: add_up(each(cube.month_totals, [(INPUTS / "cube/daily.nc", weights, month) for month in range(1, 13)]))),
            "jp2": (cache(lambda: gdal.Open(JP2).RasterYSize), lambda height: add_up(each(jp2_strip, [(top,) for top in range(0, height, JP2_TILE)]))),
            "season": (lambda: None, run_season),
        }
        print("ready for work", flush=True)
        connection, _ = listener.accept()
        for line in connection.makefile():
            command, name, *arguments = line.strip().split(" ", 2)
            prepare, run = work[name]
            prepared = prepare()
            connection.sendall((" ".join(map(str, run(prepared, *arguments) if command == "run" else [])) + "\n").encode())


if __name__ == "__main__":
    main()
