package io.trinoraster.core.crs;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import com.google.common.io.Resources;
import com.google.common.primitives.Doubles;
import com.google.common.primitives.Ints;
import io.trinoraster.core.crs.definition.GeoKeyDirectory;
import io.trinoraster.core.crs.definition.WktWriter;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.RasterException;
import io.trinoraster.prerequisites.Prerequisites;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static java.lang.Math.cos;
import static java.lang.Math.hypot;
import static java.lang.Math.max;
import static java.lang.Math.toRadians;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

/**
 * Every way to name a CRS puts a point where GDAL and PROJ put it.
 */
final class TestAgainstProj
{
    // Each projection method, and each kind of unit, axis, meridian and datum shift
    private static final List<String> CODES = Stream.of(
                    4326,
                    3857,
                    32633,
                    32760,
                    27700,
                    2193,
                    2053,
                    3375,
                    29873,
                    3395,
                    3994,
                    3832,
                    6933,
                    4087,
                    2154,
                    2263,
                    24200,
                    5070,
                    3577,
                    5880,
                    5513,
                    5514,
                    3035,
                    6931,
                    3413,
                    3031,
                    32661,
                    28992,
                    2314,
                    8857,
                    26711,
                    27572,
                    4807,
                    4230,
                    4269,
                    7405,
                    5330,
                    4600,
                    4120,
                    4815)
            .map(code -> "EPSG:" + code)
            .collect(toImmutableList());
    // Their datums have shifts of equal accuracy for one place, and releases of EPSG and PROJ choose differently
    private static final Set<String> SEVERAL_SHIFTS = ImmutableSet.of("EPSG:5513", "EPSG:5514", "EPSG:4230");
    private static final List<String> WITHOUT_CODES = ImmutableList.of(
            "+proj=sinu +R=6371007.181",
            "+proj=sinu +datum=WGS84 +lon_0=100",
            "+proj=moll +datum=WGS84",
            "+proj=robin +datum=WGS84 +lon_0=10",
            "ESRI:54003",
            "+proj=eck4 +datum=WGS84",
            "+proj=igh +datum=WGS84",
            "+proj=geos +h=35786023 +sweep=x +ellps=GRS80",
            "+proj=geos +h=35785831 +lon_0=9.5 +datum=WGS84",
            "+proj=aeqd +lat_0=40 +lon_0=5 +datum=WGS84",
            "+proj=stere +lat_0=40 +lon_0=5 +k=0.999 +datum=WGS84",
            "+proj=stere +lat_0=90 +lat_ts=65 +lon_0=10 +datum=WGS84",
            "+proj=eqdc +lat_0=30 +lon_0=10 +lat_1=43 +lat_2=62 +datum=WGS84",
            "+proj=tmerc +lon_0=-30 +datum=WGS84 +units=km",
            "+proj=tmerc +lon_0=19.5 +x_0=3500000 +ellps=bessel +towgs84=598.1,73.7,418.2,0.202,0.045,-2.455,6.7",
            "+proj=lcc +lat_0=40 +lon_0=14 +lat_1=41 +lat_2=40.6 +x_0=300000 +datum=WGS84 +units=us-ft",
            "+proj=longlat +ellps=intl +towgs84=-87,-98,-121");

    private record Case(String label, double longitude, double latitude, double x, double y, List<String> fields)
    {
        Crs crs()
        {
            if (fields.size() == 1) {
                return CoordinateSystems.parse(fields.getFirst());
            }
            return GeoKeys.decode(numbers(0).mapToInt(Integer::parseInt).toArray(), numbers(1).mapToDouble(Double::parseDouble).toArray(), fields.get(2));
        }

        private Stream<String> numbers(int field)
        {
            return Splitter.on(' ').omitEmptyStrings().splitToStream(fields.get(field));
        }

        /**
         * In metres, the larger of the errors there and back.
         */
        double error()
        {
            double[] there = {longitude, latitude};
            CrsTransform.between(Crs.WGS84, crs()).transform(there, 1);
            double[] back = {x, y};
            CrsTransform.between(crs(), Crs.WGS84).transform(back, 1);
            double forward = hypot(there[0] - x, there[1] - y) * ReferenceSystem.of(crs()).degreesPerUnit();
            return max(forward, hypot((back[0] - longitude) * cos(toRadians(latitude)), back[1] - latitude)) * ReferenceSystem.METRES_PER_DEGREE;
        }
    }

    @Test
    void testCodes()
    {
        assertAgree(reference("code", CODES), CODES.size());
    }

    @Test
    void testChainsOfShifts()
    {
        // Off Vietnam by way of WGS 72BE, and in Bosnia from a meridian of Ferro that lies 14 seconds off the usual one
        List<String> places = ImmutableList.of("Indian 1960\t109.2\t10.3\tEPSG:4131", "MGI (Ferro)\t18.4\t43.9\tEPSG:4805");
        assertAgree(reference("read", places), places.size());
    }

    @Test
    void testBelgianLambert()
    {
        // PROJ 9.1 leaves out this method's turn of 29 seconds. The expected place is PROJ's in EPSG:31370, a later definition of the same grid
        double[] xy = {5.807370, 50.679572};
        CrsTransform.between(Crs.ofSrid(4313), Crs.ofSrid(31300)).transform(xy, 1);
        assertThat(xy).containsExactly(new double[] {251_763.19, 153_034.12}, within(0.05));
    }

    @Test
    void testSampleOfAllCodes()
    {
        // The rest are projections that are refused by name, and datums for which PROJ takes a grid or another of the shifts
        List<Case> cases = reference("sample", ImmutableList.of(System.getProperty("codes", "150")));
        List<String> differing = new ArrayList<>();
        for (Case sample : cases) {
            try {
                if (!(sample.error() < 5)) {
                    differing.add("%s %s: %.1f m".formatted(sample.fields(), sample.label(), sample.error()));
                }
            }
            catch (RasterException e) {
                differing.add(e.getMessage());
            }
        }
        if (System.getProperty("codes") != null) {
            System.out.printf("%s of %s codes are refused or differ by 5 m or more:%n%s%n", differing.size(), cases.size(), String.join("\n", differing));
        }
        assertThat(cases).hasSizeGreaterThan(140);
        assertThat(differing).hasSizeLessThanOrEqualTo(cases.size() / 25);
    }

    @Test
    void testText()
    {
        List<Case> cases = new ArrayList<>();
        for (String dialect : ImmutableList.of("WKT1_GDAL", "WKT1_ESRI", "WKT2_2019")) {
            cases.addAll(reference(dialect, all()));
        }
        assertAgree(cases, 3 * all().size() - 10);
    }

    @Test
    void testGeoKeysThatGdalWrites()
    {
        assertAgree(reference("GeoKeys", all()), all().size() - 5);
    }

    @Test
    void testGdalReadsWhatIsWritten()
    {
        List<String> written = new ArrayList<>();
        for (Case source : reference("WKT2_2019", all())) {
            String start = "%s\t%s\t%s\t".formatted(source.label(), source.longitude(), source.latitude());
            Crs crs = source.label().startsWith("EPSG") ? Crs.ofText(WktWriter.write(ReferenceSystem.of(CoordinateSystems.parse(source.label())).definition(), 0)) : source.crs();
            GeoKeyDirectory keys = GeoKeys.encode(crs);
            assertThat(CoordinateSystems.same(crs, GeoKeys.decode(keys.directory(), keys.doubles(), keys.ascii()))).as(source.label()).isTrue();
            written.add(start + CoordinateSystems.wellKnownText(crs));
            written.add(start + Ints.join(" ", keys.directory()) + "\t" + Doubles.join(" ", keys.doubles()) + "\t" + keys.ascii());
        }
        assertAgree(reference("read", written), written.size());
    }

    private static List<String> all()
    {
        return ImmutableList.<String>builder().addAll(CODES).addAll(WITHOUT_CODES).build();
    }

    private static void assertAgree(List<Case> cases, int leastCount)
    {
        SoftAssertions softly = new SoftAssertions();
        for (Case sample : cases) {
            softly.assertThat(sample.error()).as("%s %s", sample.label(), sample.fields()).isLessThan(SEVERAL_SHIFTS.contains(sample.label()) ? 5 : 0.05);
        }
        softly.assertAll();
        assertThat(cases).hasSizeGreaterThanOrEqualTo(leastCount);
    }

    private static List<Case> reference(String mode, List<String> arguments)
    {
        String script;
        try {
            script = Resources.toString(Resources.getResource(TestAgainstProj.class, "proj_reference.py"), UTF_8);
        }
        catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Prerequisites.runGdal(script, Stream.concat(Stream.of(mode), arguments.stream()).toArray()).lines()
                .map(Splitter.on('\t')::splitToList)
                .map(fields -> new Case(
                        fields.getFirst(),
                        Double.parseDouble(fields.get(1)),
                        Double.parseDouble(fields.get(2)),
                        Double.parseDouble(fields.get(3)),
                        Double.parseDouble(fields.get(4)),
                        fields.subList(5, fields.size())))
                .collect(toImmutableList());
    }
}
