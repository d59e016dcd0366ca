package io.trinoraster.core.crs;

import io.trinoraster.core.crs.definition.WktNode;
import io.trinoraster.core.crs.definition.WktWriter;
import io.trinoraster.core.crs.projection.Ellipsoid;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.RasterException;
import org.locationtech.jts.geom.Envelope;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

import static io.trinoraster.core.model.RasterException.invalid;
import static java.lang.Math.floor;

/**
 * Facts about a CRS. Those that need its definition fail, naming it, if it cannot be transformed.
 */
public final class CoordinateSystems
{
    private static final Pattern CODE = Pattern.compile("(?:EPSG:|urn:ogc:def:crs:EPSG:[\\d.]*:)?(\\d{1,9})", Pattern.CASE_INSENSITIVE);
    private static final Pattern CRS_KEYWORD = Pattern.compile("[A-Z_]*(CS|CRS)");

    private CoordinateSystems() {}

    public static boolean canTransform(Crs crs)
    {
        return ReferenceSystem.find(crs).isPresent();
    }

    /**
     * False without a CRS.
     */
    public static boolean isGeographic(Crs crs)
    {
        return !crs.isNone() && ReferenceSystem.of(crs).isGeographic();
    }

    /**
     * Of a projected CRS.
     */
    public static double unitInMetres(Crs crs)
    {
        return ReferenceSystem.of(crs).definition().unit();
    }

    /**
     * Of a geographic CRS.
     */
    public static double unitInDegrees(Crs crs)
    {
        return ReferenceSystem.of(crs).degreesPerUnit();
    }

    public static Ellipsoid ellipsoid(Crs crs)
    {
        return ReferenceSystem.of(crs).definition().datum().ellipsoid();
    }

    /**
     * The distance in x after which places repeat: 360 for degrees, the equator's length for a cylindrical projection, and otherwise 0.
     */
    public static double period(Crs crs)
    {
        return ReferenceSystem.find(crs).map(ReferenceSystem::period).orElse(0.0);
    }

    /**
     * Of the values a period apart that name the same place as x, the one inside the envelope, or else the nearest to it.
     */
    public static double nearestCopy(double x, Envelope envelope, double period)
    {
        if (period == 0 || (x >= envelope.getMinX() && x < envelope.getMaxX())) {
            return x;
        }
        double copy = x - period * floor((x - envelope.getMinX()) / period);
        return copy - envelope.getMaxX() <= envelope.getMinX() - (copy - period) ? copy : copy - period;
    }

    /**
     * Whether the same coordinates mean the same place in both, whatever their names.
     */
    public static boolean same(Crs first, Crs second)
    {
        if (first.equals(second)) {
            return true;
        }
        Optional<ReferenceSystem> system = ReferenceSystem.find(first);
        return system.isPresent() && ReferenceSystem.find(second).filter(system.get()::matches).isPresent();
    }

    /**
     * WKT1. Text that is WKT1 already, or that cannot be converted, comes back as it is.
     */
    public static String wellKnownText(Crs crs)
    {
        if (crs.text().isPresent() && (!crs.text().get().matches("(?is)\\s*\\w+CRS\\b.*") || ReferenceSystem.find(crs).isEmpty())) {
            return crs.text().get();
        }
        return WktWriter.write(ReferenceSystem.of(crs).definition(), crs.srid());
    }

    /**
     * From an EPSG code, WKT1 or WKT2. Text that names its own EPSG code becomes that code.
     */
    public static Crs parse(String definition)
    {
        String text = definition.strip();
        Matcher code = CODE.matcher(text);
        if (code.matches()) {
            return Crs.ofSrid(Integer.parseInt(code.group(1)));
        }
        if (text.equalsIgnoreCase("OGC:CRS84")) {
            return Crs.WGS84;
        }
        if (text.startsWith("+") || text.startsWith("proj=") || text.startsWith("{")) {
            throw invalid("%s is not supported: give the CRS as EPSG:<code> or as WKT", text.startsWith("{") ? "PROJJSON" : "A PROJ string");
        }
        WktNode root;
        try {
            root = WktNode.parse(text);
        }
        catch (RasterException e) {
            throw invalid("'%s' is neither EPSG:<code> nor a CRS in WKT: %s", ReferenceSystem.name(Crs.ofText(text)), e.getMessage());
        }
        if (!CRS_KEYWORD.matcher(root.keyword()).matches()) {
            throw invalid("'%s' is neither EPSG:<code> nor a CRS in WKT", ReferenceSystem.name(Crs.ofText(text)));
        }
        // A code newer than the database says less than the text
        Crs coded = Crs.ofSrid(root.epsgCode());
        return ReferenceSystem.find(coded).isPresent() ? coded : Crs.ofText(text);
    }
}
