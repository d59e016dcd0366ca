package io.trinoraster.core.algebra;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import com.google.common.primitives.Longs;

import java.lang.classfile.ClassBuilder;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

import static java.lang.classfile.ClassFile.ACC_FINAL;
import static java.lang.classfile.ClassFile.ACC_PRIVATE;
import static java.lang.classfile.ClassFile.ACC_PUBLIC;
import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_void;
import static java.lang.constant.ConstantDescs.INIT_NAME;
import static java.lang.constant.ConstantDescs.MTD_void;

/**
 * Assembles {@link Code} into a hidden class, which is unloaded once no cache holds it. No text of a script gets into the class.
 */
final class KernelWriter
{
    private static final ClassDesc NAME = ClassDesc.of(Kernel.class.getPackageName(), "GeneratedKernel");
    // Every method has these in its first locals, and then the pixel's number
    private static final List<Class<?>> ARGUMENTS = ImmutableList.of(ScriptState.class, PixelReads.class, ScriptResults.class);
    private static final MethodTypeDesc INIT = MethodTypeDesc.of(CD_void, Lists.transform(ARGUMENTS, KernelWriter::describe));
    private static final int PIXEL_SLOT = ARGUMENTS.size() + 1;
    private static final int CACHED_BYTES = 8 << 20;
    // What the JVM keeps of a class, beside its bytecode
    private static final int CLASS_OVERHEAD_BYTES = 8 << 10;
    private static final Cache<ByteBuffer, Kernel> KERNELS = CacheBuilder.newBuilder()
            .concurrencyLevel(1)
            .maximumWeight(CACHED_BYTES)
            .<ByteBuffer, Kernel>weigher((bytes, _) -> CLASS_OVERHEAD_BYTES + bytes.capacity())
            .build();

    private final Map<Long, Integer> constants = new LinkedHashMap<>();
    private final Map<Object, Integer> objects = new LinkedHashMap<>();
    private final Map<Code, String> methodNames = new IdentityHashMap<>();
    private final List<Code> methods = new ArrayList<>();
    private CodeBuilder code;

    /**
     * @param bytes how much memory it holds, about
     */
    record Compiled(Kernel kernel, long[] constants, Object[] objects, int bytes) {}

    private KernelWriter() {}

    static Compiled write(Code init, Code validPixel, Code isNoData, Code anyPixel)
    {
        KernelWriter writer = new KernelWriter();
        byte[] bytes = ClassFile.of().build(NAME, type -> writer.writeClass(type, init, validPixel, isNoData, anyPixel));
        Kernel kernel = KERNELS.asMap().computeIfAbsent(ByteBuffer.wrap(bytes), _ -> load(bytes));
        return new Compiled(kernel, Longs.toArray(writer.constants.keySet()), writer.objects.keySet().toArray(), CLASS_OVERHEAD_BYTES + bytes.length);
    }

    private static Kernel load(byte[] bytes)
    {
        try {
            return (Kernel) MethodHandles.lookup().defineHiddenClass(bytes, true).lookupClass().getConstructor().newInstance();
        }
        catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    private void writeClass(ClassBuilder type, Code init, Code validPixel, Code isNoData, Code anyPixel)
    {
        type.withFlags(ACC_PUBLIC | ACC_FINAL).withInterfaceSymbols(describe(Kernel.class));
        type.withMethodBody(INIT_NAME, MTD_void, ACC_PUBLIC, body -> body.aload(0).invokespecial(CD_Object, INIT_NAME, MTD_void).return_());
        type.withMethodBody("init", INIT, ACC_PUBLIC, body -> emit(body.iconst_0().istore(PIXEL_SLOT), init).return_());
        writeLoop(type, "runValid", Optional.empty(), validPixel);
        writeLoop(type, "runUntilNoData", Optional.of(isNoData), validPixel);
        writeLoop(type, "runAny", Optional.empty(), anyPixel);
        // Writing one method can add more
        for (int index = 0; index < methods.size(); index++) {
            Code method = methods.get(index);
            type.withMethodBody(methodNames.get(method), typeOf(method), ACC_PRIVATE, body -> emit(body, method).return_(TypeKind.from(method.type())));
        }
    }

    private void writeLoop(ClassBuilder type, String name, Optional<Code> stop, Code pixel)
    {
        type.withMethodBody(name, INIT.insertParameterTypes(ARGUMENTS.size(), CD_int, CD_int).changeReturnType(CD_int), ACC_PUBLIC, body -> {
            Label start = body.newBoundLabel();
            Label end = body.newLabel();
            body.iload(PIXEL_SLOT).iload(PIXEL_SLOT + 1).if_icmpge(end);
            stop.ifPresent(condition -> emit(body, condition).ifne(end));
            emit(body, pixel).iinc(PIXEL_SLOT, 1).goto_(start).labelBinding(end).iload(PIXEL_SLOT).ireturn();
        });
    }

    private CodeBuilder emit(CodeBuilder body, Code content)
    {
        code = body;
        content.emit(this);
        return body;
    }

    CodeBuilder code()
    {
        return code;
    }

    int constantIndex(long bits)
    {
        return constants.computeIfAbsent(bits, _ -> constants.size());
    }

    int objectIndex(Object value)
    {
        return objects.computeIfAbsent(value, _ -> objects.size());
    }

    void loadPixel()
    {
        code.iload(PIXEL_SLOT);
    }

    void loadArgument(Class<?> type)
    {
        code.aload(ARGUMENTS.indexOf(type) + 1);
    }

    void invoke(Method method)
    {
        MethodTypeDesc type = MethodTypeDesc.of(describe(method.getReturnType()), Lists.transform(Arrays.asList(method.getParameterTypes()), KernelWriter::describe));
        code.invoke(Modifier.isStatic(method.getModifiers()) ? Opcode.INVOKESTATIC : Opcode.INVOKEVIRTUAL, describe(method.getDeclaringClass()), method.getName(), type, false);
    }

    void invokeAsMethod(Code content)
    {
        if (methodNames.putIfAbsent(content, "part" + methods.size()) == null) {
            methods.add(content);
        }
        code.aload(0);
        ARGUMENTS.forEach(this::loadArgument);
        loadPixel();
        code.invokespecial(NAME, methodNames.get(content), typeOf(content));
    }

    private static MethodTypeDesc typeOf(Code method)
    {
        return INIT.insertParameterTypes(ARGUMENTS.size(), CD_int).changeReturnType(describe(method.type()));
    }

    static ClassDesc describe(Class<?> type)
    {
        return type.describeConstable().orElseThrow();
    }
}
