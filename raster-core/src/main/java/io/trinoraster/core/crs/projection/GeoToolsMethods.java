package io.trinoraster.core.crs.projection;

import com.google.common.collect.ImmutableMap;
import org.geotools.referencing.operation.projection.AlbersEqualArea;
import org.geotools.referencing.operation.projection.AzimuthalEquidistant;
import org.geotools.referencing.operation.projection.CassiniSoldner;
import org.geotools.referencing.operation.projection.EckertIV;
import org.geotools.referencing.operation.projection.EqualArea;
import org.geotools.referencing.operation.projection.EquidistantConic;
import org.geotools.referencing.operation.projection.Homolosine;
import org.geotools.referencing.operation.projection.HotineObliqueMercator;
import org.geotools.referencing.operation.projection.Krovak;
import org.geotools.referencing.operation.projection.LambertAzimuthalEqualArea;
import org.geotools.referencing.operation.projection.LambertConformal1SP;
import org.geotools.referencing.operation.projection.LambertConformal2SP;
import org.geotools.referencing.operation.projection.LambertConformalBelgium;
import org.geotools.referencing.operation.projection.NewZealandMapGrid;
import org.geotools.referencing.operation.projection.ObliqueMercator;
import org.geotools.referencing.operation.projection.ObliqueStereographic;
import org.geotools.referencing.operation.projection.PolarStereographic;
import org.geotools.referencing.operation.projection.Polyconic;
import org.geotools.referencing.operation.projection.Stereographic;

import java.util.logging.Level;
import java.util.logging.Logger;

import static io.trinoraster.core.crs.projection.GeoToolsProjection.create;
import static io.trinoraster.core.crs.projection.Parameter.LATITUDE_OF_ORIGIN;
import static io.trinoraster.core.crs.projection.Parameter.STANDARD_PARALLEL_1;
import static java.lang.Math.abs;

/**
 * Which class of GeoTools computes which projection. Apart from {@link Conversion}, so that UTM loads none of them.
 */
final class GeoToolsMethods
{
    private static final Logger LOG = Logger.getLogger("org.geotools");

    static {
        // A point outside a projection's domain is no news for the server's log
        LOG.setLevel(Level.SEVERE);
        // GeoTools asserts that points outside a projection's domain come back, where it should fail for them
        GeoToolsMethods.class.getClassLoader().setPackageAssertionStatus("org.geotools", false);
    }

    private GeoToolsMethods() {}

    static Projection projection(Conversion conversion, Ellipsoid ellipsoid)
    {
        return switch (conversion.method()) {
            case OBLIQUE_MERCATOR_NATURAL_ORIGIN -> create(HotineObliqueMercator.Provider::new, conversion, ellipsoid);
            case OBLIQUE_MERCATOR_CENTER -> create(ObliqueMercator.Provider::new, conversion, ellipsoid);
            case LAMBERT_CONIC_2SP -> create(LambertConformal2SP.Provider::new, conversion, ellipsoid);
            case LAMBERT_CONIC_1SP -> create(LambertConformal1SP.Provider::new, conversion, ellipsoid);
            case LAMBERT_CONIC_BELGIUM -> create(LambertConformalBelgium.Provider::new, conversion, ellipsoid);
            case ALBERS -> create(AlbersEqualArea.Provider::new, conversion, ellipsoid);
            case EQUIDISTANT_CONIC -> create(EquidistantConic.Provider::new, conversion, ellipsoid);
            case POLYCONIC -> create(Polyconic.Provider::new, conversion, ellipsoid);
            case KROVAK -> create(Krovak.Provider::new, conversion, ellipsoid);
            case HOMOLOSINE -> create(Homolosine.Provider::new, conversion, ellipsoid.sphere());
            case LAMBERT_AZIMUTHAL -> create(LambertAzimuthalEqualArea.Provider::new, conversion, ellipsoid);
            case AZIMUTHAL_EQUIDISTANT -> create(AzimuthalEquidistant.Provider::new, conversion, ellipsoid);
            case STEREOGRAPHIC -> create(Stereographic.Provider::new, conversion, ellipsoid);
            case POLAR_STEREOGRAPHIC -> polarStereographic(conversion, ellipsoid);
            case OBLIQUE_STEREOGRAPHIC -> create(ObliqueStereographic.Provider::new, conversion, ellipsoid);
            case CASSINI -> create(CassiniSoldner.Provider::new, conversion, ellipsoid);
            case NEW_ZEALAND -> create(NewZealandMapGrid.Provider::new, conversion, ellipsoid);
            case ECKERT_IV -> create(EckertIV.Provider::new, conversion, ellipsoid.sphere());
            case EQUAL_EARTH -> new OnAuthalicSphere(create(EqualArea.Provider::new, conversion, new Ellipsoid("authalic", ellipsoid.authalicRadius(), 0)), ellipsoid);
            case TRANSVERSE_MERCATOR, TRANSVERSE_MERCATOR_SOUTH, MERCATOR_1SP, MERCATOR_2SP, WEB_MERCATOR, CYLINDRICAL_EQUAL_AREA, EQUIRECTANGULAR, MILLER,
                 SINUSOIDAL, MOLLWEIDE, ROBINSON, GEOSTATIONARY, GEOSTATIONARY_SWEEP_X, ROTATED_POLE -> throw new IllegalArgumentException("not computed by GeoTools: " + conversion.method());
        };
    }

    private static Projection polarStereographic(Conversion conversion, Ellipsoid ellipsoid)
    {
        double latitude = conversion.value(LATITUDE_OF_ORIGIN);
        if (abs(latitude) > 90 - 1e-9) {
            return create(PolarStereographic.ProviderA::new, conversion, ellipsoid);
        }
        // Any other latitude is the parallel of true scale
        return create(PolarStereographic.ProviderB::new, new Conversion(conversion.method(), ImmutableMap.of(STANDARD_PARALLEL_1, latitude)), ellipsoid);
    }
}
