package io.trinoraster.connector.readers.rasters;

import io.trinoraster.core.io.Scaling;

import java.util.OptionalInt;

/**
 * The arguments of {@code read_rasters} that say what to make of each file.
 */
public record RasterOptions(OptionalInt tileSize, boolean outDb, boolean keepGoing, Scaling scaling) {}
