package io.trinoraster.core.crs.projection;

/**
 * A map projection without its central meridian and false origin: degrees from that meridian and latitude, to metres and back.
 * Both directions work in place on the pair at {@code offset}, give NaN outside the domain, and are thread-safe.
 */
public interface Projection
{
    void forward(double[] xy, int offset);

    void inverse(double[] xy, int offset);
}
