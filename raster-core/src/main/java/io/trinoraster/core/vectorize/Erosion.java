package io.trinoraster.core.vectorize;

import io.trinoraster.core.model.Cancellation;
import io.trinoraster.core.model.RasterException;
import org.locationtech.jts.geom.CoordinateSequence;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.LinearRing;
import org.locationtech.jts.geom.Polygon;
import org.locationtech.jts.geom.TopologyException;
import org.locationtech.jts.geom.util.GeometryFixer;
import org.locationtech.jts.noding.Noder;
import org.locationtech.jts.noding.SegmentStringUtil;
import org.locationtech.jts.operation.buffer.BufferOp;
import org.locationtech.jts.operation.buffer.BufferParameters;

import java.io.Serial;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;

import static com.google.common.base.Throwables.throwIfUnchecked;
import static io.trinoraster.core.model.RasterException.Kind.OUT_OF_MEMORY;
import static io.trinoraster.core.model.RasterException.invalid;
import static java.lang.Double.isFinite;
import static java.lang.invoke.MethodType.methodType;

/**
 * The inward buffer of JTS, made to reserve its memory and to heed a cancel.
 */
public final class Erosion
{
    // JTS checks and repairs a polygon without a pause, so the pairs of edges that it must compare are limited
    private static final long MAX_PAIRS = 10_000_000;
    private static final int MAX_PAIRS_PER_VERTEX = 20;
    private static final GeometryFactory FACTORY = new PollingFactory();

    // BufferOp takes no noder, and starts anew after any exception. The builder that it runs is not public
    private static final MethodHandle NEW_BUILDER;
    private static final MethodHandle SET_NODER;
    private static final MethodHandle BUFFER;

    static {
        try {
            MethodHandles.Lookup lookup = MethodHandles.privateLookupIn(BufferOp.class, MethodHandles.lookup());
            Class<?> builder = lookup.findClass(BufferOp.class.getPackageName() + ".BufferBuilder");
            NEW_BUILDER = lookup.findConstructor(builder, methodType(void.class, BufferParameters.class));
            SET_NODER = lookup.findVirtual(builder, "setNoder", methodType(void.class, Noder.class));
            BUFFER = lookup.findVirtual(builder, "buffer", methodType(Geometry.class, Geometry.class, double.class));
        }
        catch (ReflectiveOperationException e) {
            throw new ExceptionInInitializerError(e);
        }
    }

    private Erosion() {}

    public static Geometry erode(Geometry geometry, double distance)
    {
        if (!(distance >= 0) || !isFinite(distance)) {
            throw invalid("The distance must be finite and 0 or more, not %s. To grow a geometry, use ST_Buffer", distance);
        }
        try {
            Geometry buffer = buffer(repair(FACTORY.createGeometry(geometry)), -distance);
            Geometry eroded = buffer.isEmpty() ? geometry.getFactory().createPolygon() : geometry.getFactory().createGeometry(buffer);
            eroded.setSRID(geometry.getSRID());
            return eroded;
        }
        catch (RasterException e) {
            if (e.kind() != OUT_OF_MEMORY) {
                throw e;
            }
            throw new RasterException(OUT_OF_MEMORY, "This node has too little memory (raster.function-memory) to erode a geometry of %s vertices. Simplify it first, with simplify_geometry"
                    .formatted(geometry.getNumPoints()));
        }
    }

    // The buffer of a ring that crosses itself would lose one of its loops
    private static Geometry repair(Geometry geometry)
    {
        WatchedNoder noder = new WatchedNoder(MAX_PAIRS + (long) MAX_PAIRS_PER_VERTEX * geometry.getNumPoints());
        noder.computeNodes(SegmentStringUtil.extractNodedSegmentStrings(geometry));
        boolean simpleRing = geometry instanceof Polygon polygon && polygon.getNumInteriorRing() == 0 && !noder.foundIntersection() && isFinite(geometry.getLength());
        return simpleRing || geometry.isValid() ? geometry : GeometryFixer.fix(geometry);
    }

    private static Geometry buffer(Geometry geometry, double distance)
    {
        try {
            Object builder = NEW_BUILDER.invoke(new BufferParameters());
            SET_NODER.invoke(builder, (Noder) new WatchedNoder(Long.MAX_VALUE));
            return (Geometry) BUFFER.invoke(builder, geometry, distance);
        }
        catch (TopologyException _) {
            // This goes on to round the coordinates, for work of the size that has just been reserved
            return geometry.buffer(distance);
        }
        catch (Throwable e) {
            throwIfUnchecked(e);
            throw new IllegalStateException(e);
        }
    }

    /**
     * JTS sorts out shells and holes in quadratic time, and asks for a ring's envelope at each step.
     */
    private static final class PollingFactory
            extends GeometryFactory
    {
        @Serial
        private static final long serialVersionUID = 1;

        @Override
        public LinearRing createLinearRing(CoordinateSequence vertices)
        {
            Cancellation.poll();
            return new LinearRing(vertices, this)
            {
                @Serial
                private static final long serialVersionUID = 1;

                @Override
                public Envelope getEnvelopeInternal()
                {
                    Cancellation.poll();
                    return super.getEnvelopeInternal();
                }
            };
        }
    }
}
