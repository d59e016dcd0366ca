"""Compares files that were assembled from tiles with their scenes, and their overviews with GDAL's own."""

import sys

import numpy as np
from osgeo import gdal
from osgeo_utils.samples.validate_cloud_optimized_geotiff import validate

gdal.UseExceptions()


def values(band):
    return np.where(band.GetMaskBand().ReadAsArray() > 0, band.ReadAsArray(), np.nan).astype(float)


def halved(image, shape, method):
    source = gdal.GetDriverByName("MEM").Create("", image.shape[1], image.shape[0], 1, gdal.GDT_Float64)
    source.SetGeoTransform((1, 1, 0, 1, 0, -1))
    source.GetRasterBand(1).WriteArray(image)
    source.GetRasterBand(1).SetNoDataValue(np.nan)
    return gdal.Warp("", source, format="MEM", width=shape[1], height=shape[0], resampleAlg=method).ReadAsArray()


for path, scene_path, method in zip(*[iter(sys.argv[1:])] * 3, strict=True):
    warnings, errors, _ = validate(path, full_check=True)
    assert not warnings and not errors, (path, warnings, errors)
    file, scene = gdal.Open(path), gdal.Open(scene_path)
    assert file.GetGeoTransform() == scene.GetGeoTransform(), path
    assert file.GetProjection() == scene.GetProjection(), path
    for number in range(1, scene.RasterCount + 1):
        band = file.GetRasterBand(number)
        assert band.GetDescription() == scene.GetRasterBand(number).GetDescription(), path
        image = values(band)
        np.testing.assert_array_equal(image, values(scene.GetRasterBand(number)), path)
        for index in range(band.GetOverviewCount()):
            overview = values(band.GetOverview(index))
            rounding = 1e-3 if band.DataType == gdal.GDT_Float32 else 0.5001
            np.testing.assert_allclose(overview, halved(image, overview.shape, method), atol=rounding, err_msg=path)
            image = overview
    first = file.GetRasterBand(1)
    print(file.GetMetadataItem("LAYOUT", "IMAGE_STRUCTURE"), first.GetOverviewCount(), first.GetNoDataValue(), first.GetMaskFlags())
