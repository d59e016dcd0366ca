package io.trinoraster.core.crs;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.BandInfo;
import io.trinoraster.core.model.ConstantPixels;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Raster;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.Polygon;

import java.util.List;
import java.util.Random;

import static io.trinoraster.core.crs.Geometries.FACTORY;
import static java.lang.Double.NaN;
import static java.lang.Math.PI;
import static java.lang.Math.abs;
import static java.lang.Math.cos;
import static java.lang.Math.min;
import static java.lang.Math.sin;

/**
 * Rasters and geometries for tests, in the places where they are hardest to get right.
 */
final class Places
{
    static final Crs SINUSOIDAL = projected("Sinusoidal", "");
    static final Crs MOLLWEIDE = projected("Mollweide", ",PARAMETER[\"central_meridian\",20]");
    static final Crs GEOSTATIONARY = projected("Geostationary_Satellite", ",PARAMETER[\"central_meridian\",140.7],PARAMETER[\"satellite_height\",35785863]");

    /**
     * A CRS, and how far from a centre its grids lie.
     */
    private record Region(Crs crs, double x, double y, double reach) {}

    private static final List<Region> REGIONS = ImmutableList.of(
            new Region(Crs.WGS84, 0, 0, 60),
            new Region(Crs.WGS84, 200, 0, 45),
            new Region(Crs.ofSrid(4807), 0, 50, 10),
            new Region(Crs.ofSrid(32633), 500_000, 5e6, 2e6),
            new Region(Crs.ofSrid(32660), 700_000, 0, 1e6),
            new Region(Crs.ofSrid(32601), 500_000, 9.8e6, 1e6),
            new Region(Crs.ofSrid(27700), 400_000, 400_000, 600_000),
            new Region(Crs.ofSrid(3857), 1.5e7, 0, 1.2e7),
            new Region(Crs.ofSrid(6933), 0, 0, 1.5e7),
            new Region(Crs.ofSrid(3413), 0, 0, 2e6),
            new Region(Crs.ofSrid(3031), 0, 0, 2e6),
            new Region(Crs.ofSrid(6931), 0, 0, 8e6),
            new Region(Crs.ofSrid(3035), 4.3e6, 4e6, 4e6),
            new Region(Crs.ofSrid(3338), 0, 1e6, 2e6),
            new Region(Crs.ofSrid(3978), 0, 3e6, 3e6),
            new Region(Crs.ofSrid(2053), 0, 3e6, 200_000),
            new Region(SINUSOIDAL, 0, 0, 1.6e7),
            new Region(MOLLWEIDE, 0, 0, 1.5e7),
            new Region(GEOSTATIONARY, 0, 0, 5.5e6));

    private Places() {}

    static Crs projected(String projection, String parameters)
    {
        return Crs.ofText("PROJCS[\"test\",GEOGCS[\"WGS 84\",DATUM[\"WGS_1984\",SPHEROID[\"WGS 84\",6378137,298.257223563]],UNIT[\"degree\",0.0174532925199433]],PROJECTION[\"%s\"]%s,UNIT[\"metre\",1]]".formatted(projection, parameters));
    }

    static Raster randomRaster(Random random)
    {
        Region region = REGIONS.get(random.nextInt(REGIONS.size()));
        double pixel = region.reach() / 100 * Math.pow(10, -3 * Math.pow(random.nextDouble(), 3));
        double angle = random.nextInt(4) == 0 ? random.nextDouble(2 * PI) : 0;
        Grid shape = new Grid(100, 60, 0, 0, pixel * cos(angle), -pixel * cos(angle), pixel * sin(angle), pixel * sin(angle));
        double x = region.x() + region.reach() * random.nextDouble(-1, 1) - shape.worldX(50, 30);
        double y = region.y() + region.reach() * random.nextDouble(-1, 1) - shape.worldY(50, 30);
        return raster(new Grid(100, 60, x, y, shape.scaleX(), shape.scaleY(), shape.skewX(), shape.skewY()), region.crs());
    }

    static Raster box(Crs crs, double west, double south, double east, double north)
    {
        return raster(new Grid(100, 100, west, north, (east - west) / 100, (south - north) / 100, 0, 0), crs);
    }

    static Raster raster(Grid grid, Crs crs)
    {
        return new Raster(grid, crs, PixelType.UINT8, ImmutableList.of(new Band(BandInfo.PLAIN, new ConstantPixels(PixelType.UINT8, 0))), ImmutableMap.of());
    }

    /**
     * NaN off the Earth.
     */
    static Coordinate lonLat(Raster raster, double column, double row)
    {
        double[] xy = {raster.grid().worldX(column, row), raster.grid().worldY(column, row)};
        CrsTransform.between(raster.crs(), Crs.WGS84).transform(xy, 1);
        return abs(xy[1]) <= 90 ? new Coordinate(Longitudes.wrap(xy[0]), xy[1]) : new Coordinate(NaN, NaN);
    }

    /**
     * A star around a place, from metres to half the Earth across. It may reach past 180 degrees.
     */
    static Polygon randomZone(Random random, Coordinate centre)
    {
        double radius = 100 * Math.pow(10, -4 * Math.pow(random.nextDouble(), 2));
        Coordinate[] ring = new Coordinate[8];
        for (int index = 0; index < 7; index++) {
            double angle = 2 * PI * index / 7;
            double length = radius * random.nextDouble(0.2, 1);
            double room = sin(angle) > 0 ? 90 - centre.y : 90 + centre.y;
            ring[index] = new Coordinate(centre.x + length * cos(angle), centre.y + length * sin(angle) * min(1, room / radius));
        }
        ring[7] = ring[0];
        return FACTORY.createPolygon(ring);
    }

    static Geometry geometry(String text, int srid)
    {
        Geometry geometry = GeometryFormats.fromText(text);
        geometry.setSRID(srid);
        return geometry;
    }

    static String describe(Raster raster)
    {
        return raster.grid() + " in " + raster.crs().toString().replaceAll(".*PROJECTION", "");
    }
}
