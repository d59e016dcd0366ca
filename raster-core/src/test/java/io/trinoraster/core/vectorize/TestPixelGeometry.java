package io.trinoraster.core.vectorize;

import io.trinoraster.core.crs.Footprints;
import io.trinoraster.core.crs.GeometryPlacement;
import io.trinoraster.core.editing.Rasters;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.Raster;
import org.junit.jupiter.api.Test;
import org.locationtech.jts.geom.Geometry;

import static io.trinoraster.core.model.PixelType.UINT8;
import static java.lang.Math.cos;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

final class TestPixelGeometry
{
    private static final double RADIUS = 6371007.181;
    private static final Crs SINUSOIDAL = Crs.ofText(
            """
            PROJCS["MODIS",GEOGCS["sphere",DATUM["sphere",SPHEROID["sphere",6371007.181,0]],PRIMEM["Greenwich",0],UNIT["degree",0.0174532925199433]],
            PROJECTION["Sinusoidal"],PARAMETER["longitude_of_center",0],PARAMETER["false_easting",0],PARAMETER["false_northing",0],UNIT["metre",1]]""");

    @Test
    void testWithoutCodeInLonLat()
    {
        Raster raster = Rasters.empty(new Grid(4, 3, 1_000_000, 5_000_000, 500, -500, 0, 0), SINUSOIDAL, UINT8, 1);
        PixelGeometry pixels = new PixelGeometry(raster);
        double latitude = 4_999_250 / RADIUS;
        Geometry center = pixels.center(2, 1);
        assertThat(center.getSRID()).isEqualTo(4326);
        assertThat(center.getCoordinate().x).isCloseTo(Math.toDegrees(1_001_250 / RADIUS / cos(latitude)), within(1e-9));
        assertThat(center.getCoordinate().y).isCloseTo(Math.toDegrees(latitude), within(1e-9));

        assertCovers(pixels.square(2, 1), raster, 1, 1e-4);
        assertCovers(pixels.dataOutline(raster.bands()), raster, 12, 1e-4);
        assertCovers(Polygonizer.polygonize(raster, raster.band(1)).getFirst().polygon(), raster, 12, 1e-4);
    }

    @Test
    void testOffTheEarth()
    {
        // At the equator the Earth ends in the middle of the third column
        Raster raster = Rasters.empty(new Grid(6, 2, Math.PI * RADIUS - 1250, 500, 500, -500, 0, 0), SINUSOIDAL, UINT8, 1);
        PixelGeometry pixels = new PixelGeometry(raster);
        assertThat(pixels.center(5, 0).isEmpty()).isTrue();
        assertThat(pixels.square(5, 0).isEmpty()).isTrue();
        assertCovers(pixels.square(2, 0), raster, 0.5, 0.02);
        assertCovers(pixels.dataOutline(raster.bands()), raster, 5, 0.03);
    }

    @Test
    void testEnvelopeThatRoundsToALine()
    {
        assertThat(Footprints.envelope(new Grid(3, 3, 0, 1e17, 1, -1, 0, 0), Crs.NONE).toText()).startsWith("POLYGON ((0 100000000000000000, ");
    }

    private static void assertCovers(Geometry geometry, Raster raster, double pixels, double tolerance)
    {
        assertThat(geometry.getSRID()).isEqualTo(4326);
        assertThat(new GeometryPlacement(geometry).into(raster.grid(), raster.crs()).getArea() / (500 * 500)).isCloseTo(pixels, within(tolerance));
    }
}
