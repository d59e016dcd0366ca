"""The pixels of a band under polygons."""
import math

import numpy
from osgeo import gdal, ogr


class ZoneReader:
    """For one thread."""

    def __init__(self) -> None:
        self.source = ogr.GetDriverByName("Memory").CreateDataSource("")
        self.layer = self.source.CreateLayer("zone")
        self.feature = ogr.Feature(self.layer.GetLayerDefn())
        self.layer.CreateFeature(self.feature)
        self.memory = gdal.GetDriverByName("MEM")

    def values(self, raster: gdal.Dataset, band: int, zone: ogr.Geometry) -> numpy.ndarray:
        west, cell, _, north, _, _ = raster.GetGeoTransform()
        min_x, max_x, min_y, max_y = zone.GetEnvelope()
        left, right = max(0, math.floor((min_x - west) / cell)), min(raster.RasterXSize, math.ceil((max_x - west) / cell))
        top, bottom = max(0, math.floor((north - max_y) / cell)), min(raster.RasterYSize, math.ceil((north - min_y) / cell))
        if left >= right or top >= bottom:
            return numpy.empty(0)
        mask = self.memory.Create("", right - left, bottom - top, 1, gdal.GDT_Byte)
        mask.SetGeoTransform((west + left * cell, cell, 0, north - top * cell, 0, -cell))
        self.feature.SetGeometry(zone)
        self.layer.SetFeature(self.feature)
        gdal.RasterizeLayer(mask, [1], self.layer, burn_values=[1])
        return raster.GetRasterBand(band).ReadAsArray(left, top, right - left, bottom - top)[mask.ReadAsArray().view(bool)]


def field_totals(fields: list[numpy.ndarray]) -> list[float]:
    """From the values in each field: the number of fields that have any, the sum of their means, and the number of values."""
    means = [values.mean(dtype=numpy.float64) for values in fields if values.size]
    return [len(means), sum(means), sum(values.size for values in fields)]
