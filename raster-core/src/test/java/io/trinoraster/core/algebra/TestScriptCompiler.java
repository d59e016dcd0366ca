package io.trinoraster.core.algebra;

import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Raster;
import org.junit.jupiter.api.Test;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;

import static io.trinoraster.core.model.PixelType.FLOAT64;
import static java.lang.Double.NaN;
import static org.assertj.core.api.Assertions.assertThat;

final class TestScriptCompiler
{
    private static final int RESULT_BANDS = 3;

    private final Random random = new Random(7);
    // The variables that are assigned in one place only, of which the compiler knows most
    private final List<String> fixedNumbers = new ArrayList<>();
    private final List<String> fixedLists = new ArrayList<>();
    private int names;

    @Test
    void testKernelsAgreeWithInterpreter()
    {
        for (int round = 0; round < 200; round++) {
            boolean large = round % 40 == 0;
            Grid grid = new Grid(1 + random.nextInt(large ? 70 : 9), large ? 35 : 1 + random.nextInt(5), 100, 50, 0.3, -0.7, 0.1, 0.2);
            PixelType type = anyType();
            List<Pixels> bands = List.of(band(grid, type), band(grid, type));
            fixedNumbers.clear();
            fixedLists.clear();
            String text = "options { outside = 2; } init { c = width() / 2; k = 3; n = 0; } a = rast; if (rast[1] > 0) b = 1; if (rast) list = [7, 8]; out = 0; out[1] = 0; "
                    + statement(3, false) + statement(3, false) + statement(3, false)
                    + "out[2] = sum([a, b, n, sum(list)" + String.join("", fixedNumbers.stream().map(name -> ", " + name).toList()) + "]);";
            check(text, grid, bands, random.nextBoolean() ? FLOAT64 : anyType());
        }
    }

    @Test
    void testIntsIntoEveryType()
    {
        for (int round = 0; round < 100; round++) {
            Grid grid = Grid.unreferenced(1 + random.nextInt(90), 1 + random.nextInt(20));
            PixelType type = anyType();
            String text = "out = rast; out[1] = %s; out[2] = 7; if (rast[1] > 0) out[2] = %s;".formatted(pick("rast[1] >> 1 & 1", "x()", "rast < rast[1]"), pick("-70000", "rast | 300", "null"));
            check(text, grid, List.of(band(grid, type), band(grid, type)), anyType());
        }
    }

    private void check(String text, Grid grid, List<Pixels> bands, PixelType resultType)
    {
        OptionalDouble noData = random.nextInt(3) == 0 ? OptionalDouble.of(99) : OptionalDouble.empty();
        Raster input = new Raster(grid, Crs.NONE, bands.getFirst().type(), bands.stream().map(Band::of).toList(), Map.of());
        Raster actual = MapAlgebra.run(List.of(input), resultType, text, noData, RESULT_BANDS);
        double[][] values = PlainInterpreter.run(ScriptParser.parse(text, InputNames.ONE), grid, bands, RESULT_BANDS);
        for (int band = 0; band < RESULT_BANDS; band++) {
            Pixels expected = Pixels.allocate(resultType, grid.width(), grid.height(), noData);
            expected.writeValues(0, expected.size(), values[band], 0);
            assertThat(Arrays.mismatch(values(actual.band(band + 1).read(grid.window())), values(expected))).as("band %s of %s, from %s to %s", band, text, input.pixelType(), resultType).isEqualTo(-1);
        }
    }

    @Test
    void testWholeNumbersGiveTheDigitsOfDoubles()
            throws ReflectiveOperationException
    {
        int[] edges = {Integer.MIN_VALUE, Integer.MIN_VALUE + 1, -65_536, -2, -1, 0, 1, 2, 31, 32, 64, 65_535, Integer.MAX_VALUE};
        for (Operation operation : Arrays.stream(Operation.values()).filter(candidate -> candidate.onWholeNumbers().isPresent()).toList()) {
            int count = operation.onDoubles().getParameterCount();
            for (int left : edges) {
                for (int right : Arrays.stream(edges).filter(edge -> edge >= 0 || operation != Operation.SHIFT_RIGHT).toArray()) {
                    int actual = (int) operation.onWholeNumbers().orElseThrow().invoke(null, Arrays.copyOf(new Object[] {left, right}, count));
                    assertThat((double) actual).as("%s of %s and %s", operation, left, right).isEqualTo(operation.apply(Arrays.copyOf(new double[] {left, right}, count)));
                }
            }
        }
    }

    private static double[] values(Pixels pixels)
    {
        return IntStream.range(0, pixels.size()).mapToDouble(pixels::value).toArray();
    }

    private PixelType anyType()
    {
        return PixelType.values()[random.nextInt(PixelType.values().length)];
    }

    private Pixels band(Grid grid, PixelType type)
    {
        boolean gaps = random.nextBoolean();
        Pixels pixels = Pixels.allocate(type, grid.width(), grid.height(), gaps && random.nextBoolean() ? OptionalDouble.of(9) : OptionalDouble.empty());
        double[] choices = {-3, -1, 0, 0, 1, 1, 2, 3, type.minimum(), type.maximum(), gaps ? NaN : 1.5};
        pixels.writeValues(0, pixels.size(), random.ints(pixels.size(), 0, choices.length).mapToDouble(index -> choices[index]).toArray(), 0);
        return pixels;
    }

    private String statement(int depth, boolean inLoop)
    {
        Supplier<String> inner = () -> statement(depth - 1, inLoop);
        return switch (random.nextInt(depth == 0 ? 4 : 10)) {
            case 0 -> pick("a = ", "b = ", "a += ", "b *= ", "out = ", "out[1] = ", "out[x() % 2] = ", "list << 0 + ") + "(" + expression(3) + ");";
            case 1 -> pick("a++;", "--b;", "n++;", "a = b;", "out = a;", "list = [a, 3, b];", "list = [5];", "list = concat(list, a);", inLoop ? "break;" : ";");
            case 2 -> declare(fixedNumbers, expression(random.nextInt(2)));
            case 3 -> declare(fixedLists, pick("[1, 0, 2]", "[a, 1]", "[" + expression(0) + "]"));
            case 4 -> "if (" + expression(2) + ") " + inner.get();
            case 5 -> "if (" + expression(2) + ") " + inner.get() + " else " + inner.get();
            case 6 -> scope(() -> {
                String source = pick("-1:1", "0:rast->bands", "2:1", "x() % 2:2", "b > 0:1", "[2, 0.5]", "[a, rast]");
                String name = "i" + names++;
                fixedNumbers.add(name);
                return "foreach (%1$s in %2$s) { a += rast[1][%1$s, -%1$s]; %3$s%4$s}".formatted(name, source, statement(depth - 1, true), statement(depth - 1, true));
            });
            case 7 -> scope(() -> "{ w%1$s = 0; while (w%1$s++ < 2) { %2$s breakif(%3$s); out = a; } }".formatted(names++, statement(depth - 1, true), expression(1)));
            case 8 -> inLoop ? "breakif(" + expression(1) + ");" : inner.get();
            default -> scope(() -> "{" + inner.get() + inner.get() + "}");
        };
    }

    private String declare(List<String> known, String value)
    {
        known.add("v" + names++);
        return known.getLast() + " = " + value + ";";
    }

    private String scope(Supplier<String> content)
    {
        int numbers = fixedNumbers.size();
        int lists = fixedLists.size();
        String text = content.get();
        fixedNumbers.subList(numbers, fixedNumbers.size()).clear();
        fixedLists.subList(lists, fixedLists.size()).clear();
        return text;
    }

    private String expression(int depth)
    {
        Supplier<String> inner = () -> expression(depth - 1);
        return switch (random.nextInt(depth == 0 ? 3 : 10)) {
            case 0 -> pick("a", "b", "c", "k", "a++", "(b = 2)", "rast[2, -1]", "rast[0.5, 0]", "rast[y() % 2][$1, 0]", "1.5", "null", "worldx()", "worldy()", "list[rast]", "[4, 5, 6][a]", "median(list)");
            case 1 -> pick("rast", "rast[1]", "0", "2", "-1", "null", "x()", "y()");
            case 2 -> fixedNumbers.isEmpty() ? "rast" : fixedNumbers.get(random.nextInt(fixedNumbers.size()));
            case 3 -> pick("-", "!", "abs", "sqrt", "floor", "round", "sign", "isnull", "con") + "(" + inner.get() + ")";
            case 4 -> pick("min", "max", "con") + "(" + inner.get() + ", " + inner.get() + ")";
            case 5 -> "con(" + inner.get() + ", " + inner.get() + ", " + inner.get() + pick(")", ", 7)");
            case 6 -> (fixedLists.isEmpty() ? "list" : fixedLists.get(random.nextInt(fixedLists.size()))) + "[" + inner.get() + "]";
            default -> "(" + inner.get() + pick(" + ", " - ", " * ", " / ", " % ", " ^ ", " > ", " >= ", " < ", " <= ", " == ", " != ", " && ", " || ", " ^| ", " & ", " | ", " >> ", " << ") + inner.get() + ")";
        };
    }

    private String pick(String... choices)
    {
        return choices[random.nextInt(choices.length)];
    }
}
