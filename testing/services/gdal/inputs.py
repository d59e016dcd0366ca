"""Writes the benchmark's files that come as archives deliver them, into the current folder. Arguments: jp2, season or cube, and that function's."""
import datetime
import json
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import netCDF4
import numpy
from osgeo import gdal, ogr, osr

DATES = 12
CHIP = 64

gdal.UseExceptions()
gdal.SetConfigOption("GDAL_DISABLE_READDIR_ON_OPEN", "EMPTY_DIR")
UTM = osr.SpatialReference()
UTM.ImportFromEPSG(32633)


def jp2(scene: str) -> None:
    """With the coding parameters of Sentinel-2."""
    options = ["REVERSIBLE=YES", "QUALITY=100", "NBITS=15", "BLOCKXSIZE=1024", "BLOCKYSIZE=1024", "RESOLUTIONS=5", "PRECINCTS=" + ",".join(["{256,256}"] * 5)]
    gdal.SetConfigOption("GDAL_PAM_ENABLED", "NO")
    gdal.Translate("band.jp2", scene, format="JP2OpenJPEG", noData="none", creationOptions=options)


def season(chips: str, fields: str, side: str, west: str, north: str) -> None:
    """A STAC catalog of scenes whose extents shift, with one file a band, and a GeoPackage of fields."""
    sources = numpy.array([gdal.Open(str(path)).ReadAsArray(band_list=[4, 8]) for path in sorted(Path(chips).iterdir())[:1600]])
    with ThreadPoolExecutor(2) as threads:
        names = list(threads.map(lambda date: write_scene(date, sources, int(side), float(west), float(north)), range(DATES)))
    links = [{"rel": "item", "href": f"{name}.json"} for name in names]
    Path("catalog.json").write_text(json.dumps({"type": "Catalog", "stac_version": "1.0.0", "id": "season", "description": "Generated", "links": links}))

    Path("fields.gpkg").unlink(missing_ok=True)
    package = ogr.GetDriverByName("GPKG").CreateDataSource("fields.gpkg")
    layer = package.CreateLayer("fields", UTM, ogr.wkbPolygon)
    layer.CreateField(ogr.FieldDefn("name", ogr.OFTString))
    layer.StartTransaction()
    for number, text in enumerate(Path(fields).read_text().splitlines()):
        feature = ogr.Feature(layer.GetLayerDefn())
        feature["name"] = f"no. {number}"
        feature.SetGeometry(ogr.CreateGeometryFromWkt(text))
        layer.CreateFeature(feature)
    layer.CommitTransaction()


def write_scene(date: int, sources: numpy.ndarray, side: int, west: float, north: float) -> str:
    random = numpy.random.default_rng(date)
    name = f"scene-{date:02}"
    west, north = west + 20 * int(random.integers(-side // 80, side // 80 + 1)), north + 20 * int(random.integers(-side // 80, side // 80 + 1))
    across = -(-side // CHIP)
    patches = sources[random.integers(len(sources), size=(across, across))]
    red, infrared = patches.transpose(2, 0, 3, 1, 4).reshape(2, across * CHIP, across * CHIP)[:, :side, :side] + 1000
    steps = numpy.arange(side // 2, dtype=numpy.float32)
    cloudy = numpy.sin(steps / 37 + 2 * numpy.sin(steps[:, None] / 53) + 1.9 * date) > 0.8
    assets = {}
    for asset, values, metres, scaling in (
        ("red", red, 10, {"data_type": "uint16", "scale": 0.0001, "offset": -0.1}),
        ("nir", infrared, 10, {"data_type": "uint16", "scale": 0.0001, "offset": -0.1}),
        ("scl", numpy.where(cloudy, 9, 4).astype(numpy.uint8), 20, {"data_type": "uint8", "scale": 1, "offset": 0}),
    ):
        band = gdal.GetDriverByName("MEM").Create("", len(values), len(values), 1, gdal.GDT_Byte if asset == "scl" else gdal.GDT_UInt16)
        band.SetGeoTransform((west, metres, 0, north, 0, -metres))
        band.SetSpatialRef(UTM)
        band.GetRasterBand(1).SetNoDataValue(0)
        band.WriteArray(values)
        gdal.GetDriverByName("COG").CreateCopy(f"{name}-{asset}.tif", band, options=["COMPRESS=DEFLATE", "LEVEL=1", "PREDICTOR=YES", "OVERVIEWS=NONE"])
        assets[asset] = {
            "href": f"{name}-{asset}.tif",
            "type": "image/tiff; application=geotiff; profile=cloud-optimized",
            "proj:shape": values.shape,
            "proj:transform": [metres, 0, west, 0, -metres, north],
            "raster:bands": [{"nodata": 0, **scaling}],
        }
    day = datetime.date(2024, 5, 1) + datetime.timedelta(10 * date)
    properties = {"datetime": f"{day}T10:20:00Z", "eo:cloud_cover": 100 * cloudy.mean(), "proj:epsg": 32633}
    item = {"type": "Feature", "stac_version": "1.0.0", "id": name, "geometry": None, "properties": properties, "links": [], "assets": assets}
    Path(f"{name}.json").write_text(json.dumps(item))
    return name


def cube(steps: str) -> None:
    """Temperatures on days spread over a year, packed and chunked as NOAA's daily OISST is."""
    random = numpy.random.default_rng(1)
    days = numpy.arange(int(steps)) * 365 // int(steps)
    latitudes, longitudes = numpy.arange(-89.875, 90, 0.25), numpy.arange(-179.875, 180, 0.25)
    with netCDF4.Dataset("daily.nc", "w") as file:
        for name, values, units in (("time", days, "days since 2023-01-01"), ("lat", latitudes, "degrees_north"), ("lon", longitudes, "degrees_east")):
            file.createDimension(name, len(values))
            file.createVariable(name, "f8", (name,)).units = units
            file[name][:] = values
        variable = file.createVariable("tas", "i2", ("time", "lat", "lon"), zlib=True, complevel=1, shuffle=True, chunksizes=(1, 720, 1440), fill_value=-32767)
        variable.setncatts({"units": "degC", "scale_factor": 0.01, "add_offset": 0.0})
        variable.set_auto_maskandscale(False)
        north, east = numpy.radians(latitudes, dtype=numpy.float32)[:, None], numpy.radians(longitudes, dtype=numpy.float32)
        for step, day in enumerate(days.tolist()):
            climate = 4000 * numpy.cos(north) - 1200 - 1200 * numpy.sin(north) * numpy.cos(day / 58.1)
            weather = 500 * numpy.sin(9 * north + day / 3) * numpy.sin(7 * east + day / 2)
            variable[step] = (climate + weather).astype(numpy.int16) + random.integers(8, size=weather.shape, dtype=numpy.int16)


if __name__ == "__main__":
    {"jp2": jp2, "season": season, "cube": cube}[sys.argv[1]](*sys.argv[2:])
