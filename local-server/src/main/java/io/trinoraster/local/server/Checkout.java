package io.trinoraster.local.server;

import java.nio.file.Path;

import static java.util.Objects.requireNonNull;

/**
 * The checkout from which {@code bin/trino-raster} or Maven started this program.
 */
public final class Checkout
{
    private Checkout() {}

    public static Path projectRoot()
    {
        return Path.of(requireNonNull(System.getProperty("trinoraster.root"), "system property trinoraster.root is not set")).toAbsolutePath().normalize();
    }
}
