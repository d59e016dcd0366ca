"""From a STAC catalog on the web to each pixel's median NDVI, in strips, with the next strip's requests under way while one is computed."""
import json
from concurrent.futures import Future, ThreadPoolExecutor
from urllib.parse import urljoin
from urllib.request import urlopen

import numpy
from osgeo import gdal

ASSETS = ("red", "nir", "scl")
CELL = 10
STRIP = 512
# Of so many rows, all dates fit in the processor's cache
ROWS = 4


def read_json(address: str) -> dict:
    with urlopen(address) as response:
        return json.load(response)


def read_assets(catalog: str) -> list[dict]:
    """Those of each scene in turn."""
    links = [urljoin(catalog, link["href"]) for link in read_json(catalog)["links"] if link["rel"] == "item"]
    with ThreadPoolExecutor(len(links)) as threads:
        items = [item for item in threads.map(read_json, links) if item["properties"]["eo:cloud_cover"] < 50]
    return [{**item["assets"][name], "href": urljoin(catalog, item["assets"][name]["href"])} for item in items for name in ASSETS]


def box(asset: dict) -> tuple[float, float, float, float]:
    cell, _, west, _, _, north = asset["proj:transform"]
    height, width = asset["proj:shape"]
    return west, north - cell * height, west + cell * width, north


def read_strip(asset: dict, west: float, north: float, width: int, height: int) -> numpy.ndarray:
    """At the asset's own resolution, with 0 beyond its edges."""
    if "file" not in asset:
        asset["file"] = gdal.Open("/vsicurl/" + asset["href"])
    file = asset["file"]
    file_west, cell, _, file_north, _, _ = file.GetGeoTransform()
    step = round(cell / CELL)
    strip = numpy.zeros((height // step, width // step), asset["raster:bands"][0]["data_type"])
    left, top = round((file_west - west) / cell), round((north - file_north) / cell)
    first, end = max(0, top), min(len(strip), top + file.RasterYSize)
    if first < end:
        file.GetRasterBand(1).ReadAsArray(0, first - top, file.RasterXSize, end - first, buf_obj=strip[first:end, left : left + file.RasterXSize])
    return strip


def reflectance(asset: dict, samples: numpy.ndarray) -> numpy.ndarray:
    band = asset["raster:bands"][0]
    values = samples.astype(numpy.float32)
    values *= band["scale"]
    values += band["offset"]
    return values


def median_ndvi(assets: list[dict], strips: list[numpy.ndarray]) -> numpy.ndarray:
    """Sorts whole planes by their minima and maxima, which is several times as fast as numpy's sort or nanmedian."""
    medians = numpy.empty(strips[0].shape, numpy.float32)
    for top in range(0, len(medians), ROWS):
        planes, counts = [], 0
        for scene in range(0, len(assets), len(ASSETS)):
            red_samples, infrared_samples = strips[scene][top : top + ROWS], strips[scene + 1][top : top + ROWS]
            clear = (strips[scene + 2][top // 2 : (top + ROWS) // 2] == 4).repeat(2, axis=1).repeat(2, axis=0)
            valid = clear & (red_samples != 0) & (infrared_samples != 0)
            red, infrared = reflectance(assets[scene], red_samples), reflectance(assets[scene + 1], infrared_samples)
            plane = numpy.where(valid, (infrared - red) / (infrared + red), numpy.float32("inf"))
            counts = counts + valid.view(numpy.int8)
            for rank, other in enumerate(planes):
                planes[rank], plane = numpy.minimum(other, plane), numpy.maximum(other, plane)
            planes.append(plane)
        lower, upper = numpy.take_along_axis(numpy.array(planes), numpy.array([(counts - 1) // 2, counts // 2]), axis=0)
        medians[top : top + ROWS] = numpy.where(counts > 0, (lower + upper) / 2, numpy.float32("nan"))
    return medians


def composite(assets: list[dict], share: int, shares: int) -> str:
    """Stores one share of the rows, and returns the file's name."""
    wests, souths, easts, norths = zip(*map(box, assets))
    west, north = min(wests), max(norths)
    width, row_pairs = round((max(easts) - west) / CELL), round((north - min(souths)) / CELL / 2)
    first, end = 2 * (row_pairs * share // shares), 2 * (row_pairs * (share + 1) // shares)
    name = f"ndvi-{share}.tif"
    output = gdal.GetDriverByName("GTiff").Create(name, width, end - first, 1, gdal.GDT_Float32, ["TILED=YES", "COMPRESS=ZSTD", "ZSTD_LEVEL=1"])
    output.SetGeoTransform((west, CELL, 0, north - first * CELL, 0, -CELL))
    with ThreadPoolExecutor(len(assets)) as threads:

        def ask(top: int) -> list[Future]:
            return [threads.submit(read_strip, asset, west, north - top * CELL, width, min(STRIP, end - top)) for asset in assets if top < end]

        coming = ask(first)
        for top in range(first, end, STRIP):
            strips = [future.result() for future in coming]
            coming = ask(top + STRIP)
            output.WriteArray(median_ndvi(assets, strips), 0, top - first)
    return name
