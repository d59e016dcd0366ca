"""Writes files of each format into a folder, and prints what GDAL reads from them.

"grids" prints for each file: name, overview, geotransform, longitude and latitude of its corner, and for each band
the count of its valid pixels and the sum of their physical values, weighted by position.
"points" prints for files without a grid: name, and for some pixels their position, their place, and the position of that place.
"""
import os
import sys
import zipfile

import numpy as np
from osgeo import gdal, osr

gdal.UseExceptions()
gdal.PushErrorHandler("CPLQuietErrorHandler")
mode, folder = sys.argv[1:]
os.chdir(folder)
random = np.random.default_rng(1)
WIDTH, HEIGHT = 37, 22
UTM = (500000, 30, 0, 4000000, 0, -20)


def system(code):
    result = osr.SpatialReference()
    result.SetFromUserInput(code)
    result.SetAxisMappingStrategy(osr.OAMS_TRADITIONAL_GIS_ORDER)
    return result


def image(bands=1, kind="Byte", grid=UTM, crs="EPSG:32633", nodata=None, top=9):
    result = gdal.GetDriverByName("MEM").Create("", WIDTH, HEIGHT, bands, gdal.GetDataTypeByName(kind))
    for band in range(1, bands + 1):
        result.GetRasterBand(band).WriteArray(random.integers(-3 if kind[0] in "IF" else 0, top, (HEIGHT, WIDTH)))
        if nodata is not None:
            result.GetRasterBand(band).SetNoDataValue(nodata)
    if grid:
        result.SetGeoTransform(grid)
        if crs:
            result.SetSpatialRef(system(crs))
    return result


def save(name, driver, source, *options):
    gdal.GetDriverByName(driver).CreateCopy(name, source, options=list(options))
    return name


def write(name, text):
    with open(name, "w") as file:
        file.write(text)


def masked(source):
    source.CreateMaskBand(gdal.GMF_PER_DATASET)
    source.GetRasterBand(1).GetMaskBand().WriteArray(random.integers(0, 2, (HEIGHT, WIDTH)) * 255)
    return source


def raw(name, header_name, header, dtype, skip=0, bands=2):
    with open(name, "wb") as file:
        file.write(bytes(skip) + random.integers(-3, 300, bands * WIDTH * HEIGHT).astype(dtype).tobytes())
    write(header_name, header)
    return name


def report(name, overview=0):
    dataset = gdal.Open("/vsizip/" + name + "/in/z.bil" if name.endswith(".zip") else name, gdal.GA_ReadOnly)
    if overview:
        dataset = gdal.OpenEx(name, open_options=["OVERVIEW_LEVEL=%d" % (overview - 1)])
    grid = dataset.GetGeoTransform()
    place = (np.nan, np.nan)
    crs = dataset.GetSpatialRef()
    if crs:
        crs.SetAxisMappingStrategy(osr.OAMS_TRADITIONAL_GIS_ORDER)
        place = osr.CoordinateTransformation(crs, system("EPSG:4326")).TransformPoint(grid[0], grid[3])[:2]
    sums = []
    for number in range(1, dataset.RasterCount + 1):
        band = dataset.GetRasterBand(number)
        values = band.ReadAsArray().astype(float).ravel() * (band.GetScale() or 1) + (band.GetOffset() or 0)
        valid = band.GetMaskBand().ReadAsArray().ravel() != 0
        sums += [valid.sum(), (values * np.arange(1, values.size + 1))[valid].sum()]
    print(name, overview, *grid, *place, *sums)


def sidecars():
    yield save("baseline.tif", "GTiff", image(2, "Int16", nodata=-2), "PROFILE=BASELINE")
    yield save("earth.tif", "GTiff", image(crs="EPSG:8857"))
    for name, own in (("bare.tif", None), ("overridden.tif", 1)):
        save(name, "GTiff", image(2, "Float32", nodata=own))
        write(
            name + ".aux.xml",
            '<PAMDataset><GeoTransform>6e5, 10, 1, 3e6, 2, -10</GeoTransform><PAMRasterBand band="2">'
            "<NoDataValue>3.0000001</NoDataValue><Scale>0.5</Scale><Offset>7</Offset></PAMRasterBand></PAMDataset>",
        )
        yield name
    gdal.SetConfigOption("GDAL_TIFF_INTERNAL_MASK", "NO")
    yield save("masked.tif", "GTiff", masked(image(3)))
    save("alpha.tif", "GTiff", image(4), "ALPHA=YES")
    masked(gdal.Open("alpha.tif"))
    yield "alpha.tif"
    for name in ("baseline.tif", "masked.tif"):
        gdal.Open(name).BuildOverviews("NEAREST", [2, 4])
        report(name, 1)
        report(name, 2)


def bare_samples():
    kinds = ("Byte", "Int16", "UInt16", "Int32", "UInt32", "Float32", "Float64")
    for index, kind in enumerate(kinds):
        interleave = ("BSQ", "BIL", "BIP")[index % 3]
        yield save("envi%d.dat" % index, "ENVI", image(3, kind, nodata=2), "INTERLEAVE=" + interleave, "SUFFIX=" + ("ADD", "REPLACE")[index % 2])
        if kind != "Float64":
            yield save("esri%d.bil" % index, "EHdr", image(2, kind, nodata=2))
    start = "ENVI\nsamples = %d\nlines = %d\nbands = 2\nheader offset = 5\ndata type = 2\nbyte order = 1\ninterleave = bip\n" % (WIDTH, HEIGHT)
    for index, rest in enumerate(
        (
            "map info = {UTM, 2.5, 3, 400000, 6000000, 10, 10, 55, South,\n WGS-84, units=Meters, rotation=30}\ndata ignore value = -1",
            "map info = {Geographic Lat/Lon, 1, 1, 10, 50, 0.1, 0.2, WGS-84, units=Degrees}\ndata gain values = {2, 3}\ndata offset values = {1, 0}",
            "map info = {Mine, 1, 1, 1000, 2000, 30, 30, WGS-84}\nprojection info = {9, 6378137, 6356752.3, 23, -96, 10, 20, 29.5, 45.5, WGS-84, Mine}",
            "map info = {Mine, 1, 1, 1000, 2000, 30, 30, WGS-84}\nprojection info = {3, 6378137, 6356752.3, 23, -96, 10, 20, 0.99, WGS-84, Mine}",
        )
    ):
        yield raw("hand%d" % index, "hand%d.hdr" % index, start + rest + "\n", ">i2", 5)
    size = "NCOLS %d\nNROWS %d\n" % (WIDTH, HEIGHT)
    yield raw("old.bsq", "old.hdr", size + "NBANDS 2\nNBITS 16\nLAYOUT BSQ\nNODATA -2\nSKIPBYTES 3\nULXMAP 5\nULYMAP 9\nXDIM 2\nYDIM 3\n", ">i2", 3)
    yield raw("OLD2.BIP", "OLD2.HDR", size + "NBANDS 2\nNBITS 16\nLAYOUT BIP\nBYTEORDER I\nXLLCENTER 5\nYLLCENTER 9\nCELLSIZE 2\n", "<i2")
    yield raw("grid.flt", "grid.hdr", size + "xllcorner 5\nyllcorner 9\ncellsize 2\nNODATA_value -3\nbyteorder LSBFIRST\n", "<f4", bands=1)
    random.choice([-32768, -5, 800], 1201 * 1201).astype(">i2").tofile("S03E012.hgt")
    yield "S03E012.hgt"
    with zipfile.ZipFile("one.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for ending in (".bil", ".hdr", ".prj"):
            archive.write("esri1" + ending, "in/z" + ending)
        archive.writestr("in/z.txt", "notes")
    yield "one.zip"


def pictures():
    for bands in (1, 2, 3, 4):
        for kind in ("Byte", "UInt16"):
            yield save("%s%d.png" % (kind, bands), "PNG", image(bands, kind, top=3), "WORLDFILE=YES")
    yield save("bits.png", "PNG", image(nodata=1, top=4), "NBITS=2")
    source = image(top=3)
    colors = gdal.ColorTable()
    for index in range(3):
        colors.SetColorEntry(index, (9 * index, 1, 2, 0 if index == 1 else 255))
    source.GetRasterBand(1).SetColorTable(colors)
    yield save("palette.png", "PNG", source)
    source = image(3, top=2)
    source.SetMetadataItem("NODATA_VALUES", "1 0 1")
    yield save("key.png", "PNG", source)
    yield save("grey.jpg", "JPEG", image(crs=None, top=255), "WORLDFILE=YES")
    yield save("mask.jpg", "JPEG", masked(image(top=255)), "PROGRESSIVE=ON")


def ascii_grids():
    for index, text in enumerate(
        (
            "Projection UTM\nZone 33\nDatum WGS84\nUnits METERS\nYshift 10000000\nParameters",
            "Projection STATEPLANE\nFipszone 3104\nDatum NAD83\nUnits FEET\nParameters",
            "Projection ALBERS\nDatum WGS84\nUnits METERS\nParameters\n29 30 0.0 /* 1st\n45 30 0.0\n-96 15 36\n23 0 0\n100.0\n200.0",
            "Projection LAMBERT\nDatum WGS84\nUnits METERS\nParameters\n33 0 0\n45 0 0\n-1 30 0\n23 0 0\n0.0\n0.0",
            "Projection TRANSVERSE\nDatum WGS84\nUnits METERS\nParameters\n0.9996\n9 0 0\n1 0 0\n500000\n0",
        )
    ):
        write(
            "keywords%d.asc" % index, "ncols 2\nnrows 1\nxllcorner 900000\nyllcorner 300000\ncellsize 5\nNODATA_value -3.4e+38\n-3.3999999521443642e+38 1.5\n"
        )
        write("keywords%d.prj" % index, text + "\n")
        yield "keywords%d.asc" % index


def unplaced():
    for count, options in ((4, []), (12, []), (7, ["PROFILE=BASELINE"])):
        source = image(grid=None)
        source.SetMetadataItem("AREA_OR_POINT", "Point" if count == 4 else "Area")
        spots = random.random((count, 2)) * (WIDTH, HEIGHT)
        source.SetGCPs([gdal.GCP(10 + x / 99 + y * y / 9e3 + random.random() / 999, 50 - y / 99 + x / 500, 0, x, y) for x, y in spots], system("EPSG:4326"))
        yield save("points%d.tif" % count, "GTiff", source, *options)
    for index, options in enumerate(([], ["PROFILE=BASELINE", "RPB=YES"], ["PROFILE=BASELINE", "RPCTXT=YES"], None)):
        source = image(grid=None)
        model = dict(
            LINE_OFF=11, SAMP_OFF=18, LAT_OFF=49.9, LONG_OFF=10.2, HEIGHT_OFF=300, LINE_SCALE=11, SAMP_SCALE=18, LAT_SCALE=0.1, LONG_SCALE=0.2, HEIGHT_SCALE=500
        )
        for name, main in (("LINE_NUM", 2), ("LINE_DEN", 0), ("SAMP_NUM", 1), ("SAMP_DEN", 0)):
            model[name + "_COEFF"] = " ".join(str(random.random() / 99 + (term == main)) for term in range(20))
        source.SetMetadata({key: str(value) for key, value in model.items()}, "RPC")
        if options is None:
            yield save("model.png", "PNG", source)
        else:
            yield save("model%d.tif" % index, "GTiff", source, *options)


if mode == "grids":
    for group in (sidecars, bare_samples, pictures, ascii_grids):
        for made in list(group()):
            report(made)
else:
    for made in unplaced():
        opened = gdal.Open(made)
        transformer = gdal.Transformer(opened, None, ["RPC_PIXEL_ERROR_THRESHOLD=1e-6"])
        numbers = []
        for column, row in ((0, 0), (30.5, 3), (WIDTH, HEIGHT)):
            world = transformer.TransformPoint(0, column, row)[1][:2]
            numbers += [column, row, *world, *transformer.TransformPoint(1, *world)[1][:2]]
        print(made, *numbers)
