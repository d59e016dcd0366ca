"""Has GDAL write NetCDF files into a folder: grid_*.nc with one variable, cube_*.nc with several, and range_*.nc with valid ranges."""
import itertools
import sys

import numpy
from osgeo import gdal, gdal_array, osr

gdal.UseExceptions()
gdal.SetConfigOption("GDAL_PAM_ENABLED", "NO")
random = numpy.random.default_rng(1)
driver = gdal.GetDriverByName("netCDF")
FORMATS = [["FORMAT=NC"], ["FORMAT=NC2"], ["FORMAT=NC4"], ["FORMAT=NC4C", "COMPRESS=DEFLATE"]]

for number, (options, kind) in enumerate(itertools.product(FORMATS, ["uint8", "int16", "int32", "float32", "float64"])):
    data = (random.random((7, 9)) * 250).astype(kind)
    data[2, 3] = 200
    source = gdal_array.OpenArray(data)
    crs = osr.SpatialReference()
    crs.ImportFromEPSG([4326, 32633, 3035][number % 3])
    source.SetSpatialRef(crs)
    source.SetGeoTransform((10, 0.25, 0, 50, 0, -0.5) if crs.IsGeographic() else (500000, 30, 0, 4000000, 0, -30))
    source.GetRasterBand(1).SetNoDataValue(200)
    driver.CreateCopy("%s/grid_%02d.nc" % (sys.argv[1], number), source, options=options + ["WRITE_BOTTOMUP=" + ["YES", "NO"][number % 2]])


def attribute(array, name, value):
    kind = gdal.ExtendedDataType.CreateString() if isinstance(value, str) else gdal.ExtendedDataType.Create(gdal.GDT_Float64)
    array.CreateAttribute(name, [], kind).Write(value)


def variable(group, name, dimensions, values, options=(), **attributes):
    kind = gdal.ExtendedDataType.Create(gdal_array.NumericTypeCodeToGDALTypeCode(values.dtype))
    array = group.CreateMDArray(name, dimensions, kind, list(options))
    for key, value in attributes.items():
        attribute(array, key, value)
    array.Write(values)
    return array


for name in ["NC", "NC4"]:
    dataset = driver.CreateMultiDimensional("%s/cube_%s.nc" % (sys.argv[1], name), [], ["FORMAT=" + name])
    root = dataset.GetRootGroup()
    attribute(root, "title", "A cube")
    time = root.CreateDimension("time", None, None, 2, ["UNLIMITED=YES"])
    level, lat, lon, gaussian = (root.CreateDimension(label, None, None, size) for label, size in [("level", 2), ("lat", 3), ("lon", 5), ("gaussian", 3)])
    variable(root, "time", [time], numpy.array([6.0, 12.5]))
    variable(root, "lat", [lat], numpy.array([-1, 0, 1], numpy.float32), units="degrees_north")
    variable(root, "lon", [lon], numpy.arange(5.0) * 2, units="degrees_east")
    variable(root, "gaussian", [gaussian], numpy.array([0, 1, 3.0]))
    chunks = ["BLOCKSIZE=1,2,2,3", "COMPRESS=DEFLATE", "CHECKSUM=YES"] if name == "NC4" else []
    variable(
        root,
        "packed",
        [time, level, lat, lon],
        numpy.arange(60, dtype=numpy.int16).reshape(2, 2, 3, 5),
        chunks,
        scale_factor=0.5,
        add_offset=100,
        missing_value=11,
        valid_max=58,
        units="K",
    )
    variable(root, "turned", [lon, lat], numpy.arange(15, dtype=numpy.float32).reshape(5, 3))
    variable(root, "uneven", [gaussian, lon], numpy.zeros((3, 5)))
    partial = root.CreateMDArray("partial", [lat, lon], gdal.ExtendedDataType.Create(gdal.GDT_Int32), ["BLOCKSIZE=1,5"] if name == "NC4" else [])
    partial.WriteArray(numpy.arange(5, dtype=numpy.int32).reshape(1, 5), array_start_idx=[0, 0])
    if name == "NC4":
        variable(root.CreateGroup("inner"), "wide", [lat, lon], numpy.arange(15, dtype=numpy.int64).reshape(3, 5) << 40)
        rows, columns = (root.CreateDimension(label, None, None, 1024) for label in ["rows", "columns"])
        root.CreateMDArray("blank", [rows, columns], gdal.ExtendedDataType.Create(gdal.GDT_Int32), ["BLOCKSIZE=2,2"])
        del rows, columns
    del partial, time, level, lat, lon, gaussian, root, dataset

for number, (kind, bounds) in enumerate([("int16", [1, 4]), ("int16", [185.16, 331.16]), ("int16", [4, 1]), ("float32", [0.5, 3.5])]):
    dataset = driver.CreateMultiDimensional("%s/range_%d.nc" % (sys.argv[1], number), [], ["FORMAT=NC"])
    root = dataset.GetRootGroup()
    lat, lon = root.CreateDimension("lat", None, None, 2), root.CreateDimension("lon", None, None, 3)
    variable(root, "lat", [lat], numpy.array([1.0, 0]), units="degrees_north")
    variable(root, "lon", [lon], numpy.arange(3.0), units="degrees_east")
    values = variable(root, "values", [lat, lon], numpy.arange(6, dtype=kind).reshape(2, 3), missing_value=-1)
    values.CreateAttribute("valid_range", [2], gdal.ExtendedDataType.Create(gdal.GDT_Float64)).Write(bounds)
    del values, lat, lon, root, dataset
