package io.trinoraster.core.tiles;

import io.trinoraster.core.model.Raster;

/**
 * A tile and its position among its raster's tiles, from 0.
 */
public record Tile(int x, int y, Raster raster) {}
