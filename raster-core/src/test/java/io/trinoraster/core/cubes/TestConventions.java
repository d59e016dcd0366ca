package io.trinoraster.core.cubes;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import io.trinoraster.core.crs.CrsTransform;
import io.trinoraster.core.cubes.arrays.NumberType;
import io.trinoraster.core.cubes.cf.CubeTime;
import io.trinoraster.core.cubes.cf.Steps;
import io.trinoraster.core.io.Scaling;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.Pixels;
import org.junit.jupiter.api.Test;

import java.util.Optional;
import java.util.stream.IntStream;

import static io.trinoraster.core.cubes.arrays.NumberType.DOUBLE;
import static io.trinoraster.core.cubes.arrays.NumberType.FLOAT;
import static io.trinoraster.core.cubes.arrays.NumberType.SHORT;
import static java.lang.Double.NaN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

/**
 * The expected values follow from the CF conventions by plain arithmetic.
 */
final class TestConventions
{
    private static final double[] SIX = {1, 2, 3, 4, 5, 6};

    @Test
    void testLongitudesThatStartOver()
    {
        assertThat(onAxes(new double[] {359, 0, 1}, 1, 0).grid()).isEqualTo(new Grid(3, 2, -1.5, 1.5, 1, -1, 0, 0));
        assertThat(onAxes(new double[] {179, -180, -179}, 1, 0).grid()).isEqualTo(new Grid(3, 2, 178.5, 1.5, 1, -1, 0, 0));
        assertThat(onAxes(new double[] {1, 0, 359}, 1, 0).grid()).isEqualTo(new Grid(3, 2, 1.5, 1.5, -1, -1, 0, 0));
        assertThat(onAxes(new double[] {240, 241, 242}, 1, 0).grid().upperLeftX()).isEqualTo(-120.5);
        assertThat(onAxes(new double[] {0, 120, 240}, 1, 0).grid().upperLeftX()).isEqualTo(-60);
    }

    @Test
    void testSingleRowsAndCells()
    {
        assertThat(onAxes(new double[] {10, 12, 14}, 50).grid()).isEqualTo(new Grid(3, 1, 9, 51, 2, -2, 0, 0));
        assertThat(onAxes(new double[] {10}, 50, 53).grid()).isEqualTo(new Grid(1, 2, 8.5, 54.5, 3, -3, 0, 0));
        assertThatThrownBy(() -> onAxes(new double[] {10}, 50)).hasMessageContainingAll("made.nc", "single cell");

        Cube bounded = new MadeCube().axis("lon", "degrees_east", 10, 12, 14)
                .add("lat(lat=1)", DOUBLE, new double[] {50}, "units", "degrees_north", "bounds", "edges")
                .add("edges(lat=1, side=2)", DOUBLE, new double[] {49.75, 50.25})
                .add("v(lat=1, lon=3)", SHORT, new double[3])
                .open();
        assertThat(bounded.layer("v").grid()).isEqualTo(new Grid(3, 1, 9, 50.25, 2, -0.5, 0, 0));
        assertThat(bounded.mapVariables()).containsExactly("v");
    }

    @Test
    void testUnevenAxesNeedAGrid()
    {
        Layer layer = onAxes(new double[] {10, 11, 14}, 50, 51);
        assertThatThrownBy(layer::checkGridded).hasMessageContainingAll("evenly spaced coordinates along lon", "grid =>");
        double[] centre = {2.5, 1.5};
        layer.geolocation().orElseThrow().toWorld(centre);
        assertThat(centre).containsExactly(new double[] {14, 51}, within(1e-9));
    }

    @Test
    void testNamedCoordinates()
    {
        Layer named = new MadeCube()
                .axis("i", "", 1, 2, 3)
                .add("east(i=3)", DOUBLE, new double[] {10, 11, 12}, "standard_name", "longitude")
                .add("north(j=2)", DOUBLE, new double[] {40, 41}, "units", "degree_N")
                .add("v(i=3, j=2)", SHORT, SIX, "coordinates", "east north")
                .open().layer("v");
        assertThat(named.grid()).isEqualTo(new Grid(3, 2, 9.5, 41.5, 1, -1, 0, 0));
        assertThat(values(named)).containsExactly(2, 4, 6, 1, 3, 5);

        Layer regular = withPositions(10, 11, 12, 10, 11, 12).layer("v");
        assertThat(regular.grid()).isEqualTo(named.grid());
        assertThat(regular.crs()).isEqualTo(Crs.WGS84);

        assertThat(withPositions(10, 11, 12, 10.5, 11.5, 12.5).layer("v").grid()).isEqualTo(new Grid(3, 2, 9.25, 39.5, 1, 1, 0.5, 0));

        Cube curved = withPositions(10, 11, 12, 10.5, 11.75, 13);
        assertThat(curved.mapVariables()).containsExactly("v");
        assertThatThrownBy(curved.layer("v")::checkGridded).hasMessageContainingAll("made.nc", "curvilinear", "grid =>");
    }

    private static Cube withPositions(double... longitudes)
    {
        return new MadeCube()
                .add("XLONG(Time=1, a=2, b=3)", FLOAT, longitudes, "units", "degree_east")
                .add("XLAT(Time=1, a=2, b=3)", FLOAT, new double[] {40, 40, 40, 41, 41, 41}, "units", "degree_north")
                .add("v(Time=1, a=2, b=3)", SHORT, SIX)
                .open();
    }

    @Test
    void testUnplacedGridsMatchNoPlace()
    {
        for (MadeCube cube : ImmutableList.of(
                new MadeCube().add("v(y=2, x=3)", SHORT, SIX, "coordinates", "lost_lon lost_lat"),
                new MadeCube().axis("x", "m", 0, 1, 2).axis("y", "m", 0, 1).add("v(y=2, x=3)", SHORT, SIX, "grid_mapping", "lost"),
                new MadeCube().axis("x", "m", 0, 1, 2).axis("y", "m", 0, 1).add("crs()", SHORT, new double[1], "grid_mapping_name", "healpix").add("v(y=2, x=3)", SHORT, SIX, "grid_mapping", "crs"),
                new MadeCube().axis("lon", "degrees_east", 0, 1, 2).axis("time", "days since 2000-01-01", 0, 1).add("v(time=2, lon=3)", SHORT, SIX))) {
            Crs crs = cube.open().layer("v").crs();
            assertThatThrownBy(() -> CrsTransform.between(Crs.WGS84, crs)).hasMessageContaining("cannot be transformed");
        }
    }

    @Test
    void testTransforms()
    {
        Layer geoZarr = new MadeCube().add("v(y=2, x=3)", SHORT, SIX, "proj:code", "EPSG:32633", "spatial:transform", new double[] {10, 0, 500_000, 0, -10, 4_000_000}).open().layer("v");
        assertThat(geoZarr.grid()).isEqualTo(new Grid(3, 2, 500_000, 4_000_000, 10, -10, 0, 0));
        assertThat(geoZarr.crs()).isEqualTo(Crs.ofSrid(32633));

        Layer skewed = new MadeCube()
                .add("spatial_ref()", SHORT, new double[1], "spatial_ref", "EPSG:3035", "GeoTransform", "100 10 1 200 2 -10")
                .add("v(y=2, x=3)", SHORT, SIX, "coordinates", "spatial_ref")
                .open().layer("v");
        assertThat(skewed.grid()).isEqualTo(new Grid(3, 2, 100, 200, 10, -10, 1, 2));
        assertThat(skewed.crs()).isEqualTo(Crs.ofSrid(3035));
    }

    @Test
    void testInvalidValues()
    {
        assertThat(samples(FLOAT, new double[] {1, -1e34, 3}, "missing_value", "-1.e+34")).containsExactly(1, NaN, 3);
        assertThat(samples(SHORT, new double[] {1, 2, 3}, "missing_value", "1, 3", "_FillValue", 9)).containsExactly(NaN, 2, NaN);
        assertThat(samples(SHORT, new double[] {1, 2, -32_767}, "valid_range", "2 5")).containsExactly(NaN, 2, NaN);

        double[] packed = {-1, 100, 401};
        assertThat(samples(SHORT, packed, "scale_factor", 0.25, "valid_range", new double[] {0.5, 100})).containsExactly(NaN, 25, NaN);
        assertThat(samples(SHORT, packed, "scale_factor", 0.25, "valid_range", new double[] {0, 100})).containsExactly(NaN, 25, NaN);
        assertThat(samples(SHORT, packed, "scale_factor", 0.25, "valid_range", new double[] {0, 150})).containsExactly(NaN, 25, 100.25);
        assertThat(samples(SHORT, packed, "scale_factor", 0.25, "valid_min", 0, "valid_max", 150)).containsExactly(NaN, 25, NaN);
        assertThat(samples(SHORT, packed, "scale_factor", -0.25, "add_offset", 300.0, "valid_range", new double[] {199.75, 300})).containsExactly(NaN, 275, 199.75);
    }

    @Test
    void testTimeUnits()
    {
        assertThat(label("Hour since 2001-12-31T23:00:00Z", "", 2)).isEqualTo("2002-01-01 01:00:00");
        assertThat(label("seconds since 1992-10-8 15:15:42.5 -6:00", "", 0.5)).isEqualTo("1992-10-08 21:15:43");
        assertThat(label("s since 1970-01-01 00:00:00 +0530", "", 0)).isEqualTo("1969-12-31 18:30:00");
        assertThat(label("ms since 2020-01-01 00:00:00 UTC", "", 1500)).isEqualTo("2020-01-01 00:00:01");
        assertThat(label("nanoseconds since 1970-01-01", "proleptic_gregorian", 1.6e18)).isEqualTo("2020-09-13 12:26:40");
        assertThat(label("days since 19800101", "", 31)).isEqualTo("1980-02-01 00:00:00");
        assertThat(label("days since 1582-10-04", "standard", 1)).isEqualTo("1582-10-15 00:00:00");
        assertThat(label("months since 1960-01-01", "360", 13.5)).isEqualTo("1961-02-16 00:00:00");
        assertThat(label("months since 2000-01-31", "", 1)).isEqualTo("2000-02-29 00:00:00");
        assertThat(label("years since 1850", "noleap", 150)).isEqualTo("2000-01-01 00:00:00");
        assertThat(label("day as %Y%m%d.%f", "", 20_010_131.5)).isEqualTo("2001-01-31 12:00:00");
        assertThat(label("seconds since 2016-12-31 23:59:58", "utc", 4)).isEqualTo("2017-01-01 00:00:01");
        assertThat(label("days since 1850-01-01", "", 60_000 + 1.0 / 24)).isEqualTo("2014-04-11 01:00:00");
        assertThat(time("days since 2000-01-01", "none", 1)).isEmpty();
        assertThat(time("days since 2000-01-01", "", NaN)).isEmpty();
        assertThatThrownBy(() -> time("days since 2000-01-01", "martian", 1)).hasMessageContainingAll("made.nc", "'martian'");
        assertThatThrownBy(() -> time("days since the flood", "", 1)).hasMessageContainingAll("made.nc", "name no date");

        // 30 February
        assertThat(time("days since 1970-02-01", "360_day", 29.5).map(CubeTime::epochMicros)).hasValue((31 + 27) * 86_400_000_000L + 43_200_000_000L);
        // A float32 cannot quite hold one o'clock
        assertThat(steps(new MadeCube().add("t()", FLOAT, new double[] {7305 + 1.0 / 24}, "units", "days since 1980-01-01")).time(0).map(CubeTime::label)).hasValue("2000-01-01 01:00:00");
        MadeCube ownCalendar = new MadeCube().add("t()", DOUBLE, new double[] {35}, "units", "days since 1-1-1", "month_lengths", new double[] {34, 31, 32, 30, 29, 27, 28, 28, 28, 32, 32, 34});
        assertThat(steps(ownCalendar).time(0).map(CubeTime::label)).hasValue("0001-02-02 00:00:00");
    }

    @Test
    void testForecastsHaveTheTimeForWhichTheyHold()
    {
        Steps steps = new MadeCube().axis("step", "hours", 6, 12)
                .add("time(time=1)", DOUBLE, new double[] {24}, "units", "hours since 2020-01-01", "standard_name", "forecast_reference_time")
                .add("valid_time(time=1, step=2)", DOUBLE, new double[] {30, 36}, "units", "hours since 2020-01-01", "standard_name", "time")
                .add("v(time=1, step=2, y=1, x=3)", SHORT, SIX, "coordinates", "valid_time")
                .open().layer("v").steps();
        assertThat(steps.time(1).map(CubeTime::label)).hasValue("2020-01-02 12:00:00");
        assertThat(steps.coordinates(1)).isEqualTo(ImmutableMap.of("time", 24.0, "step", 12.0));
    }

    static Optional<CubeTime> time(String units, String calendar, double value)
    {
        return steps(new MadeCube().add("t()", DOUBLE, new double[] {value}, "units", units, "calendar", calendar)).time(0);
    }

    private static String label(String units, String calendar, double value)
    {
        return time(units, calendar, value).orElseThrow().label();
    }

    private static Steps steps(MadeCube withScalarTime)
    {
        return withScalarTime.add("v(y=2, x=3)", SHORT, SIX, "coordinates", "t").open().layer("v").steps();
    }

    private static Layer onAxes(double[] longitudes, double... latitudes)
    {
        return new MadeCube().axis("lon", "degrees_east", longitudes).axis("lat", "degrees_north", latitudes)
                .add("v(lat=%s, lon=%s)".formatted(latitudes.length, longitudes.length), SHORT, new double[longitudes.length * latitudes.length])
                .open().layer("v");
    }

    private static double[] samples(NumberType type, double[] stored, Object... attributes)
    {
        return values(new MadeCube().add("v(y=1, x=3)", type, stored, attributes).open().layer("v"));
    }

    private static double[] values(Layer layer)
    {
        Pixels pixels = layer.step(0).read(0, 0, layer.grid().window(), Scaling.APPLY);
        return IntStream.range(0, pixels.size()).mapToDouble(pixels::value).toArray();
    }
}
