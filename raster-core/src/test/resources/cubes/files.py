"""Has netCDF4, zarr and GDAL write cubes into a folder. Beside each lies NAME.f8: its variable v as steps of north-up rows, NaN where invalid."""
import base64
import ctypes
import ctypes.util
import gzip
import itertools
import json
import os
import struct
import sys
import zipfile

import cftime
import netCDF4
import numcodecs
import numpy
import zarr
from osgeo import gdal, gdal_array, osr

gdal.UseExceptions()
os.chdir(sys.argv[1])
random = numpy.random.default_rng(1)
AXES = {"time": numpy.arange(7.0), "level": numpy.array([850.0, 500]), "lat": numpy.arange(37.0) - 10, "lon": numpy.arange(53.0) + 5}
UNITS = {"time": "days since 2000-01-01", "level": "hPa", "lat": "degrees_north", "lon": "degrees_east"}
USUAL = tuple(AXES)


def sample(kind, order):
    values = (numpy.cumsum(random.integers(0, 2, [len(AXES[name]) for name in order]), axis=-1) % 90 + 1).astype(kind)
    values[random.random(values.shape) < 0.02] = 99
    return values


def expect(name, values, order):
    maps = values.transpose([i for i, axis in enumerate(order) if axis not in ("lat", "lon")] + [order.index("lat"), order.index("lon")])
    numpy.where(maps == 99, numpy.nan, maps.real)[..., ::-1, :].astype(">f8").tofile(name + ".f8")


def netcdf(name, kind, order=USUAL, format="NETCDF4", steps=7, names=None, **storage):
    values = sample(kind, order)
    with netCDF4.Dataset(name, "w", format=format) as file:
        for axis in order:
            file.createDimension(axis, None if axis == order[0] == "time" else len(AXES[axis]))
            file.createVariable(axis, "f8", (axis,)).units = UNITS[axis]
            file[axis][:] = AXES[axis]
        if names:
            kind = file.createEnumType(kind, "classes", names)
        file.createVariable("v", kind, order, fill_value=99, **storage)[: steps if order[0] == "time" else None] = values[
            : steps if order[0] == "time" else None
        ]
    if order[0] == "time":
        values[steps:] = 99
    expect(name, values, order)


netcdf("read_classic.nc", "i2", format="NETCDF3_CLASSIC")
netcdf("read_classic_time_last.nc", "f4", ("lat", "lon", "level", "time"), "NETCDF3_64BIT_OFFSET")
netcdf("read_cdf5.nc", "u4", ("time", "lon", "lat"), "NETCDF3_64BIT_DATA")
netcdf("read_contiguous.nc", "i8", ("level", "lat", "time", "lon"), contiguous=True)
netcdf("read_deflate.nc", "f4", zlib=True, shuffle=True, fletcher32=True, chunksizes=(3, 1, 16, 20))
netcdf("read_big_endian.nc", ">i2", zlib=True, shuffle=True, endian="big", chunksizes=(7, 2, 5, 53))
netcdf("read_daily.nc", ">f8", zlib=True, shuffle=True, endian="big", chunksizes=(1, 1, 37, 53))
netcdf("read_columns.nc", "i2", ("time", "lon", "lat"), zlib=True, shuffle=True, chunksizes=(1, 53, 37))
netcdf("read_many_chunks.nc", "u1", fletcher32=True, chunksizes=(1, 1, 3, 3))
netcdf("read_partly_written.nc", "f8", steps=4, zlib=True, chunksizes=(3, 2, 37, 53))
netcdf("read_enum.nc", "i2", names={"class%d" % number: number for number in range(-1, 100)}, zlib=True, chunksizes=(3, 1, 16, 20))
netcdf("read_long_attributes.nc", "i2")
# The first block that holds 3,000 bytes comes after some that stay unused, 5,000 are too many for any, and the whole needs nested blocks
with netCDF4.Dataset("read_long_attributes.nc", "a") as file:
    file.setncatts({"text%d" % number: "x" * length for number, length in enumerate([10] * 9 + [3000, 5000, 6000] + [3500] * 170)})
netcdf("checked.nc", "f4", fletcher32=True, chunksizes=(7, 2, 37, 53))
netcdf("szip.nc", "f4", compression="szip", szip_coding="nn", szip_pixels_per_block=8, chunksizes=(7, 2, 37, 53))


def boxes(values, shape):
    counts = [-(-length // side) for length, side in zip(values.shape, shape)]
    padded = numpy.pad(values, [(0, count * side - length) for count, side, length in zip(counts, shape, values.shape)], constant_values=99)
    for position in numpy.ndindex(*counts):
        yield position, padded[tuple(slice(i * side, (i + 1) * side) for i, side in zip(position, shape))]


def hdf5(function, *arguments):
    call = getattr(ctypes.CDLL(ctypes.util.find_library("hdf5_serial_hl")), function)
    call.restype = ctypes.c_int64 if function[3:].startswith(("open", "create", "get_type", "get_space")) else ctypes.c_int
    result = call(
        *[
            ctypes.c_int64(value) if isinstance(value, int) else (ctypes.c_uint64 * len(value))(*value) if isinstance(value, list) else value
            for value in arguments
        ]
    )
    assert result >= 0, function
    return result


UNLIMITED = 2**64 - 1


def through_hdf5(name, shape, settings, write, limits=None, version=2):
    """Adds v with HDF5 itself. Version 2 has the indexes of HDF5 1.10. The function write gives False for a chunk that it leaves out."""
    values = sample("f4", USUAL)
    with netCDF4.Dataset(name, "w") as file:
        for axis in USUAL:
            file.createDimension(axis, len(AXES[axis]))
            file.createVariable(axis, "f4", (axis,)).units = UNITS[axis]
            file[axis][:] = AXES[axis]
    access, creation = (
        hdf5("H5Pcreate", ctypes.c_int64.in_dll(ctypes.CDLL(ctypes.util.find_library("hdf5_serial")), "H5P_CLS_%s_ID_g" % kind))
        for kind in ["FILE_ACCESS", "DATASET_CREATE"]
    )
    hdf5("H5Pset_libver_bounds", access, version, 2)
    file = hdf5("H5Fopen", name.encode(), 1, access)
    scales = [hdf5("H5Dopen2", file, axis.encode(), 0) for axis in USUAL]
    kind = hdf5("H5Dget_type", scales[0])
    hdf5("H5Pset_chunk", creation, 4, shape)
    hdf5("H5Pset_fill_value", creation, kind, struct.pack("f", numpy.nan))
    for function, *arguments in settings:
        hdf5(function, creation, *arguments)
    dataset = hdf5("H5Dcreate2", file, b"v", kind, hdf5("H5Screate_simple", 4, list(values.shape), limits), 0, creation, 0)
    for position, box in boxes(values, shape):
        corner = [i * side for i, side in zip(position, shape)]
        inside = values[tuple(slice(start, start + side) for start, side in zip(corner, shape))]
        if not write(dataset, corner, list(inside.shape), numpy.where(box == 99, numpy.nan, box)):
            inside[...] = 99
    for number, scale in enumerate(scales):
        hdf5("H5DSattach_scale", dataset, scale, number)
        hdf5("H5Dclose", scale)
    hdf5("H5Dclose", dataset)
    hdf5("H5Fclose", file)
    expect(name, values, USUAL)


# Debian's NetCDF has no plugins for these filters, so HDF5 is handed chunks that are compressed already
def filtered(name, filter, compressor, version):
    def write(dataset, corner, _, box):
        chunk = compressor.encode(box)
        hdf5("H5Dwrite_chunk", dataset, 0, 0, corner, len(chunk), chunk)
        return True

    through_hdf5(name, [3, 1, 16, 20], [("H5Pset_filter", filter, 1, 0, None)], write, version=version)


filtered("read_zstd.nc", 32015, numcodecs.Zstd(), 1)
filtered("read_blosc_in_newer_index.nc", 32001, numcodecs.Blosc(), 2)


def write_some(dataset, corner, extent, box):
    if corner[0] in (2, 3) or (any(corner) and random.random() < 0.2):
        return False
    space = hdf5("H5Dget_space", dataset)
    hdf5("H5Sselect_hyperslab", space, 0, corner, None, extent, None)
    hdf5("H5Dwrite", dataset, hdf5("H5Dget_type", dataset), hdf5("H5Screate_simple", 4, extent, None), space, 0, box[tuple(map(slice, extent))].tobytes())
    return True


DEFLATE = [("H5Pset_shuffle",), ("H5Pset_deflate", 1)]
EARLY = [("H5Pset_alloc_time", 1)]
# Wide limits spread the chunks' numbers, so that few of them reach the pages and the later tiers of an index
for name, signature, shape, settings, limits in [
    ("single", b"", [7, 2, 37, 53], [], None),
    ("single_deflate", b"", [7, 2, 37, 53], DEFLATE, None),
    ("implicit", b"", [2, 1, 16, 20], EARLY, [9, 3, 60, 70]),
    ("fixed", b"FADB", [2, 1, 16, 20], [], None),
    ("fixed_pages", b"FADB", [1, 1, 9, 11], DEFLATE, [7, 4, 200, 150]),
    ("fixed_plain_edges", b"FADB", [2, 1, 16, 20], [("H5Pset_shuffle",), ("H5Pset_chunk_opts", 2)], None),
    ("extensible", b"EASB", [1, 1, 5, 6], DEFLATE, [UNLIMITED, 2, 37, 53]),
    ("extensible_pages", b"EASB", [1, 1, 16, 20], [], [UNLIMITED, 2, 3000, 3000]),
    ("extensible_third", b"EADB", [2, 1, 9, 20], DEFLATE, [7, 3, UNLIMITED, 53]),
    ("tree", b"BTIN", [1, 1, 9, 11], [], [UNLIMITED, UNLIMITED, 37, 53]),
    ("tree_deep", b"BTIN", [1, 1, 3, 3], DEFLATE, [UNLIMITED, 2, UNLIMITED, 53]),
]:
    through_hdf5("read_index_%s.nc" % name, shape, settings, write_some, limits)
    assert signature in open("read_index_%s.nc" % name, "rb").read(), name
through_hdf5("read_index_unwritten.nc", [2, 1, 16, 20], DEFLATE, lambda *_: False, [UNLIMITED, 2, 37, 53])


def store(name, kind, axes=USUAL, consolidated=True, **storage):
    values = sample(kind, axes)
    values[:3, :1] = 99
    group = zarr.open_group(name, "w")
    for axis in axes:
        group.array(axis, AXES[axis]).attrs.update(_ARRAY_DIMENSIONS=[axis], units=UNITS[axis])
    storage.setdefault("chunks", (3, 1, 32, 40))
    group.array("v", values, fill_value=99, write_empty_chunks=False, **storage).attrs["_ARRAY_DIMENSIONS"] = axes
    if consolidated:
        zarr.consolidate_metadata(name)
    expect(name, values, axes)


kinds = itertools.cycle(["<f4", "<i2", ">f8", "u1", "<u4"])
for scheme, shuffle in itertools.product(["blosclz", "lz4", "snappy", "zlib", "zstd"], [0, 1, 2]):
    store("read_blosc_%s_%d.zarr" % (scheme, shuffle), next(kinds), compressor=numcodecs.Blosc(scheme, 5, shuffle, [0, 1000, 4096][shuffle]))
store("read_blosc_odd_bits.zarr", "<i2", compressor=numcodecs.Blosc("lz4", 5, 2), chunks=(3, 1, 37, 53))
store("read_blosc_stored.zarr", "<i2", compressor=numcodecs.Blosc("lz4", 0))
store("read_zstd.zarr", "<f4", consolidated=False, compressor=numcodecs.Zstd(), dimension_separator="/")
store("read_gzip.zarr", "<i8", compressor=numcodecs.GZip(), order="F")
store("read_zlib.zarr", "<i4", ("lon", "time", "lat"), compressor=numcodecs.Zlib(), filters=[numcodecs.Shuffle(4)], chunks=(20, 7, 9))
store("read_lz4.zarr", "<u2", compressor=numcodecs.LZ4())
store("read_raw.zarr", "i1", consolidated=False, compressor=None)
store("read_half.zarr", "<f2", compressor=numcodecs.Zlib(), filters=[numcodecs.Shuffle(2)])
store("read_half_big_endian.zarr", ">f2", order="F")
store("bz2.zarr", "<f4", compressor=numcodecs.BZ2())


def write(path, content):
    os.makedirs(os.path.dirname(path), exist_ok=True)
    with open(path, "wb") as file:
        file.write(content if isinstance(content, bytes) else json.dumps(content).encode())


def crc32c(data):
    crc = 0xFFFFFFFF
    for byte in data:
        crc ^= byte
        for _ in range(8):
            crc = crc >> 1 ^ 0x82F63B78 * (crc & 1)
    return data + struct.pack("<I", crc ^ 0xFFFFFFFF)


def codec(name, **configuration):
    return {"name": name, "configuration": configuration}


def array3(path, values, names, shape, codecs, encode, attributes, fill=0):
    write(
        path + "/zarr.json",
        dict(
            zarr_format=3,
            node_type="array",
            shape=values.shape,
            data_type=values.dtype.name,
            fill_value=fill,
            dimension_names=names,
            chunk_grid=codec("regular", chunk_shape=shape),
            chunk_key_encoding=codec("default", separator="/"),
            codecs=codecs,
            attributes=attributes,
        ),
    )
    for position, box in boxes(values, shape):
        write(path + "/c/" + "/".join(map(str, position)), encode(box))


# This zarr has no format 3, which is written here from its specification
def store3(name, shape, codecs, encode):
    values = sample("f4", USUAL)
    values[:2] = 99
    write(name + "/zarr.json", dict(zarr_format=3, node_type="group"))
    for axis in USUAL:
        array3(name + "/" + axis, AXES[axis], [axis], [4], [codec("bytes", endian="little")], numpy.ndarray.tobytes, dict(units=UNITS[axis]))
    array3(name + "/v", values, USUAL, shape, codecs, encode, dict(_FillValue=base64.b64encode(struct.pack("<d", 99)).decode()), 99)
    expect(name, values, USUAL)


def shard(values, shape, location, encode):
    pieces = [b"" if (box == 99).all() else encode(box) for _, box in boxes(values, shape)]
    starts = numpy.cumsum([16 * len(pieces) + 4 if location == "start" else 0] + [len(piece) for piece in pieces])
    index = crc32c(b"".join(struct.pack("<qq", *((start, len(piece)) if piece else (-1, -1))) for start, piece in zip(starts, pieces)))
    return index + b"".join(pieces) if location == "start" else b"".join(pieces) + index


def sharding(shape, location, codecs):
    return codec(
        "sharding_indexed", chunk_shape=shape, index_location=location, codecs=codecs, index_codecs=[codec("bytes", endian="little"), {"name": "crc32c"}]
    )


store3(
    "read_transposed.zarr",
    [4, 2, 20, 30],
    [codec("transpose", order=[2, 0, 3, 1]), codec("bytes", endian="big"), codec("gzip", level=1), {"name": "crc32c"}],
    lambda box: crc32c(gzip.compress(box.transpose(2, 0, 3, 1).astype(">f4").tobytes())),
)
store3(
    "read_shards.zarr",
    [4, 2, 20, 60],
    [sharding([2, 1, 10, 20], "end", [codec("bytes", endian="little"), codec("zstd", level=1)])],
    lambda box: shard(box, [2, 1, 10, 20], "end", lambda inner: numcodecs.Zstd().encode(inner.tobytes())),
)
store3(
    "read_transposed_shards.zarr",
    [4, 2, 20, 60],
    [codec("transpose", order=[3, 0, 1, 2]), sharding([20, 2, 1, 10], "start", [codec("transpose", order=[1, 2, 0, 3]), codec("bytes", endian="little")])],
    lambda box: shard(box.transpose(3, 0, 1, 2), [20, 2, 1, 10], "start", lambda inner: inner.transpose(1, 2, 0, 3).tobytes()),
)

source = gdal_array.OpenArray(numpy.arange(12, dtype="i2").reshape(3, 4))
source.SetProjection("EPSG:32633")
source.SetGeoTransform((500000, 30, 0, 4000000, 0, -30))
gdal.GetDriverByName("Zarr").CreateCopy("gdal.zarr", source, options=["ARRAY_NAME=v"])

zarr.array(numpy.ones((3, 4)), store="lone.zarr").attrs["_ARRAY_DIMENSIONS"] = ["y", "x"]
zarr.array(numpy.ones((3, 4)), store="lone_unnamed.zarr")
zarr.array(numpy.ones((3, 4)), store="lone_placed.zarr").attrs.update(
    {"_ARRAY_DIMENSIONS": ["y", "x"], "proj:code": "EPSG:32633", "spatial:transform": [30, 0, 500000, 0, -30, 4000000]}
)

store("complex.zarr", "<c8")
netcdf("other_types.nc", "i2")
with netCDF4.Dataset("other_types.nc", "a") as file:
    file.createVariable("names", str, ("lat", "lon"))
    file.createVariable("pairs", file.createCompoundType(numpy.dtype("f4, i4"), "pair"), ("lat", "lon"))

with zipfile.ZipFile("packed.zip", "w") as archive:
    archive.write("read_deflate.nc")
write("./packed.nc.gz", gzip.compress(open("read_deflate.nc", "rb").read()))

for name, groups in [("swath.nc", ["navigation"]), ("two_swaths.nc", ["navigation", "corrected"])]:
    with netCDF4.Dataset(name, "w") as file:
        file.createDimension("line", 3)
        file.createDimension("pixel", 4)
        lines, pixels = numpy.mgrid[:3, :4]
        file.createVariable("data/v", "f4", ("line", "pixel"))
        for group in groups:
            file.createVariable(group + "/longitude", "f8", ("line", "pixel"))[:] = 10 + pixels + lines**2 / 4
            file.createVariable(group + "/latitude", "f8", ("line", "pixel"))[:] = 50 - lines

# Each line: a calendar, units, a value, and its date by cftime
with open("times.tsv", "w") as file:
    for calendar, (unit, span), origin in itertools.product(
        ["standard", "proleptic_gregorian", "julian", "noleap", "all_leap", "360_day"],
        [("days", 3e5), ("hours", 5e6), ("minutes", 1e7), ("seconds", 4e9)],
        ["0001-01-01", "1582-10-01 06:30:00", "1850-1-1 0:0:0", "2000-02-28T12:00:00Z", "1970-01-01 00:00:00 -06:00"],
    ):
        units = "%s since %s" % (unit, origin)
        for value in random.integers(0 if origin < "1900" else -span, span, 5):
            date = cftime.num2date(value, units, calendar)
            print(
                calendar,
                units,
                value,
                "%04d-%02d-%02d %02d:%02d:%02d" % (date.year, date.month, date.day, date.hour, date.minute, date.second),
                sep="\t",
                file=file,
            )

# Each line: a file with a CF projection, and where PROJ puts the centre of its second column and third row
SPHERE = dict(earth_radius=6371229.0)
GRS80 = dict(semi_major_axis=6378137.0, inverse_flattening=298.257222101)
with open("places.tsv", "w") as places:
    for number, (name, parameters, proj, unit, factor, x, y) in enumerate(
        [
            (
                "lambert_conformal_conic",
                dict(GRS80, standard_parallel=[25.0, 60], longitude_of_central_meridian=260.0, latitude_of_projection_origin=42.5, false_easting=400.0),
                "lcc +lat_1=25 +lat_2=60 +lon_0=-100 +lat_0=42.5 +x_0=400000 +ellps=GRS80",
                "km",
                1000,
                -700,
                300,
            ),
            (
                "lambert_conformal_conic",
                dict(SPHERE, standard_parallel=25.0, longitude_of_central_meridian=265.0, latitude_of_projection_origin=25.0),
                "lcc +lat_1=25 +lon_0=-95 +lat_0=25 +R=6371229",
                "km",
                1000,
                900,
                1500,
            ),
            (
                "albers_conical_equal_area",
                dict(GRS80, standard_parallel=[29.5, 45.5], longitude_of_central_meridian=-96.0, latitude_of_projection_origin=23.0),
                "aea +lat_1=29.5 +lat_2=45.5 +lon_0=-96 +lat_0=23 +ellps=GRS80",
                "m",
                1,
                1e6,
                2e6,
            ),
            (
                "polar_stereographic",
                dict(GRS80, straight_vertical_longitude_from_pole=-45.0, latitude_of_projection_origin=90.0, standard_parallel=70.0),
                "stere +lat_0=90 +lat_ts=70 +lon_0=-45 +ellps=GRS80",
                "meters",
                1,
                5e5,
                -9e5,
            ),
            (
                "polar_stereographic",
                dict(SPHERE, straight_vertical_longitude_from_pole=10.0, latitude_of_projection_origin=-90.0, scale_factor_at_projection_origin=0.97),
                "stere +lat_0=-90 +k=0.97 +lon_0=10 +R=6371229",
                "100 km",
                1e5,
                5,
                9,
            ),
            (
                "stereographic",
                dict(SPHERE, longitude_of_projection_origin=10.0, latitude_of_projection_origin=50.0, scale_factor_at_projection_origin=1.0),
                "stere +lat_0=50 +lon_0=10 +R=6371229",
                "m",
                1,
                5e5,
                -9e5,
            ),
            (
                "lambert_azimuthal_equal_area",
                dict(GRS80, longitude_of_projection_origin=10.0, latitude_of_projection_origin=52.0, false_easting=4321000.0, false_northing=3210000.0),
                "laea +lat_0=52 +lon_0=10 +x_0=4321000 +y_0=3210000 +ellps=GRS80",
                "m",
                1,
                4e6,
                3e6,
            ),
            (
                "azimuthal_equidistant",
                dict(SPHERE, longitude_of_projection_origin=140.0, latitude_of_projection_origin=-30.0),
                "aeqd +lat_0=-30 +lon_0=140 +R=6371229",
                "km",
                1000,
                100,
                -200,
            ),
            (
                "transverse_mercator",
                dict(GRS80, longitude_of_central_meridian=15.0, latitude_of_projection_origin=0.0, scale_factor_at_central_meridian=0.9996, false_easting=5e5),
                "utm +zone=33 +ellps=GRS80",
                "m",
                1,
                6e5,
                5e6,
            ),
            (
                "mercator",
                dict(SPHERE, longitude_of_projection_origin=-160.0, standard_parallel=20.0),
                "merc +lat_ts=20 +lon_0=-160 +R=6371229",
                "km",
                1000,
                300,
                2000,
            ),
            (
                "lambert_cylindrical_equal_area",
                dict(GRS80, longitude_of_central_meridian=0.0, standard_parallel=30.0),
                "cea +lat_ts=30 +ellps=GRS80",
                "m",
                1,
                5e6,
                4e6,
            ),
            ("sinusoidal", dict(SPHERE, longitude_of_projection_origin=0.0), "sinu +R=6371229", "m", 1, 5e6, 4e6),
            (
                "geostationary",
                dict(GRS80, longitude_of_projection_origin=-75.0, perspective_point_height=35786023.0, sweep_angle_axis="x"),
                "geos +lon_0=-75 +h=35786023 +sweep=x +ellps=GRS80",
                "rad",
                35786023,
                -0.07,
                0.09,
            ),
            (
                "geostationary",
                dict(GRS80, longitude_of_projection_origin=140.7, perspective_point_height=35785863.0, fixed_angle_axis="x"),
                "geos +lon_0=140.7 +h=35785863 +sweep=y +ellps=GRS80",
                "microradian",
                35.785863,
                -70000,
                90000,
            ),
            (
                "rotated_latitude_longitude",
                dict(SPHERE, grid_north_pole_latitude=39.25, grid_north_pole_longitude=-162.0),
                "ob_tran +o_proj=eqc +o_lat_p=39.25 +lon_0=18 +R=6371229",
                "degrees",
                numpy.radians(6371229),
                -20,
                15,
            ),
            (
                "rotated_latitude_longitude",
                dict(SPHERE, grid_north_pole_latitude=60.31, grid_north_pole_longitude=141.38),
                "ob_tran +o_proj=eqc +o_lat_p=60.31 +lon_0=321.38 +R=6371229",
                "degrees",
                numpy.radians(6371229),
                179.9,
                -10,
            ),
            (
                "rotated_latitude_longitude",
                dict(SPHERE, grid_north_pole_latitude=37.5, grid_north_pole_longitude=177.5, north_pole_grid_longitude=20.0),
                "ob_tran +o_proj=eqc +o_lat_p=37.5 +o_lon_p=20 +lon_0=357.5 +R=6371229",
                "degrees",
                numpy.radians(6371229),
                355,
                3,
            ),
        ]
    ):
        step = abs(x) / 1000
        with netCDF4.Dataset("place_%d.nc" % number, "w", format="NETCDF3_CLASSIC") as file:
            for axis, centres in [("x", x + step * numpy.arange(4)), ("y", y - step * numpy.arange(4))]:
                file.createDimension(axis, 4)
                file.createVariable(axis, "f8", (axis,)).units = unit
                file[axis][:] = centres
            file.createVariable("plain", "i4").grid_mapping_name = "latitude_longitude"
            file.createVariable("crs", "i4").setncatts(dict(parameters, grid_mapping_name=name))
            file.createVariable("v", "i2", ("y", "x")).grid_mapping = ["crs", "plain: lat lon crs: x y"][number % 2]
        projected, geographic = osr.SpatialReference(), osr.SpatialReference()
        projected.ImportFromProj4("+proj=" + proj)
        geographic.ImportFromProj4("+proj=longlat " + proj.split()[-1])
        print(
            "place_%d.nc" % number,
            *osr.CoordinateTransformation(projected, geographic).TransformPoint((x + step) * factor, (y - 2 * step) * factor)[:2],
            sep="\t",
            file=places
        )
