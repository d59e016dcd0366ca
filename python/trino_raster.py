"""Reads the rasters that trino-raster stores, without Trino. Needs numpy and zstandard.

    raster = read(row["rast"])
    raster.pixels  # a masked array of (band, row, column)

This file follows docs/format.md and docs/pixel-encoding.md, and may be copied by itself.
"""

from __future__ import annotations

import struct
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import zstandard

Row = Mapping[str, Any]

_NEWEST_VERSION = 2
_BANDS_IN_FIELDS = 16
_SCALED_TYPES = ("uint8", "int8", "uint16", "int16", "uint32", "int32", "float32")
_SCALED_HEADER = struct.Struct("<HBdd")
_MASK_FLAG = 0x80
_STRIP_COLUMNS = 16
_BITS_BY_CODE = (0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 16)


class Raster(NamedTuple):
    pixels: np.ma.MaskedArray
    """The samples as (band, row, column), masked where they are invalid."""
    transform: tuple[float, float, float, float, float, float]
    """In GDAL's order. For rasterio, pass it to Affine.from_gdal."""
    crs: str | None
    """Such as "EPSG:32633", or WKT, or None."""


class OutDbError(ValueError):
    """A band's pixels are in a file. `reference` holds the stored fields that say where."""

    def __init__(self, message: str, reference: Row | None = None) -> None:
        super().__init__(message)
        self.reference = reference


def read(value: Row | None, bands: Sequence[int] | None = None) -> Raster | None:
    """Decodes the value of a raster column: all its bands, or those listed, counted from 1. NULL gives None."""
    if value is None or value["raster_format_version"] is None:
        return None
    if value["raster_format_version"] > _NEWEST_VERSION:
        raise ValueError(f"Format version {value['raster_format_version']} needs a newer trino_raster.py")
    numbers = range(1, value["band_count"] + 1) if bands is None else bands
    return Raster(
        np.ma.stack([_read_band(value, number) for number in numbers]),
        tuple(value[name] for name in ("upper_left_x", "scale_x", "skew_x", "upper_left_y", "skew_y", "scale_y")),
        f"EPSG:{value['srid']}" if value["srid"] else value.get("crs_text"),
    )


def _element(values: Sequence[Any] | None, number: int) -> Any:
    return values[number - 1] if values is not None and number <= len(values) else None


def _read_band(value: Row, number: int) -> np.ma.MaskedArray:
    if not 1 <= number <= value["band_count"]:
        raise ValueError(f"Band {number} does not exist: the raster has bands 1 to {value['band_count']}")
    if (reference := _element(value.get("files"), number)) is not None:
        raise OutDbError(_describe_reference(value, number, reference), reference)
    if number <= _BANDS_IN_FIELDS:
        data = value[f"pixels_{number}"]
    else:
        data = _element(value["more_pixels"], number - _BANDS_IN_FIELDS)

    samples, masked = _decode_band(memoryview(data), value["pixel_type"], value["width"], value["height"])
    nodata = (_element(value.get("bands"), number) or {}).get("nodata")
    if samples.dtype.kind == "f":
        masked |= np.isnan(samples)
    if nodata is not None:
        masked |= _equal_to(samples, nodata)
    return np.ma.MaskedArray(samples, masked)


def _describe_reference(value: Row, number: int, reference: Row) -> str:
    if reference.get("variable") is None:
        part = f"band {reference['band']}, overview {reference['overview']}"
    else:
        part = f"variable {reference['variable']}, step {reference['step']}"
    return (
        f"Band {number} is out-db: its {value['width']} x {value['height']} pixels start at column "
        f"{reference['window_x']}, row {reference['window_y']} of {reference['uri']} ({part}). "
        "Read that file, or store the raster with RS_AsInDB"
    )


def _equal_to(samples: np.ndarray, nodata: float) -> np.ndarray:
    """A float32 band's nodata value counts to the precision of its samples."""
    if samples.dtype == np.float32 and abs(nodata) < float(np.finfo(np.float32).max) + 2.0**103:
        return samples == np.float32(nodata)
    return samples.astype(np.float64) == nodata


def _decode_band(data: memoryview, pixel_type: str, width: int, height: int) -> tuple[np.ndarray, np.ndarray]:
    block_width, block_height = struct.unpack_from("<HH", data)
    if block_width == 0 and pixel_type == "float64":
        _, code, scale, offset = _SCALED_HEADER.unpack_from(data)
        samples, masked = _decode_band(data[_SCALED_HEADER.size :], _SCALED_TYPES[code], width, height)
        return np.where(masked, np.nan, samples.astype(np.float64) * scale + offset), masked

    samples = np.empty((height, width), np.dtype(pixel_type).newbyteorder("<"))
    masked = np.zeros((height, width), bool)
    corners = [(y, x) for y in range(0, height, block_height) for x in range(0, width, block_width)]
    start = 4 + 4 * len(corners)
    for (y, x), end in zip(corners, struct.unpack_from(f"<{len(corners)}I", data, 4)):
        window = np.s_[y : y + block_height, x : x + block_width]
        _decode_block(data[start:end], samples[window], masked[window])
        start = end
    return samples, masked


def _decode_block(block: memoryview, samples: np.ndarray, masked: np.ndarray) -> None:
    method, body = block[0] & ~_MASK_FLAG, block[1:]
    if block[0] & _MASK_FLAG:
        end = 4 + struct.unpack_from("<I", body)[0]
        bits = _decompress(body[4:end], (samples.size + 7) // 8)
        masked[:] = np.unpackbits(bits, count=samples.size, bitorder="little").reshape(samples.shape) == 0
        body = body[end:]

    if method == 0:
        samples[:] = np.frombuffer(body, samples.dtype, 1)
    elif method == 1:
        samples[:] = np.frombuffer(body, samples.dtype, samples.size).reshape(samples.shape)
    elif method == 2:
        samples[:] = _decompress(body, samples.nbytes).view(samples.dtype).reshape(samples.shape)
    elif method == 3:
        samples[:] = _unpack_differences(body, *samples.shape).astype(samples.dtype)
    elif method == 4:
        samples[:] = _join_planes(_decompress(body, samples.nbytes), samples.dtype).reshape(samples.shape)
    else:
        raise ValueError(f"A block has the unknown method {method}")


def _decompress(frame: memoryview, length: int) -> np.ndarray:
    return np.frombuffer(zstandard.ZstdDecompressor().stream_reader(frame).read(length), np.uint8, length)


def _unpack_differences(body: memoryview, rows: int, columns: int) -> np.ndarray:
    strips = []
    position = 1
    for _ in range(0, columns, _STRIP_COLUMNS):
        (length,) = struct.unpack_from("<H", body, position)
        # With the bytes that follow, since numbers are read three bytes at a time
        strips.append(_unpack_strip(np.frombuffer(body, np.uint8, length + 3, position + 2).astype(np.int64), rows))
        position += 2 + length
    numbers = np.hstack(strips)[:, :columns]
    if body[0] == 2:
        numbers[1:] = numbers[1:].cumsum(axis=0)
    return numbers.cumsum(axis=0)


def _unpack_strip(strip: np.ndarray, rows: int) -> np.ndarray:
    row = np.arange(rows)
    bits = np.take(_BITS_BY_CODE, strip[row // 2] >> (row % 2 * 4) & 15).astype(np.int64)[:, None]
    row_starts = 8 * ((rows + 1) // 2) + _STRIP_COLUMNS * (bits.cumsum(axis=0) - bits)
    byte, shift = np.divmod(row_starts + bits * np.arange(_STRIP_COLUMNS), 8)
    numbers = (strip[byte] | strip[byte + 1] << 8 | strip[byte + 2] << 16) >> shift & ((1 << bits) - 1)
    sign = (1 << bits) >> 1
    return (numbers ^ sign) - sign


def _join_planes(planes: np.ndarray, dtype: np.dtype) -> np.ndarray:
    zigzag = planes.reshape(dtype.itemsize, -1).T.copy().view(f"<u{dtype.itemsize}").ravel()
    differences = (zigzag >> 1) ^ -(zigzag & 1)
    return differences.cumsum(dtype=zigzag.dtype).view(dtype)
