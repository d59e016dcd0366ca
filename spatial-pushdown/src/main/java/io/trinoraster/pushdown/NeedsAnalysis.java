package io.trinoraster.pushdown;

import com.google.common.collect.ImmutableMap;
import io.trino.spi.expression.Call;
import io.trino.spi.expression.ConnectorExpression;
import io.trino.spi.expression.Lambda;
import io.trino.spi.expression.Variable;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

import static io.trino.spi.expression.StandardFunctions.IS_NULL_FUNCTION_NAME;

/**
 * Finds what expressions use of each variable. A raster that goes anywhere but straight into a known function is needed whole.
 */
public final class NeedsAnalysis
{
    private NeedsAnalysis() {}

    public static Map<String, RasterNeeds> analyze(List<ConnectorExpression> expressions, KnownFunctions functions)
    {
        Map<String, RasterNeeds> needs = new HashMap<>();
        expressions.forEach(expression -> collect(expression, functions, needs));
        return ImmutableMap.copyOf(needs);
    }

    private static void collect(ConnectorExpression expression, KnownFunctions functions, Map<String, RasterNeeds> needs)
    {
        switch (expression) {
            case Variable variable -> needs.put(variable.getName(), RasterNeeds.EVERYTHING);
            case Call call -> {
                for (int index = 0; index < call.getArguments().size(); index++) {
                    if (call.getArguments().get(index) instanceof Variable variable) {
                        needs.merge(variable.getName(), needsOf(call, index, functions), RasterNeeds::union);
                    }
                    else {
                        collect(call.getArguments().get(index), functions, needs);
                    }
                }
            }
            case Lambda lambda -> collect(lambda.getBody(), functions, needs);
            default -> expression.getChildren().forEach(child -> collect(child, functions, needs));
        }
    }

    private static RasterNeeds needsOf(Call call, int argument, KnownFunctions functions)
    {
        if (call.getFunctionName().equals(IS_NULL_FUNCTION_NAME) || PlaceTest.isRasterPredicate(call)) {
            return RasterNeeds.FOOTPRINT;
        }
        return functions.needs(call, argument);
    }
}
