package io.trinoraster.core.geotiff;

/**
 * A tile or strip of one of a file's images (full resolution, overview or mask), and where its bytes are.
 */
public record TiffBlock(int image, int index, long offset, int length) {}
