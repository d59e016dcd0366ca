"""Monthly means of regions from a NetCDF file, each cell weighing the ground that it has inside the region."""
from pathlib import Path
from typing import NamedTuple

import netCDF4
import numpy
from osgeo import ogr

CELL = 0.25
ECCENTRICITY = 0.08181919084262149


class Weights(NamedTuple):
    """The regions' cells one after another. Each region's begin at its start."""

    cells: numpy.ndarray
    ground: numpy.ndarray
    starts: numpy.ndarray


def rectangle(west: float, south: float, east: float, north: float) -> ogr.Geometry:
    return ogr.CreateGeometryFromWkt(f"POLYGON (({west} {south}, {east} {south}, {east} {north}, {west} {north}, {west} {south}))")


def ground_from_equator(latitude: float) -> float:
    sine = ECCENTRICITY * numpy.sin(numpy.radians(latitude))
    return sine / (1 - sine * sine) + numpy.arctanh(sine)


def weigh(regions: list[str]) -> Weights:
    cells, ground, starts = [], [], []
    for text in regions:
        starts.append(len(cells))
        region = ogr.CreateGeometryFromWkt(text)
        _, _, south, north = region.GetEnvelope()
        for row in range(int((south + 90) // CELL), int((north + 90) // CELL) + 1):
            bottom = row * CELL - 90
            strip = region.Intersection(rectangle(-180, bottom, 180, bottom + CELL))
            west, east, _, _ = strip.GetEnvelope()
            for column in range(int((west + 180) // CELL), int((east + 180) // CELL) + 1):
                left = column * CELL - 180
                part = strip.Intersection(rectangle(left, bottom, left + CELL, bottom + CELL))
                if not part.IsEmpty() and part.GetDimension() == 2:
                    cells.append(row * round(360 / CELL) + column)
                    middle = part.Centroid().GetY()
                    ground.append(part.GetArea() * (ground_from_equator(middle + CELL / 2) - ground_from_equator(middle - CELL / 2)))
    return Weights(numpy.array(cells), numpy.array(ground), numpy.array(starts))


def month_totals(path: Path, weights: Weights, month: int) -> list[float]:
    """The number of means, their sum, and their sum times the month."""
    with netCDF4.Dataset(path) as file:
        steps = [step for step, day in enumerate(netCDF4.num2date(file["time"][:], file["time"].units)) if day.month == month]
        if not steps:
            return [0, 0, 0]
        variable = file["tas"]
        # Masking and unpacking whole maps would take longer than decoding them
        variable.set_auto_maskandscale(False)
        samples = numpy.array([variable[step].take(weights.cells) for step in steps])
        valid = samples != variable._FillValue
        sums = numpy.add.reduceat((samples * valid).sum(axis=0) * weights.ground, weights.starts)
        means = sums / numpy.add.reduceat(valid.sum(axis=0) * weights.ground, weights.starts) * variable.scale_factor + variable.add_offset
        return [len(means), means.sum(), means.sum() * month]
