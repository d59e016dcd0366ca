package io.trinoraster.core.algebra;

import io.trinoraster.core.editing.Rasters;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.BandInfo;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.model.RasterException;
import org.junit.jupiter.api.Test;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

import static io.trinoraster.core.model.PixelType.FLOAT64;
import static io.trinoraster.core.model.PixelType.UINT8;
import static java.lang.Double.NaN;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.fail;
import static org.assertj.core.api.Assertions.within;

final class TestMapAlgebra
{
    private static final Raster THREE_BY_TWO = raster(3, 2, new double[] {1, 2, 3, 4, 5, 6}, new double[] {10, 20, NaN, 40, 50, 60});

    @Test
    void testOperators()
    {
        assertValue("1 + 2 * 3 - 4 / 8", 6.5);
        assertValue("-2^2", -4);
        assertValue("2^3^2", 512);
        assertValue("2^-1 * 4", 2);
        assertValue("-7 % 4", -3);
        assertValue("!0 + 1", 2);
        assertValue("1 < 2 == 1", 1);
        assertValue("1 || 0 && 0", 1);
        assertValue("1 ^| 0 || 1", 0);
        assertValue("0 ? 1 : 0 ? 2 : 3", 3);
        assertValue(".5 + 1. + 1.5E-1 + 1e2 /* a */ // b\n", 101.65);
    }

    @Test
    void testNullAndTolerance()
    {
        for (String expression : List.of("null == null", "1 || null", "!null", "con(null, 1, 2)", "null ? 1 : 2", "min(1, null)", "null ^ 0", "isinf(null)", "round(null)")) {
            assertValue(expression, NaN);
        }
        assertValue("1 == 1 + 1e-9", 1);
        assertValue("1 + 1e-9 > 1", 0);
        assertValue("1 >= 1 + 1e-9", 1);
        assertValue("1 / 0 == 1 / 0", 1);
        assertValue("con(1e-9) + con(5) + con(0, 7) + con(2, 10)", 11);
        assertValue("con(-1, 1, 2, 3) * 100 + con(0, 1, 2, 3) * 10 + con(4, 1, 2, 3)", 321);
        assertScript("if (null) out = 1; else out = 2;", 2);
    }

    @Test
    void testFunctions()
    {
        assertValue("round(2.5) + round(-2.5) + rint(2.5)", 3);
        assertValue("round(17, 5) + log(8, 2) + IEEERemainder(7, 4) + sign(-3)", 16);
        assertValue("radToDeg(atan2(1, 1)) + cos(M_PI)", 44);
        assertValue("width() * 100 + height() * 10 + size() + rast->bands * 1000", 2326);
        assertValue("sum([1, null, 2]) + mean([2, 4]) + range([7, 1, 3])", 12);
        assertValue("median([4, 1, 3, 2])", 2.5);
        assertValue("mode([5, 1, 9, 5, 1, 9, 2])", 5);
        assertValue("mode([3, 7, 7, 7, 3, 1])", 7);
        assertValue("variance([2, 4, 6]) + sdev([2, 4, 6])", 6);
        assertValue("max([])", NaN);
        assertThat(values("out = randInt(2) + floor(rand(1));")).matches(values -> Arrays.stream(values).allMatch(value -> value == 0 || value == 1));
    }

    @Test
    void testBits()
    {
        assertValue("0xF0 & 0b110000 | 3", 51);
        assertValue("21824 >> 6 & 1", 1);
        assertValue("12 & 8 == 8", 1);
        assertValue("1 << 2 + 1", 8);
        assertValue("-5 >> 1", -3);
        assertValue("4294967295 & 1 << 31", 2147483648.0);
        assertValue("1 >> 64", 0);
        for (String expression : List.of("null & 0", "1 | null", "1.5 & 1", "4 >> 0.5", "4 >> -1", "null << 1", "1 / 0 & 1")) {
            assertValue(expression, NaN);
        }
        assertScript("a = []; a << (1 << 3); out = a[0];", 8);
        assertError("a = []; a << 1 << 3; out = a[0];", "1:16: a statement appends one value");
    }

    @Test
    void testWorldCoordinatesAndIndexes()
    {
        Raster placed = THREE_BY_TWO.relabel(new Grid(3, 2, 100, 50, 10, -4, 2, 0), Crs.NONE);
        assertThat(values(placed, "out = worldx();")).containsExactly(106, 116, 126, 108, 118, 128);
        assertThat(values(placed, "out = worldy();")).containsExactly(48, 48, 48, 44, 44, 44);
        assertError("init { a = worldx(); } out = a;", "needs a pixel");

        String lookUp = "init { table = [7, 8, null, 9]; } out = table[rast - 2];";
        assertThat(values(lookUp)).containsExactly(NaN, 7, 8, NaN, 9, NaN);
        assertThat(values("out = [rast, rast[1]][y()];")).containsExactly(1, 2, 3, 40, 50, 60);
        assertValue("[][-0.5]", NaN);
    }

    @Test
    void testUnassignedPixels()
    {
        assertError("if (rast < 5) out = 1;", "out at the pixel x = 1, y = 1. Add 'else out = 0;' for a zero there, or 'else out = null;'");
        assertError("if (rast[1] > 0) out = 1; else if (rast[1] <= 0) out = 2;", "x = 2, y = 0");
        assertThat(values("if (rast < 5) out = 1; if (rast >= 5) out = null;")).containsExactly(1, 1, 1, 1, NaN, NaN);
        assertThatThrownBy(() -> MapAlgebra.run(List.of(THREE_BY_TWO), FLOAT64, "out = 1;", OptionalDouble.empty(), 2)).hasMessageContaining("does not assign out[1]");
    }

    @Test
    void testNamedRasters()
    {
        Raster classes = Rasters.fromValues(THREE_BY_TWO.grid(), Crs.NONE, UINT8, new double[] {4, 4, 4, 9, NaN, 4});
        String script = "out = con(scl == 4, nir[1] - nir, null);";
        assertThat(MapAlgebra.keysUsed(script, Set.of("scl", "red-jp2", "nir"))).containsExactly("nir", "scl");
        assertThat(samples(MapAlgebra.run(Map.of("nir", THREE_BY_TWO, "scl", classes), FLOAT64, script, OptionalDouble.empty(), 1).band(1))).containsExactly(9, 18, NaN, NaN, NaN, 54);
        assertThatThrownBy(() -> MapAlgebra.keysUsed(script, Set.of("nir"))).hasMessageContainingAll("'scl' is unknown", "the keys [nir]", "HAVING");
        assertThatThrownBy(() -> MapAlgebra.keysUsed(script, Set.of("null"))).hasMessageContaining("cannot be named 'null'");
        assertThatThrownBy(() -> MapAlgebra.run(Map.of("nir", THREE_BY_TWO, "scl", raster(1, 1, new double[1])), FLOAT64, script, OptionalDouble.empty(), 1)).hasMessageContaining("grids differ");
    }

    @Test
    void testStatements()
    {
        assertScript("a = 1; b = a++ + ++a; a *= 2; a %= 4; out = a * 10 + b;", 24);
        assertScript("s = 0; foreach (i in 1.9:4.9) s += i; out = s;", 10);
        assertScript("s = 0; foreach (v in concat(3, [1, 2])) s = s * 10 + v; out = s;", 123);
        assertScript("a = [1]; b = a; b << 5; a = concat(a, a); out = sum(a) * 10 + sum(b);", 26);
        assertScript("n = 0; while (1) { n++; breakif(n == 4); } until (n > 6) n++; out = n;", 7);
        assertScript("n = 0; foreach (i in 1:3) { foreach (j in 1:3) { if (j > i) break; n++; } } out = n;", 6);
        assertScript("images { rast = read; out = write; } if (0) out = 1; else out = 0;", 0);
        assertThat(values("init { n = 0; } n += rast; out = n;")).containsExactly(1, 3, 6, 10, 15, 21);
    }

    @Test
    void testReads()
    {
        assertThat(values("out = rast + rast[1];")).containsExactly(11, 22, NaN, 44, 55, 66);
        assertThat(values("options { outside = -1; } out = rast[1, -1];")).containsExactly(-1, -1, -1, 2, 3, -1);
        assertThat(values("out = rast[1][$0, 0] + x();")).containsExactly(10, 11, 12, 40, 41, 42);
        assertThat(values("out = rast[y()];")).containsExactly(1, 2, 3, 40, 50, 60);
        assertThat(values("out = x() > 0 ? rast[-1, 0] : 0;")).containsExactly(0, 1, 2, 0, 4, 5);
        assertScript("out = con(rast->bands > 5, rast[5], 9);", 9);
    }

    @Test
    void testOnlyNamedBandsAreRead()
    {
        Raster partial = THREE_BY_TWO.withBands(FLOAT64, List.of(new Band(BandInfo.PLAIN, _ -> fail("Band 0 was read")), THREE_BY_TWO.band(1)));
        assertThat(values(partial, "out = rast[1];")).containsExactly(1, 2, 3, 4, 5, 6);
        assertThat(values(partial, "out = sum([rast[1]]);")).containsExactly(1, 2, 3, 4, 5, 6);
    }

    @Test
    void testErrors()
    {
        assertError("out = (rast[0] + ;", "1:18: expected a value but found ';'");
        assertError("a = 1;\n  out = b;", "2:9: 'b' is unknown");
        assertError("{ a = 1; } out = a;", "1:18: 'a' is unknown");
        assertError("out = 1", "1:8: expected ';' but found the end");
        assertError("out = 1; /* a", "1:10: the comment is never closed");
        assertError("out = \"a\";", "1:7: unexpected character '\"'");
        assertError("out = pow(1, 2);", "no function pow(number, number)");
        assertError("out = [1];", "expected a number but found a list");
        assertError("a = 1; a = []; out = 1;", "cannot take a list");
        assertError("rast = 1;", "'rast' cannot be a variable");
        assertError("out = out + 1;", "1:7: 'out' can only be assigned");
        assertError("a = 1;", "without assigning to 'out'");
        assertError("break;", "outside any loop");
        assertError("init { a = rast; } out = a;", "needs a pixel");
        assertError("out = rast[2];", "1:7: band 2 does not exist: the raster has bands 0 to 1");
        assertError("out[1] = 1;", "1:1: band 1 does not exist");
        assertError("out = rast[-1, 0];", "x = -1, y = 0 is outside");
    }

    @Test
    void testLimits()
    {
        assertScript("out = 1;" + " ".repeat(65_528), 1);
        assertError("out = 1;" + " ".repeat(65_529), "at most 65536 characters");
        assertValue("abs(".repeat(397) + "1" + ")".repeat(397), 1);
        assertError("out = " + "abs(".repeat(398) + "1" + ")".repeat(398) + ";", "400 levels");
        assertError("out = " + "(".repeat(100) + "rast" + ("+rast".repeat(100) + ")").repeat(100) + ";", "400 levels");
        assertError("{".repeat(30_000), "400 levels");
        assertError("out = " + "!".repeat(30_000), "400 levels");
        assertScript("foreach (i in 1:1000000) ; out = 1;", 1);
        assertError("foreach (i in 0:1000000) ; out = 1;", "more than 1000000 steps");
        assertError("foreach (i in 1:10000) foreach (j in 1:100) ; out = 1;", "more than 1000000 steps");
        assertScript("s = 0; foreach (i in 1:90) foreach (j in 1:90) foreach (k in 1:90) s++; out = s;", 729_000);
        assertScript("a = []; foreach (i in 1:100000) a << 1; out = sum(a);", 100_000);
        assertError("a = []; foreach (i in 0:100000) a << 1; out = 1;", "at most 100000 values");
    }

    @Test
    void testLongestScripts()
    {
        assertScript("s = 0;" + "s += rast;".repeat(6500) + "out = s;", 39_000);
        assertScript("r = rast; out = sum([" + "r,".repeat(32_000) + "1]);", 192_001);
        assertScript("s = 0; while (1) {" + "s++; breakif(s == 299);".repeat(270) + "} out = s;", 299);
        assertScript("out = [" + IntStream.range(0, 12_000).mapToObj(Integer::toString).collect(joining(",")) + "][rast * 1000];", 6000);
        assertScript("out = " + "abs(".repeat(396) + "rast" + ")".repeat(396) + ";", 6);
        assertScript("if (rast == 0) out = 0; " + "else if (rast == 1) out = 1; ".repeat(390) + "else out = 2;", 2);
    }

    @Test
    void testScriptsThatDifferInNumbersShareAKernel()
    {
        Program.Signature signature = Program.Signature.of(List.of(THREE_BY_TWO), FLOAT64, OptionalDouble.empty(), 1);
        Function<String, Kernel> kernel = script -> ScriptCompiler.compile(ScriptParser.parse(script, InputNames.ONE), signature).compiled().kernel();
        assertThat(kernel.apply("out = rast * 0.25 + 7;")).isSameAs(kernel.apply("out = rast * 1.125 + 300;"));
        assertValue("rast * 0.25 + 7", 8.5);
        assertValue("rast * 1.125 + 300", 306.75);
    }

    @Test
    void testCancellation()
    {
        Thread.currentThread().interrupt();
        try {
            assertError("out = 1;", "cancelled");
        }
        finally {
            Thread.interrupted();
        }
    }

    @Test
    void testNeighboursAcrossStrips()
    {
        double[] ramp = IntStream.range(0, 2100 * 600).asDoubleStream().toArray();
        double[] expected = Arrays.stream(ramp).map(index -> index < 2100 * 599 ? 2100 : NaN).toArray();
        Raster raster = raster(2100, 600, ramp);
        assertThat(Arrays.equals(values(raster, "options { outside = null; } out = rast[0, 1] - rast;"), expected)).isTrue();
        assertThat(Arrays.equals(values(raster, "options { outside = null; } out = rast[$x(), $(y() + 1)] - rast[$x(), $(0 + y())];"), expected)).isTrue();
    }

    private static void assertValue(String expression, double expected)
    {
        assertScript("out = " + expression + ";", expected);
    }

    private static void assertScript(String script, double expected)
    {
        assertThat(values(script)[5]).as(script).isCloseTo(expected, within(1e-12));
    }

    private static void assertError(String script, String message)
    {
        assertThatThrownBy(() -> values(script)).isInstanceOf(RasterException.class).hasMessageContaining(message);
    }

    private static double[] values(String script)
    {
        return values(THREE_BY_TWO, script);
    }

    private static double[] values(Raster raster, String script)
    {
        return samples(MapAlgebra.run(List.of(raster), FLOAT64, script, OptionalDouble.empty(), 1).band(1));
    }

    private static double[] samples(Band band)
    {
        return (double[]) ((Pixels) band.source()).samples();
    }

    private static Raster raster(int width, int height, double[]... bands)
    {
        return new Raster(Grid.unreferenced(width, height), Crs.NONE, FLOAT64, Arrays.stream(bands).map(band -> Band.of(Pixels.wrap(FLOAT64, width, height, band, null))).toList(), Map.of());
    }
}
