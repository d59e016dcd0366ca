package io.trinoraster.core.algebra;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;

import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

import static com.google.common.collect.Iterables.getOnlyElement;
import static java.lang.Double.doubleToRawLongBits;

/**
 * A piece of a kernel's bytecode, which leaves a value of its type on the stack. An int is never null, and stands for a boolean too.
 * A piece that grows large becomes a method, since the JIT does not compile huge ones.
 *
 * @param size in bytes, about
 * @param plain whether it only loads a value, so that it is cheaper to run than to jump over
 * @param constant a {@link Double} or another object, if it is the same for all pixels and calls
 */
record Code(Class<?> type, int size, boolean plain, Optional<Object> constant, Consumer<KernelWriter> emitter)
{
    static final Code NOTHING = new Code(void.class, 0, true, Optional.empty(), _ -> {});
    static final Code PIXEL = new Code(int.class, 1, true, Optional.empty(), KernelWriter::loadPixel);

    private static final int MAX_SIZE = 600;
    private static final int LOAD_SIZE = 7;
    private static final int INSTRUCTION_SIZE = 4;
    private static final ClassValue<ListMultimap<String, Method>> METHODS = new ClassValue<>()
    {
        @Override
        protected ListMultimap<String, Method> computeValue(Class<?> owner)
        {
            return Multimaps.index(Arrays.asList(owner.getDeclaredMethods()), Method::getName);
        }
    };

    static ListMultimap<String, Method> methodsOf(Class<?> owner)
    {
        return METHODS.get(owner);
    }

    /**
     * A slot or another index that is part of the bytecode.
     */
    static Code index(int value)
    {
        return new Code(int.class, INSTRUCTION_SIZE, true, Optional.empty(), writer -> writer.code().loadConstant(value));
    }

    /**
     * A script's number. It is no part of the bytecode, so that scripts that differ only in numbers share what the JIT made of it.
     */
    static Code number(double value)
    {
        if (Double.compare(value, (int) value) != 0) {
            return asDouble(value);
        }
        return new Code(int.class, LOAD_SIZE, true, Optional.of(value), writer -> call(ScriptState.class, "wholeConstant", index(writer.constantIndex((long) value))).emit(writer));
    }

    private static Code asDouble(double value)
    {
        return new Code(double.class, LOAD_SIZE, true, Optional.of(value), writer -> call(ScriptState.class, "constant", index(writer.constantIndex(doubleToRawLongBits(value)))).emit(writer));
    }

    static Code object(Object value)
    {
        return new Code(value.getClass(), LOAD_SIZE + INSTRUCTION_SIZE, true, Optional.of(value), writer -> {
            call(ScriptState.class, "object", index(writer.objectIndex(value))).emit(writer);
            writer.code().checkcast(KernelWriter.describe(value.getClass()));
        });
    }

    /**
     * Calls a static method, or one of a kernel's arguments.
     */
    static Code call(Class<?> owner, String name, Code... arguments)
    {
        return call(getOnlyElement(methodsOf(owner).get(name)), ImmutableList.copyOf(arguments));
    }

    static Code call(Method method, List<Code> arguments)
    {
        Class<?>[] types = method.getParameterTypes();
        Code[] converted = new Code[types.length];
        Arrays.setAll(converted, index -> arguments.get(index).as(types[index]));
        return of(method.getReturnType() == boolean.class ? int.class : method.getReturnType(), converted, writer -> {
            if (!Modifier.isStatic(method.getModifiers())) {
                writer.loadArgument(method.getDeclaringClass());
            }
            Arrays.stream(converted).forEach(argument -> argument.emit(writer));
            writer.invoke(method);
        });
    }

    static Code sequence(List<Code> parts)
    {
        if (parts.size() < 2) {
            return parts.isEmpty() ? NOTHING : parts.getFirst().as(void.class);
        }
        return sequence(parts.subList(0, parts.size() / 2)).then(sequence(parts.subList(parts.size() / 2, parts.size())));
    }

    /**
     * Takes an int for the condition, and two sides of one type.
     */
    static Code branch(Code condition, Code whenTrue, Code otherwise)
    {
        return of(whenTrue.type, new Code[] {condition, whenTrue, otherwise}, writer -> {
            condition.emit(writer);
            emitSides(writer, whenTrue, otherwise, writer.code().newLabel());
        });
    }

    /**
     * Takes three doubles. A null condition is the result.
     */
    static Code branchUnlessNull(Code condition, Code whenTrue, Code otherwise)
    {
        return of(double.class, new Code[] {condition, whenTrue, otherwise}, writer -> {
            Label end = writer.code().newLabel();
            condition.emit(writer);
            writer.code().dup2();
            writer.invoke(Operation.IS_NULL.onDoubles());
            writer.code().ifne(end);
            writer.invoke(Operation.IS_TRUE.onDoubles());
            emitSides(writer, whenTrue, otherwise, end);
        });
    }

    private static void emitSides(KernelWriter writer, Code whenTrue, Code otherwise, Label end)
    {
        CodeBuilder code = writer.code();
        Label second = code.newLabel();
        code.ifeq(second);
        whenTrue.emit(writer);
        code.goto_(end).labelBinding(second);
        otherwise.emit(writer);
        code.labelBinding(end);
    }

    static Code loop(Code condition, Code body)
    {
        return of(void.class, new Code[] {condition, body}, writer -> {
            Label start = writer.code().newBoundLabel();
            Label end = writer.code().newLabel();
            condition.emit(writer);
            writer.code().ifeq(end);
            body.emit(writer);
            writer.code().goto_(start).labelBinding(end);
        });
    }

    /**
     * For a choice that can be made only once the whole script is translated. The second side is no larger.
     */
    static Code decidedLater(BooleanSupplier needed, Code whenNeeded, Code otherwise)
    {
        return of(whenNeeded.type, new Code[] {whenNeeded}, writer -> (needed.getAsBoolean() ? whenNeeded : otherwise.as(whenNeeded.type)).emit(writer));
    }

    private static Code of(Class<?> type, Code[] parts, Consumer<KernelWriter> emitter)
    {
        Code whole = new Code(type, INSTRUCTION_SIZE + Arrays.stream(parts).mapToInt(Code::size).sum(), false, Optional.empty(), emitter);
        return whole.size <= MAX_SIZE ? whole : new Code(type, LOAD_SIZE, false, Optional.empty(), writer -> writer.invokeAsMethod(whole));
    }

    /**
     * Drops this value, and gives that of the next piece.
     */
    Code then(Code next)
    {
        Code first = as(void.class);
        return of(next.type, new Code[] {first, next}, first.emitter.andThen(next.emitter));
    }

    /**
     * Widens an int to a double, or drops a value.
     */
    Code as(Class<?> wanted)
    {
        if (wanted == type) {
            return this;
        }
        if (wanted == void.class) {
            return plain ? NOTHING : followedBy(wanted, type == double.class ? CodeBuilder::pop2 : CodeBuilder::pop);
        }
        return number().map(Code::asDouble).orElseGet(() -> followedBy(wanted, CodeBuilder::i2d));
    }

    private Code followedBy(Class<?> result, Consumer<CodeBuilder> instruction)
    {
        return new Code(result, size + 1, plain, Optional.empty(), emitter.andThen(writer -> instruction.accept(writer.code())));
    }

    Code asPlain()
    {
        return new Code(type, size, true, constant, emitter);
    }

    boolean isWhole()
    {
        return type == int.class;
    }

    Optional<Double> number()
    {
        return constant.filter(Double.class::isInstance).map(Double.class::cast);
    }

    void emit(KernelWriter writer)
    {
        emitter.accept(writer);
    }
}
