package io.trinoraster.core.crs;

import io.trinoraster.core.crs.projection.WorldShape;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Grid;
import org.locationtech.jts.geom.CoordinateFilter;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.Point;

import java.util.Arrays;
import java.util.function.UnaryOperator;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.trinoraster.core.crs.Geometries.FACTORY;
import static io.trinoraster.core.model.RasterException.invalid;
import static java.lang.Double.NaN;
import static java.lang.Math.clamp;
import static java.lang.Math.max;
import static java.lang.Math.min;

/**
 * Moves one geometry into the CRS of rasters. SRID 0 means longitude and latitude, and a raster without a CRS takes those as plain coordinates.
 * Keep the instance while the geometry repeats. Thread-safe.
 */
public final class GeometryPlacement
{
    private static final double TOLERANCE_IN_PIXELS = 1e-4;
    private static final double MARGIN_IN_SIZES = 0.02;

    private final Geometry geometry;
    private final Crs crs;
    private Geometry lonLat;
    private ChunkedGeometry plainChunks;
    private ChunkedGeometry lonLatChunks;

    public GeometryPlacement(Geometry geometry)
    {
        this.geometry = checkFinite(geometry);
        this.crs = crsOf(geometry);
    }

    /**
     * The placement of a geometry after a preparation, such as a repair. For a large geometry both are done once, whoever asks.
     */
    public static GeometryPlacement of(Geometry geometry, UnaryOperator<Geometry> preparation)
    {
        return LargeGeometries.shape(geometry).placement(preparation);
    }

    /**
     * The column and row of a point, from 0 and with their fractions. Both are NaN if it is empty or has no place in the raster's CRS.
     */
    public static double[] gridPosition(Point point, Grid grid, Crs rasterCrs)
    {
        double[] xy = locate(point, grid, rasterCrs);
        return new double[] {grid.column(xy[0], xy[1]), grid.row(xy[0], xy[1])};
    }

    /**
     * The coordinates of a point in a raster's CRS, or NaN.
     */
    static double[] locate(Point point, Grid grid, Crs rasterCrs)
    {
        if (point.isEmpty()) {
            return new double[] {NaN, NaN};
        }
        checkComparable(point, grid, rasterCrs);
        double[] xy = {point.getX(), point.getY()};
        if (!rasterCrs.isNone()) {
            CrsTransform.between(crsOf(point), rasterCrs).transform(xy, 1);
            double period = CoordinateSystems.period(rasterCrs);
            if (period != 0) {
                xy[0] = CoordinateSystems.nearestCopy(xy[0], Footprints.envelope(grid), period);
            }
        }
        return xy;
    }

    /**
     * The geometry in a raster's CRS. It is exact over the grid, but what lies outside may be cut away, in a way that can
     * leave polygons invalid there. The result may be empty, or a collection.
     */
    public Geometry into(Grid grid, Crs rasterCrs)
    {
        checkComparable(geometry, grid, rasterCrs);
        if (rasterCrs.isNone() || geometry.isEmpty() || comparesPlainly(grid, rasterCrs)) {
            return plainNear(grid);
        }
        ReferenceSystem system = ReferenceSystem.of(rasterCrs);
        Footprints.checkFitsEarth(grid, system, rasterCrs);
        Envelope surroundings = surroundings(grid, system);
        if (system.isLonLat()) {
            return copiesIn(grid.isSkewed() ? lonLat() : lonLatNear(surroundings), surroundings);
        }
        Tracer tracer = fromLonLat(system, TOLERANCE_IN_PIXELS * Footprints.pixelSize(grid));
        Geometry placed = Geometries.mapPaths(cut(lonLatNear(surroundings), surroundings, system), tracer::trace);
        if (!tracer.lostVertices()) {
            return placed;
        }
        // The surroundings reach past what the projection can show
        Geometry visible = Geometries.intersection(Longitudes.wrap(lonLat()), Footprints.outline(grid, rasterCrs));
        return Geometries.mapPaths(cut(visible, surroundings, system), fromLonLat(system, TOLERANCE_IN_PIXELS * Footprints.pixelSize(grid))::trace);
    }

    /**
     * In WGS 84, where longitudes may pass 180.
     */
    synchronized Geometry lonLat()
    {
        if (lonLat == null) {
            lonLat = LonLatShapes.of(geometry, crs);
        }
        return lonLat;
    }

    // Thinning keeps a geometry's envelope, but not its extent along the axes of a skewed grid
    private Geometry plainNear(Grid grid)
    {
        if (grid.isSkewed()) {
            return geometry;
        }
        Envelope box = Footprints.envelope(grid);
        box.expandBy(Math.abs(grid.scaleX()), Math.abs(grid.scaleY()));
        return plainChunks().near(box);
    }

    private Geometry lonLatNear(Envelope box)
    {
        Envelope both = lonLat().getEnvelopeInternal();
        both.expandToInclude(box);
        // Otherwise a copy that is a turn of the Earth away may reach the box
        return both.getWidth() < 360 ? lonLatChunks().near(box) : lonLat();
    }

    private synchronized ChunkedGeometry plainChunks()
    {
        if (plainChunks == null) {
            plainChunks = new ChunkedGeometry(geometry);
        }
        return plainChunks;
    }

    private synchronized ChunkedGeometry lonLatChunks()
    {
        if (lonLatChunks == null) {
            lonLatChunks = new ChunkedGeometry(lonLat());
        }
        return lonLatChunks;
    }

    /**
     * Whether the CRS is the raster's, and no copy of the geometry a turn of the Earth away can matter.
     */
    boolean comparesPlainly(Grid grid, Crs rasterCrs)
    {
        return CoordinateSystems.same(crs, rasterCrs) && needsNoTurn(geometry.getEnvelopeInternal(), grid, rasterCrs);
    }

    static boolean needsNoTurn(Envelope other, Grid grid, Crs rasterCrs)
    {
        double period = CoordinateSystems.period(rasterCrs);
        if (period == 0) {
            return true;
        }
        Envelope both = Footprints.envelope(grid);
        both.expandToInclude(other);
        ReferenceSystem system = ReferenceSystem.of(rasterCrs);
        return both.getWidth() < period || !Footprints.fitsEarth(grid, system) || (!system.isGeographic() && other.getWidth() > 2 * period);
    }

    private static Envelope surroundings(Grid grid, ReferenceSystem system)
    {
        Envelope extent = Footprints.extent(grid, system);
        double margin = MARGIN_IN_SIZES * extent.maxExtent();
        // Mercator's poles are infinitely far away
        double south = extent.getMinY() - clamp((90 + extent.getMinY()) / 2, 0, margin);
        double north = extent.getMaxY() + clamp((90 - extent.getMaxY()) / 2, 0, margin);
        return new Envelope(extent.getMinX() - margin, extent.getMaxX() + margin, max(south, -90), min(north, 90));
    }

    /**
     * What lies in a box of longitudes and latitudes, each place once, ready to be projected.
     */
    private static Geometry cut(Geometry source, Envelope box, ReferenceSystem system)
    {
        if (system.worldShape() == WorldShape.PLANE && box.getWidth() >= 360) {
            // Around a pole every longitude has its place as it stands
            Geometry once = once(source);
            Envelope envelope = once.getEnvelopeInternal();
            return Geometries.clip(once, new Envelope(envelope.getMinX() - 1, envelope.getMaxX() + 1, box.getMinY(), box.getMaxY()));
        }
        Envelope limit = system.worldShape().isCutOpen() ? box.intersection(system.world()) : box;
        Geometry copies = copiesIn(source, limit);
        if (limit.equals(box)) {
            return Geometries.clip(copies, limit);
        }
        // The edge of the map runs through the raster, where no stray edges may lie
        return Geometries.mapParts(copies, part -> limit.covers(part.getEnvelopeInternal()) ? part : Geometries.intersection(part, FACTORY.toGeometry(limit)));
    }

    private static Geometry copiesIn(Geometry source, Envelope box)
    {
        Envelope envelope = source.getEnvelopeInternal();
        if (envelope.isNull() || box.isNull() || envelope.getMinY() > box.getMaxY() || envelope.getMaxY() < box.getMinY()) {
            return FACTORY.createPolygon();
        }
        Geometry once = once(source);
        return Geometries.collect(Arrays.stream(Longitudes.shifts(once.getEnvelopeInternal(), box))
                .mapToObj(shift -> Geometries.shiftX(once, shift))
                .collect(toImmutableList()));
    }

    /**
     * Without parts that overlap a turn of the Earth apart.
     */
    private static Geometry once(Geometry source)
    {
        return source.getEnvelopeInternal().getWidth() > 360 ? Longitudes.wrap(source) : source;
    }

    private static Tracer fromLonLat(ReferenceSystem system, double tolerance)
    {
        return new Tracer(xy -> system.fromLonLat(xy, 0), Tracer.Direction.FROM_LON_LAT, max(tolerance, 1e-10 / system.degreesPerUnit()));
    }

    static Crs crsOf(Geometry geometry)
    {
        return geometry.getSRID() == 0 ? Crs.WGS84 : Crs.ofSrid(geometry.getSRID());
    }

    static boolean canBeLonLat(Envelope envelope)
    {
        return envelope.isNull() || (envelope.getMinX() >= -360 && envelope.getMaxX() <= 360 && envelope.getMinY() >= -90 && envelope.getMaxY() <= 90);
    }

    static void checkComparable(Geometry geometry, Grid grid, Crs rasterCrs)
    {
        int srid = geometry.getSRID();
        if (rasterCrs.isNone()) {
            if (srid != 0 && srid != Crs.WGS84.srid()) {
                throw invalid("The geometry has SRID %s, but the raster has no CRS: give it one with RS_SetSRID", srid);
            }
        }
        else if (srid == 0 && !canBeLonLat(geometry.getEnvelopeInternal()) && ReferenceSystem.find(rasterCrs).filter(system -> !system.isGeographic()).isPresent()) {
            throw invalid("A geometry with SRID 0 is longitude and latitude, but this one lies within %s. Give it its CRS with ST_SetSRID; the raster's is %s", geometry.getEnvelopeInternal(), ReferenceSystem.name(rasterCrs));
        }
        else if (Latitudes.areImpossible(geometry.getEnvelopeInternal(), srid) && !isMislabelledAlike(geometry, grid, rasterCrs)) {
            throw invalid(
                    "A geometry with SRID %s is longitude and latitude, but this one lies within %s. Give it its true CRS with ST_SetSRID, and store it with CAST(... AS geometry(srid)); the raster's is %s",
                    srid,
                    geometry.getEnvelopeInternal(),
                    ReferenceSystem.name(rasterCrs));
        }
    }

    // Then the two still meet where their numbers do
    private static boolean isMislabelledAlike(Geometry geometry, Grid grid, Crs rasterCrs)
    {
        return CoordinateSystems.same(crsOf(geometry), rasterCrs) && !Footprints.fitsEarth(grid, ReferenceSystem.of(rasterCrs));
    }

    private static Geometry checkFinite(Geometry geometry)
    {
        geometry.apply((CoordinateFilter) vertex -> {
            if (!vertex.isValid()) {
                throw invalid("A geometry's coordinates must be finite, not (%s, %s)", vertex.x, vertex.y);
            }
        });
        return geometry;
    }
}
