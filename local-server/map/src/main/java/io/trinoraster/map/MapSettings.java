package io.trinoraster.map;

/**
 * @param port to listen on, or 0 for a free one
 * @param baseMap an XYZ address, or empty
 * @param maxPixels the most in-db pixels that are read for a tile
 */
public record MapSettings(int port, String baseMap, String baseMapCredit, long maxPixels)
{
    public static final MapSettings DEFAULT = new MapSettings(0, "", "", 150_000_000);
}
