"""Prints where GDAL puts a point in a CRS, one case a line: label, longitude, latitude, x, y, then the CRS."""
import random
import re
import struct
import sys

from osgeo import gdal, osr

gdal.UseExceptions()
osr.UseExceptions()
gdal.PushErrorHandler("CPLQuietErrorHandler")
random.seed(7)


def system(text):
    result = osr.SpatialReference()
    result.SetFromUserInput(text)
    result.SetAxisMappingStrategy(osr.OAMS_TRADITIONAL_GIS_ORDER)
    return result


WGS84 = system("EPSG:4326")


def report(label, crs, place, *fields):
    x, y, _ = osr.CoordinateTransformation(WGS84, crs).TransformPoint(*place)
    print(label, *place, x, y, *fields, sep="\t")


def place_in(crs):
    area = crs.GetAreaOfUse()
    west, south, east, north = (area.west_lon_degree, area.south_lat_degree, area.east_lon_degree, area.north_lat_degree) if area else (10, 35, 30, 55)
    longitude = west + ((east - west) % 360 or 360) * random.uniform(0.3, 0.7)
    return (longitude + 180) % 360 - 180, south + (north - south) * random.uniform(0.3, 0.7)


def without_code(text):
    return re.sub(r",(AUTHORITY|ID)\[[^\[\]]*\]\]$", "]", text)


def geokeys(crs):
    dataset = gdal.GetDriverByName("GTiff").Create("/vsimem/keys.tif", 1, 1, options=["ENDIANNESS=LITTLE"])
    dataset.SetSpatialRef(crs)
    dataset = None
    gdal.SetConfigOption("GDAL_PAM_ENABLED", "NO")
    data = gdal.VSIFReadL(1, 1 << 20, gdal.VSIFOpenL("/vsimem/keys.tif", "rb"))
    start = struct.unpack_from("<I", data, 4)[0]
    tags = {}
    for entry in range(struct.unpack_from("<H", data, start)[0]):
        tag, _, count, offset = struct.unpack_from("<HHII", data, start + 2 + 12 * entry)
        tags[tag] = count, offset

    def values(tag, kind):
        count, offset = tags.get(tag, (0, 0))
        return struct.unpack_from("<%d%s" % (count, kind), data, offset)

    read = gdal.Open("/vsimem/keys.tif").GetSpatialRef()
    return read, " ".join(map(str, values(34735, "H"))), " ".join(map(repr, values(34736, "d"))), values(34737, "s")[0].decode("latin1").rstrip("\0")


def from_geokeys(directory, doubles, text):
    fields = [(256, 3, 1, b"\1\0"), (257, 3, 1, b"\1\0"), (258, 3, 1, b"\10\0"), (262, 3, 1, b"\1\0"), (273, 3, 1, b"\0\0"), (279, 3, 1, b"\1\0")]
    for tag, kind, code, values in (34735, 3, "H", list(map(int, directory.split()))), (34736, 12, "d", list(map(float, doubles.split()))):
        if values:
            fields.append((tag, kind, len(values), struct.pack("<%d%s" % (len(values), code), *values)))
    if text:
        fields.append((34737, 2, len(text) + 1, text.encode() + b"\0"))
    head, tail = b"II*\0\10\0\0\0" + struct.pack("<H", len(fields)), b""
    for tag, kind, count, value in fields:
        inline = len(value) <= 4
        head += struct.pack("<HHI4s", tag, kind, count, value if inline else struct.pack("<I", 14 + 12 * len(fields) + len(tail)))
        tail += b"" if inline else value
    gdal.FileFromMemBuffer("/vsimem/written.tif", head + b"\0" * 4 + tail)
    return gdal.Open("/vsimem/written.tif").GetSpatialRef()


mode, names = sys.argv[1], sys.argv[2:]
if mode == "sample":
    codes = sorted(
        int(crs.code)
        for crs in osr.GetCRSInfoListFromDatabase("EPSG")
        if crs.type in (osr.OSR_CRS_TYPE_PROJECTED, osr.OSR_CRS_TYPE_GEOGRAPHIC_2D) and not crs.deprecated
    )
    for code in random.sample(codes, min(len(codes), int(names[0]))):
        crs = system("EPSG:%d" % code)
        try:
            report(crs.GetName(), crs, place_in(crs), "EPSG:%d" % code)
        except RuntimeError:
            pass
elif mode == "read":
    for name in names:
        label, longitude, latitude, *fields = name.split("\t")
        report(label, system(fields[0]) if len(fields) == 1 else from_geokeys(*fields), (float(longitude), float(latitude)), *fields)
else:
    for name in names:
        crs = system(name)
        place = place_in(crs)
        if mode == "code":
            report(name, crs, place, name)
        elif mode == "GeoKeys":
            read, *fields = geokeys(system(crs.ExportToProj4()))
            if read is not None:
                report(name, read, place, *fields)
        else:
            try:
                text = without_code(crs.ExportToWkt(["FORMAT=" + mode, "MULTILINE=NO"]))
                report(name, system(text), place, text)
            except RuntimeError:
                # The dialect cannot express this CRS
                pass
