package io.trinoraster.local.demo;

import io.trinoraster.local.client.Sql;
import io.trinoraster.local.client.Sql.Result;

import javax.imageio.ImageIO;

import java.awt.Graphics2D;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

import static com.google.common.base.Preconditions.checkArgument;
import static io.trinoraster.local.client.Sql.literal;
import static java.awt.image.BufferedImage.TYPE_INT_ARGB;
import static java.util.Locale.ROOT;

/**
 * Loads a folder of GeoTIFFs and computes on them, with each statement and its result printed.
 */
public final class Demo
{
    static final int SENTINEL_BANDS = 13;
    // Positions in a script, which count from 0
    static final int RED = 3;
    static final int NEAR_INFRARED = 7;

    private static final int PICTURED_CHIPS = 64;
    private static final int CELL_PIXELS = 128;

    private final Sql sql;
    private final PrintStream output;
    private final Transcript transcript;

    public Demo(Sql sql, PrintStream output)
    {
        this.sql = sql;
        this.output = output;
        transcript = new Transcript(sql, output);
    }

    public void run(Path folder, Path picture)
            throws IOException
    {
        load(folder);
        findByPlace();
        transcript.show("Compute a new table", "CREATE TABLE halved AS\nSELECT data, RS_MapAlgebra(rast, NULL, 'out = rast[0] * 0.5;') rast FROM chips");
        transcript.show(
                "Compare the mean of the first band",
                """
                SELECT (SELECT round(avg(RS_SummaryStats(rast, 'mean')), 2) FROM chips) original,
                       (SELECT round(avg(RS_SummaryStats(rast, 'mean')), 2) FROM halved) halved\
                """);
        if (sql.value("SELECT bool_and(RS_NumBands(rast) = %s) FROM chips".formatted(SENTINEL_BANDS)).equals(true)) {
            showVegetation();
            draw("SELECT RS_AsPNG(rast, 'viridis', -0.5, 1.0) FROM vegetation", picture);
        }
        else {
            draw("SELECT RS_AsPNG(rast, 'viridis', RS_SummaryStats(rast, 'min'), RS_SummaryStats(rast, 'max') + 1e-6) FROM halved WHERE RS_Count(rast) > 0", picture);
        }
    }

    private void load(Path folder)
    {
        transcript.show("Make an Iceberg table with a raster column", "CREATE TABLE chips (data varchar, rast raster)");
        Result loaded = transcript.show(
                "Load the files",
                """
                INSERT INTO chips SELECT path, RS_FromGeoTiff(content)
                FROM TABLE(system.read_files(location => %s, glob => '*.{tif,tiff,TIF,TIFF}'))\
                """.formatted(literal(folder.toAbsolutePath().normalize().toUri().toString())));
        checkArgument(loaded.updateCount() > 0, "%s holds no .tif or .tiff files", folder);
        transcript.show("Look at them", "SELECT regexp_extract(data, '[^/]+$') file, CAST(rast AS varchar) raster\nFROM chips ORDER BY data LIMIT 3");
    }

    // The polygon lies around the first file, so that any folder has a match
    private void findByPlace()
    {
        List<Object> box = sql.onlyRow(
                """
                SELECT ST_XMin(outline), ST_YMin(outline), ST_XMax(outline), ST_YMax(outline)
                FROM (SELECT RS_Footprint(rast) outline FROM chips ORDER BY RS_SRID(rast) = 0, data LIMIT 1)
                """);
        String polygon = String.format(ROOT, "POLYGON ((%1$.5f %2$.5f, %3$.5f %2$.5f, %3$.5f %4$.5f, %1$.5f %4$.5f, %1$.5f %2$.5f))", box.toArray());
        transcript.show(
                "Find them by longitude and latitude",
                """
                SELECT regexp_extract(data, '[^/]+$') file FROM chips
                WHERE RS_Intersects(rast, ST_GeomFromText('%s'))
                ORDER BY data LIMIT 10\
                """.formatted(polygon));
    }

    private void showVegetation()
    {
        transcript.show(
                "With Sentinel-2's 13 bands, compute the vegetation index. This reads two of them.",
                """
                CREATE TABLE vegetation AS
                SELECT data, RS_MapAlgebra(rast, 'F', 'out = (rast[%1$s] - rast[%2$s]) / (rast[%1$s] + rast[%2$s]);') rast FROM chips\
                """.formatted(NEAR_INFRARED, RED));
        transcript.show("The greenest", "SELECT regexp_extract(data, '[^/]+$') file, round(RS_SummaryStats(rast, 'mean'), 3) ndvi\nFROM vegetation ORDER BY 2 DESC LIMIT 3");
    }

    private void draw(String select, Path picture)
            throws IOException
    {
        String query = select + " ORDER BY data LIMIT " + PICTURED_CHIPS;
        transcript.announce("Draw the result", query);
        List<Object> images = sql.column(query);
        int across = Math.max(1, (int) Math.ceil(Math.sqrt(images.size())));
        BufferedImage sheet = new BufferedImage(across * CELL_PIXELS, Math.max(1, Math.ceilDiv(images.size(), across)) * CELL_PIXELS, TYPE_INT_ARGB);
        Graphics2D graphics = sheet.createGraphics();
        for (int index = 0; index < images.size(); index++) {
            BufferedImage image = ImageIO.read(new ByteArrayInputStream((byte[]) images.get(index)));
            int longerSide = Math.max(image.getWidth(), image.getHeight());
            graphics.drawImage(image, index % across * CELL_PIXELS, index / across * CELL_PIXELS, image.getWidth() * CELL_PIXELS / longerSide, image.getHeight() * CELL_PIXELS / longerSide, null);
        }
        graphics.dispose();
        try (OutputStream file = Files.newOutputStream(picture)) {
            ImageIO.write(sheet, "png", file);
        }
        output.printf("  Saved %s rasters side by side in %s%n", images.size(), picture.toAbsolutePath());
    }
}
