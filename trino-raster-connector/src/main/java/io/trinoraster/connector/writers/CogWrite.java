package io.trinoraster.connector.writers;

import io.trinoraster.connector.outside.WriteMode;

import java.util.Optional;

/**
 * The arguments of {@code write_cog} besides the tile.
 */
record CogWrite(String location, Optional<String> resampling, String compression, WriteMode mode) {}
