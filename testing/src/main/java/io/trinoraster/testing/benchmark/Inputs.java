package io.trinoraster.testing.benchmark;

import org.locationtech.jts.geom.Envelope;

import java.nio.file.Path;

import static io.trinoraster.core.model.PixelType.UINT16;
import static java.util.Locale.ROOT;

/**
 * The files that every engine starts from, with a folder for each {@link Input}. A file of geometries has one as WKT on each line.
 *
 * @param scale the share of the full sizes
 */
record Inputs(Path folder, double scale)
{
    static final int CHIP_SIDE = 64;
    static final int BANDS = 13;
    static final int NEAR_INFRARED_BAND = 8;
    static final int CHIP_ZONES = 4;
    static final int TILE_SIDE = 256;
    static final int JP2_TILE_SIDE = 1024;
    static final int DISTRICT_SRID = 32612;
    static final int SCENE_SRID = 32633;
    static final int WARP_SRID = 3857;
    static final String SEARCH_AREA = "POLYGON ((-111.5 45, -110.5 45.1, -110.6 45.8, -111.4 45.7, -111.5 45))";
    static final Envelope SEARCH_BOX = new Envelope(-111.5, -110.5, 45, 45.8);

    Inputs tenth()
    {
        return new Inputs(folder.resolve("tenth"), scale / 10);
    }

    Path folder(Input input)
    {
        return folder.resolve(input.name().toLowerCase(ROOT));
    }

    Path chips()
    {
        return folder(Input.CHIPS).resolve("files");
    }

    /**
     * Fields on the hundredth of the chips that lie nearest to one place.
     */
    Path districtFields()
    {
        return folder(Input.CHIPS).resolve("fields.txt");
    }

    Path scene()
    {
        return folder(Input.SCENE).resolve("scene.tif");
    }

    Path zones()
    {
        return folder(Input.SCENE).resolve("zones.txt");
    }

    Path scatteredFields()
    {
        return folder(Input.SCENE).resolve("fields.txt");
    }

    Path points()
    {
        return folder(Input.SCENE).resolve("points.txt");
    }

    /**
     * For each tile: x, y, and the west edge, north edge and cell size of the grid that it is warped to.
     */
    Path warpGrids()
    {
        return folder(Input.SCENE).resolve("grids.csv");
    }

    Path jp2()
    {
        return folder(Input.JP2).resolve("band.jp2");
    }

    Path seasonCatalog()
    {
        return folder(Input.SEASON).resolve("catalog.json");
    }

    Path seasonFields()
    {
        return folder(Input.SEASON).resolve("fields.gpkg");
    }

    Path cube()
    {
        return folder(Input.CUBE).resolve("daily.nc");
    }

    Path regions()
    {
        return folder(Input.CUBE).resolve("regions.txt");
    }

    int chipCount()
    {
        return scaled(20_000);
    }

    double rawChipBytes()
    {
        return (double) chipCount() * CHIP_SIDE * CHIP_SIDE * BANDS * UINT16.bytes();
    }

    int scaled(int count)
    {
        return (int) Math.ceil(count * scale);
    }

    int scaledSide(int side)
    {
        return (int) Math.ceil(side * Math.sqrt(scale));
    }
}
