package io.trinoraster.map.layers;

import java.util.Optional;

/**
 * @param notice why the picture does not show everything
 */
public record TileImage(byte[] png, Optional<String> notice) {}
