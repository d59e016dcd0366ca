package io.trinoraster.connector.planning;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import io.airlift.slice.Slice;
import io.trino.spi.block.Block;
import io.trino.spi.expression.Call;
import io.trino.spi.expression.ConnectorExpression;
import io.trino.spi.expression.Constant;
import io.trino.spi.function.IsNull;
import io.trino.spi.function.OperatorType;
import io.trino.spi.function.ScalarFunction;
import io.trino.spi.function.ScalarOperator;
import io.trino.spi.function.SqlNullable;
import io.trino.spi.function.SqlType;
import io.trino.spi.type.ArrayType;
import io.trinoraster.core.algebra.MapAlgebra;
import io.trinoraster.functions.RasterFunctions;
import io.trinoraster.functions.needs.BandNumber;
import io.trinoraster.functions.needs.ReadsBand;
import io.trinoraster.functions.needs.ReadsHeader;
import io.trinoraster.functions.needs.ReadsScriptBands;
import io.trinoraster.functions.needs.ScriptText;
import io.trinoraster.functions.spatial.Comparison;
import io.trinoraster.pushdown.KnownFunctions;
import io.trinoraster.pushdown.RasterNeeds;

import java.lang.annotation.Annotation;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

import static com.google.common.base.Throwables.throwIfUnchecked;
import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.trino.spi.expression.StandardFunctions.CAST_FUNCTION_NAME;
import static java.util.Locale.ENGLISH;

/**
 * Reads the SQL functions' own annotations, so that a new function gets pushdown without a change here.
 */
public final class DeclaredFunctions
        implements KnownFunctions
{
    public static final KnownFunctions INSTANCE = new DeclaredFunctions(RasterFunctions.CLASSES);

    private final ListMultimap<String, Method> overloads;

    DeclaredFunctions(Set<Class<?>> classes)
    {
        ImmutableListMultimap.Builder<String, Method> byName = ImmutableListMultimap.builder();
        for (Class<?> functionClass : classes) {
            for (Method method : functionClass.getMethods()) {
                if (method.isAnnotationPresent(SqlType.class)) {
                    sqlNames(method).forEach(name -> byName.put(name.toLowerCase(ENGLISH), method));
                }
            }
        }
        overloads = byName.build();
    }

    @Override
    public RasterNeeds needs(Call call, int argument)
    {
        return candidates(call).stream()
                .map(method -> needs(sqlParameters(method), call.getArguments(), argument))
                .reduce(RasterNeeds::union)
                .orElse(RasterNeeds.EVERYTHING);
    }

    @Override
    public Optional<Function<Object[], Object>> implementation(Call call)
    {
        List<Class<?>> nativeTypes = Lists.transform(call.getArguments(), argument -> argument.getType().getJavaType());
        List<Method> plain = candidates(call).stream()
                .filter(method -> List.of(method.getParameterTypes()).equals(nativeTypes))
                .collect(toImmutableList());
        // The spatial predicates take NULL only to give NULL
        boolean takesNulls = plain.stream()
                .filter(method -> !Comparison.class.isAssignableFrom(method.getDeclaringClass()))
                .flatMap(method -> Arrays.stream(method.getParameters()))
                .anyMatch(parameter -> parameter.isAnnotationPresent(SqlNullable.class) || parameter.isAnnotationPresent(IsNull.class));
        if (plain.size() != 1 || takesNulls || MethodType.methodType(plain.getFirst().getReturnType()).unwrap().returnType() != call.getType().getJavaType()) {
            return Optional.empty();
        }
        return Optional.of(invoker(plain.getFirst()));
    }

    private static Function<Object[], Object> invoker(Method method)
    {
        MethodHandle handle;
        try {
            MethodHandle direct = MethodHandles.publicLookup().unreflect(method);
            if (!Modifier.isStatic(method.getModifiers())) {
                direct = direct.bindTo(method.getDeclaringClass().getConstructor().newInstance());
            }
            handle = direct.asType(direct.type().generic()).asSpreader(Object[].class, method.getParameterCount());
        }
        catch (ReflectiveOperationException e) {
            throw new IllegalStateException("Cannot call " + method, e);
        }
        return arguments -> {
            try {
                return (Object) handle.invokeExact(arguments);
            }
            catch (Throwable e) {
                throwIfUnchecked(e);
                throw new IllegalStateException(e);
            }
        };
    }

    private List<Method> candidates(Call call)
    {
        if (call.getFunctionName().getCatalogSchema().isPresent()) {
            return ImmutableList.of();
        }
        List<String> argumentTypes = Lists.transform(call.getArguments(), argument -> baseName(argument.getType().getBaseName()));
        return overloads.get(call.getFunctionName().getName().toLowerCase(ENGLISH)).stream()
                .filter(method -> Lists.transform(sqlParameters(method), parameter -> baseName(parameter.getAnnotation(SqlType.class).value())).equals(argumentTypes))
                .filter(method -> baseName(method.getAnnotation(SqlType.class).value()).equals(baseName(call.getType().getBaseName())))
                .collect(toImmutableList());
    }

    private static RasterNeeds needs(List<Parameter> parameters, List<ConnectorExpression> arguments, int argument)
    {
        Parameter raster = parameters.get(argument);
        if (raster.isAnnotationPresent(ReadsHeader.class)) {
            return RasterNeeds.HEADER;
        }
        if (raster.isAnnotationPresent(ReadsBand.class)) {
            return annotated(parameters, arguments, BandNumber.class)
                    .map(DeclaredFunctions::numberedBands)
                    .reduce(RasterNeeds::union)
                    .orElseGet(() -> RasterNeeds.ofBands(LongStream.of(1)));
        }
        if (raster.isAnnotationPresent(ReadsScriptBands.class)) {
            return annotated(parameters, arguments, ScriptText.class)
                    .findFirst()
                    .flatMap(script -> scriptBands(script, raster.getAnnotation(ReadsScriptBands.class).value()))
                    .orElse(RasterNeeds.EVERYTHING);
        }
        return RasterNeeds.EVERYTHING;
    }

    private static RasterNeeds numberedBands(ConnectorExpression numbers)
    {
        if (numbers instanceof Constant constant && constant.getValue() instanceof Long number) {
            return RasterNeeds.ofBands(LongStream.of(number));
        }
        if (numbers instanceof Constant constant && constant.getValue() instanceof Block array && !array.hasNull() && constant.getType() instanceof ArrayType type) {
            return RasterNeeds.ofBands(IntStream.range(0, array.getPositionCount()).mapToLong(index -> type.getElementType().getLong(array, index)));
        }
        return RasterNeeds.EVERYTHING;
    }

    private static Optional<RasterNeeds> scriptBands(ConnectorExpression script, String rasterName)
    {
        if (script instanceof Constant constant && constant.getValue() instanceof Slice text) {
            return MapAlgebra.bandsRead(text.toStringUtf8(), rasterName).map(bands -> RasterNeeds.ofBands(bands.stream().mapToLong(index -> index + 1L)));
        }
        return Optional.empty();
    }

    private static Stream<ConnectorExpression> annotated(List<Parameter> parameters, List<ConnectorExpression> arguments, Class<? extends Annotation> annotation)
    {
        return IntStream.range(0, parameters.size()).filter(index -> parameters.get(index).isAnnotationPresent(annotation)).mapToObj(arguments::get);
    }

    private static List<String> sqlNames(Method method)
    {
        ScalarOperator operator = method.getAnnotation(ScalarOperator.class);
        if (operator != null && operator.value() == OperatorType.CAST) {
            return ImmutableList.of(CAST_FUNCTION_NAME.getName());
        }
        ScalarFunction function = method.isAnnotationPresent(ScalarFunction.class) ? method.getAnnotation(ScalarFunction.class) : method.getDeclaringClass().getAnnotation(ScalarFunction.class);
        return function == null ? ImmutableList.of() : Lists.asList(function.value(), function.alias());
    }

    private static List<Parameter> sqlParameters(Method method)
    {
        return Arrays.stream(method.getParameters()).filter(parameter -> parameter.isAnnotationPresent(SqlType.class)).collect(toImmutableList());
    }

    private static String baseName(String type)
    {
        int end = type.indexOf('(');
        return (end < 0 ? type : type.substring(0, end)).toLowerCase(ENGLISH);
    }
}
