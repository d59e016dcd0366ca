package io.trinoraster.core.crs.projection;

import org.geotools.api.parameter.ParameterValueGroup;
import org.geotools.api.referencing.operation.MathTransform;
import org.geotools.api.referencing.operation.TransformException;
import org.geotools.referencing.operation.MathTransformProvider;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.function.Supplier;

import static io.trinoraster.core.crs.projection.Parameter.CENTRAL_MERIDIAN;
import static io.trinoraster.core.crs.projection.Parameter.FALSE_EASTING;
import static io.trinoraster.core.crs.projection.Parameter.FALSE_NORTHING;
import static io.trinoraster.core.model.RasterException.invalid;
import static java.lang.Double.NaN;
import static java.lang.Math.abs;
import static java.lang.Math.clamp;
import static java.lang.Math.cos;
import static java.lang.Math.toRadians;

/**
 * One of GeoTools' projections. Outside their domain many of them give some other place instead of failing, so every point is moved back and compared.
 */
final class GeoToolsProjection
        implements Projection
{
    private static final double ROUND_TRIP_DEGREES = 0.01;
    private static final double ROUND_TRIP_METRES = 1000;

    private final MathTransform forward;
    private final MathTransform inverse;

    private GeoToolsProjection(MathTransform forward)
            throws TransformException
    {
        this.forward = forward;
        this.inverse = forward.inverse();
    }

    static Projection create(Supplier<MathTransformProvider> method, Conversion conversion, Ellipsoid ellipsoid)
    {
        // The library of units finds its parts through the context class loader, which in a query is not the plugin's
        Thread thread = Thread.currentThread();
        ClassLoader callerLoader = thread.getContextClassLoader();
        thread.setContextClassLoader(GeoToolsProjection.class.getClassLoader());
        try {
            MathTransformProvider provider = method.get();
            // The public way to this method is a factory that scans every class loader and starts the imaging library
            Method create = MathTransformProvider.class.getDeclaredMethod("createMathTransform", ParameterValueGroup.class);
            create.setAccessible(true);
            return new GeoToolsProjection((MathTransform) create.invoke(provider, parameters(provider, conversion, ellipsoid)));
        }
        catch (InvocationTargetException e) {
            throw badParameters(e.getCause());
        }
        catch (IllegalArgumentException | TransformException e) {
            throw badParameters(e);
        }
        catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
        finally {
            thread.setContextClassLoader(callerLoader);
        }
    }

    private static RuntimeException badParameters(Throwable cause)
    {
        if (cause instanceof Error error) {
            throw error;
        }
        return invalid("its projection's parameters are not valid (%s)", cause.getMessage());
    }

    private static ParameterValueGroup parameters(MathTransformProvider provider, Conversion conversion, Ellipsoid ellipsoid)
    {
        ParameterValueGroup values = provider.getParameters().createValue();
        values.parameter("semi_major").setValue(ellipsoid.semiMajorAxis());
        values.parameter("semi_minor").setValue(ellipsoid.semiMinorAxis());
        provider.getParameters().descriptors().forEach(descriptor -> {
            String name = descriptor.getName().getCode();
            // This name means another angle in Krovak than in the oblique Mercator
            Parameter.named(name).filter(_ -> !name.equalsIgnoreCase("XY_Plane_Rotation")).ifPresent(parameter -> values.parameter(name).setValue(switch (parameter) {
                case CENTRAL_MERIDIAN, FALSE_EASTING, FALSE_NORTHING -> 0;
                default -> conversion.value(parameter);
            }));
        });
        return values;
    }

    @Override
    public void forward(double[] xy, int offset)
    {
        double longitude = clamp(xy[offset], -180, 180);
        double latitude = xy[offset + 1];
        xy[offset] = longitude;
        double[] back = thereAndBack(forward, inverse, xy, offset);
        if (!(abs(back[1] - latitude) + abs(Math.IEEEremainder(back[0] - longitude, 360)) * cos(toRadians(latitude)) < ROUND_TRIP_DEGREES)) {
            xy[offset] = NaN;
        }
    }

    @Override
    public void inverse(double[] xy, int offset)
    {
        double x = xy[offset];
        double y = xy[offset + 1];
        double[] back = thereAndBack(inverse, forward, xy, offset);
        if (!(abs(back[0] - x) + abs(back[1] - y) < ROUND_TRIP_METRES)) {
            xy[offset] = NaN;
        }
    }

    private static double[] thereAndBack(MathTransform there, MathTransform back, double[] xy, int offset)
    {
        double[] result = {NaN, NaN};
        try {
            there.transform(xy, offset, xy, offset, 1);
            back.transform(xy, offset, result, 0, 1);
        }
        catch (TransformException | IllegalArgumentException _) {
            // The second comes from formatting a warning about an angle far out of range
            result[0] = NaN;
        }
        return result;
    }
}
