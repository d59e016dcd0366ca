package io.trinoraster.core.outdb;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import io.trinoraster.core.crs.ProjectionText;
import io.trinoraster.core.geotiff.Fuzzer;
import io.trinoraster.core.io.ArraySource;
import io.trinoraster.core.io.ByteSource;
import io.trinoraster.core.io.Images;
import io.trinoraster.core.io.UnplacedFile;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Grid;
import org.junit.jupiter.api.Test;

import javax.imageio.spi.ImageWriterSpi;

import java.awt.image.BufferedImage;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.CRC32;

import static io.trinoraster.core.model.RasterException.invalid;
import static io.trinoraster.core.outdb.TestFilesAsDelivered.tiff;
import static java.lang.Math.toIntExact;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

/**
 * Each parser gets its own file cut and changed, among companions that stay whole.
 */
final class TestFormatFuzzing
{
    private static final int ROUNDS = Integer.getInteger("rounds", 400);
    private static final byte[] SAMPLES = new byte[96];
    private static final byte[] UNPLACED = tiff(Grid.unreferenced(2, 2), Crs.NONE, 1, 2, 3, 4);
    private static final String ESRI = "BYTEORDER I\nLAYOUT BIL\nNROWS 4\nNCOLS 6\nNBANDS 2\nNBITS 16\nBANDROWBYTES 12\nTOTALROWBYTES 24\nULXMAP 5\nULYMAP 7\nXDIM 2\nYDIM 2\nNODATA -9\n";
    private static final String ENVI =
            """
            ENVI
            samples = 4
            lines = 3
            bands = 2
            data type = 4
            interleave = bip
            map info = {UTM, 1, 1, 5e5, 4e6, 30, 30, 33, North, WGS-84, units=Meters, rotation=5}
            band names = {a,
             b}
            data gain values = {1, 2}
            class lookup = {1, 2, 3}
            geo points = {1, 1, 5, 5}
            """;
    private static final String AUXILIARY =
            """
            <PAMDataset><GeoTransform>1, 2, 0, 3, 0, -2</GeoTransform><Metadata><MDI key="a">b</MDI></Metadata>
            <GCPList Projection="EPSG:4326"><GCP Pixel="1" Line="2" X="3" Y="4"/></GCPList>
            <PAMRasterBand band="1"><NoDataValue le_hex_equiv="000000000000F03F">1</NoDataValue><Scale>2</Scale>
            <ColorTable><Entry c1="1" c2="2" c3="3" c4="4"/></ColorTable></PAMRasterBand></PAMDataset>
            """;

    @Test
    void testHeaders()
    {
        Fuzzer.fuzz(ImmutableList.of(ESRI.getBytes(UTF_8), ENVI.getBytes(UTF_8)), 4 * ROUNDS, header -> read(header, ".hdr", ".bil", SAMPLES));
    }

    @Test
    void testSidecars()
    {
        Fuzzer.fuzz(ImmutableList.of(AUXILIARY.getBytes(UTF_8)), ROUNDS, sidecar -> read(sidecar, ".tif.aux.xml", ".tif", UNPLACED));
        Fuzzer.fuzz(ImmutableList.of(UNPLACED), ROUNDS, sidecar -> read(sidecar, ".tif.msk", ".tif", UNPLACED));
        Fuzzer.fuzz(ImmutableList.of("10.000\n0.000\n0.000\n-10.000\n5.000\n5.000\n                    ".getBytes(UTF_8)), ROUNDS, sidecar -> read(sidecar, ".tfw", ".tif", UNPLACED));
    }

    @Test
    void testProjectionsAndSensorModels()
    {
        String model = "satId = \"%s\";\n".formatted("a".repeat(200)) + Stream.of("lineOffset", "sampOffset", "latOffset", "longOffset", "heightOffset", "lineScale", "sampScale", "latScale", "longScale", "heightScale").collect(joining(" = 1;\n", "", " = 1;\n"))
                + Stream.of("lineNum", "lineDen", "sampNum", "sampDen").map(name -> name + "Coef = (" + "1.000000,".repeat(19) + "1);\n").collect(joining());
        Fuzzer.fuzz(ImmutableList.of(model.getBytes(UTF_8)), ROUNDS, sidecar -> {
            MemoryFolder folder = new MemoryFolder().put(sidecar.name() + ".tif", UNPLACED).put(sidecar.name() + ".RPB", bytes(sidecar));
            ((UnplacedFile) folder.reader().open(sidecar.name() + ".tif")).geolocation().toWorld(new double[] {1, 1});
        });
        // Text that is no CRS is kept, so that only a spatial use fails
        String keywords = "Projection ALBERS\nDatum WGS84\nUnits METERS\nParameters\n29 30 0.0 /* the first standard parallel\n45 30 0\n-96 0 0\n23 0 0\n0 /* false easting in metres\n0\n";
        Fuzzer.fuzz(ImmutableList.of(keywords.getBytes(UTF_8)), ROUNDS, text -> {
            if (!ProjectionText.parse(new String(bytes(text), UTF_8)).toString().startsWith("PROJCS")) {
                throw invalid("%s is kept as text", text.name());
            }
        });
    }

    @Test
    void testPictures()
    {
        Fuzzer.fuzz(ImmutableList.of(picture("jpeg", BufferedImage.TYPE_3BYTE_BGR), picture("jpeg", BufferedImage.TYPE_BYTE_GRAY)), ROUNDS, TestFormatFuzzing::read);
        // With right checksums, so that the changes reach the decoder
        List<byte[]> pictures = IntStream.of(BufferedImage.TYPE_4BYTE_ABGR, BufferedImage.TYPE_BYTE_INDEXED, BufferedImage.TYPE_USHORT_GRAY).mapToObj(type -> picture("png", type)).toList();
        Fuzzer.fuzz(pictures, 2 * ROUNDS, png -> read(new ArraySource(png.name(), withChecksums(bytes(png)))));
    }

    @Test
    void testZips()
    {
        Fuzzer.fuzz(ImmutableList.of(MemoryFolder.zip(ImmutableMap.of("a.bil", SAMPLES, "a.hdr", ESRI.getBytes(UTF_8)))), 2 * ROUNDS, TestFormatFuzzing::read);
    }

    private static void read(ByteSource file)
    {
        new MemoryFolder().put(file.name(), bytes(file)).read(file.name());
    }

    private static void read(ByteSource sidecar, String ending, String rasterEnding, byte[] raster)
    {
        new MemoryFolder().put(sidecar.name() + ending, bytes(sidecar)).put(sidecar.name() + rasterEnding, raster).read(sidecar.name() + rasterEnding);
    }

    private static byte[] bytes(ByteSource source)
    {
        return source.read(0, toIntExact(source.length()));
    }

    private static byte[] picture(String format, int type)
    {
        BufferedImage image = new BufferedImage(19, 11, type);
        image.setRGB(0, 0, 19, 11, new Random(1).ints(19 * 11).toArray(), 0, 19);
        return Images.write(Images.builtIn(ImageWriterSpi.class, format), image, _ -> {});
    }

    private static byte[] withChecksums(byte[] png)
    {
        ByteBuffer chunks = ByteBuffer.wrap(png);
        int position = 8;
        while (position + 12 <= png.length && Integer.toUnsignedLong(chunks.getInt(position)) <= png.length - position - 12) {
            int length = chunks.getInt(position);
            CRC32 sum = new CRC32();
            sum.update(png, position + 4, length + 4);
            chunks.putInt(position + 8 + length, (int) sum.getValue());
            position += length + 12;
        }
        return png;
    }
}
