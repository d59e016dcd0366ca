package io.trinoraster.pushdown;

import io.trino.spi.expression.Call;
import io.trino.spi.expression.ConnectorExpression;
import io.trino.spi.expression.Constant;
import io.trino.spi.expression.FunctionName;
import io.trino.spi.expression.Variable;
import org.junit.jupiter.api.Test;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.GeometryFactory;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

import static io.trino.spi.expression.StandardFunctions.AND_FUNCTION_NAME;
import static io.trino.spi.expression.StandardFunctions.NOT_FUNCTION_NAME;
import static io.trino.spi.expression.StandardFunctions.OR_FUNCTION_NAME;
import static io.trino.spi.type.BooleanType.BOOLEAN;
import static io.trino.spi.type.DoubleType.DOUBLE;
import static io.trino.spi.type.VarbinaryType.VARBINARY;
import static org.assertj.core.api.Assertions.assertThat;

final class TestSearchWindow
{
    // Conditions look only at names and values, so any type can stand for raster and geometry
    private static final Variable RASTER = new Variable("rast", VARBINARY);
    private static final Call IN_BERN = call("rs_intersects", RASTER, point(7.4, 46.9));
    private static final Call IN_ROME = call("rs_within", point(12.5, 41.9), RASTER);
    private static final Envelope BERN = new Envelope(7, 8, 46, 47);
    private static final Envelope ROME = new Envelope(12, 13, 41, 42);
    private static final Envelope OSLO = new Envelope(10, 11, 59, 60);
    private static final Envelope EUROPE = new Envelope(-10, 30, 35, 70);

    @Test
    void testEitherOrderOfArguments()
    {
        assertThat(admitted(IN_BERN)).containsExactly(BERN, EUROPE);
        assertThat(admitted(IN_ROME)).containsExactly(ROME, EUROPE);
    }

    @Test
    void testLogic()
    {
        assertThat(admitted(call(AND_FUNCTION_NAME.getName(), IN_BERN, IN_ROME))).containsExactly(EUROPE);
        assertThat(admitted(call(OR_FUNCTION_NAME.getName(), IN_BERN, IN_ROME))).containsExactly(BERN, ROME, EUROPE);
        assertThat(admitted(call(AND_FUNCTION_NAME.getName(), IN_BERN, call("other")))).containsExactly(BERN, EUROPE);
        assertThat(windows(call(OR_FUNCTION_NAME.getName(), IN_BERN, call("other")))).isEmpty();
        assertThat(windows(call(NOT_FUNCTION_NAME.getName(), IN_BERN))).isEmpty();
    }

    @Test
    void testDistance()
    {
        assertThat(admitted(call("rs_dwithin", RASTER, point(7.4, 46.9), new Constant(800e3, DOUBLE)))).containsExactly(BERN, ROME, EUROPE);
        assertThat(windows(call("rs_dwithin", RASTER, point(7.4, 46.9), new Variable("metres", DOUBLE)))).isEmpty();
    }

    @Test
    void testNothingIsSkippedWhereThePredicateMayFail()
    {
        assertThat(windows(call("rs_intersects", RASTER, point(500_000, 5_500_000)))).isEmpty();
        assertThat(windows(call("rs_dwithin", RASTER, point(7.4, 46.9), new Constant(-1.0, DOUBLE)))).isEmpty();
    }

    private static List<Object> admitted(Call condition)
    {
        return Stream.of(BERN, ROME, OSLO, EUROPE).filter(windows(condition).get(RASTER.getName())::admits).map(Object.class::cast).toList();
    }

    private static Map<String, SearchWindow> windows(Call condition)
    {
        return SearchWindow.of(condition, call -> SpatialCondition.ofRaster(call).flatMap(spatial -> spatial.rasterBoxes().map(boxes -> Map.entry(spatial.variable(), boxes))));
    }

    private static Call call(String name, ConnectorExpression... arguments)
    {
        return new Call(BOOLEAN, new FunctionName(name), List.of(arguments));
    }

    private static Constant point(double x, double y)
    {
        return new Constant(new GeometryFactory().createPoint(new Coordinate(x, y)), VARBINARY);
    }
}
