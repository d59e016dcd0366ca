package io.trinoraster.core.formats.jpeg2000;

import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

import static io.trinoraster.core.formats.jpeg2000.Jpeg2000Exception.damaged;
import static io.trinoraster.core.formats.jpeg2000.Jpeg2000Exception.unsupported;

/**
 * What the main header or a tile's headers say of the coding. A tile's come first, and within each a component's own.
 */
final class Parameters
{
    private static final int COD = 0xFF52;
    private static final int COC = 0xFF53;
    private static final int QCD = 0xFF5C;
    private static final int QCC = 0xFF5D;
    private static final int ALL_COMPONENTS = -1;
    private static final Map<Integer, String> UNSUPPORTED = Map.of(
            0xFF50, "high-throughput blocks (HTJ2K)",
            0xFF5E, "a region of interest",
            0xFF5F, "changes of the progression order",
            0xFF60, "packed packet headers",
            0xFF61, "packed packet headers",
            0xFF74, "a transform between bands of its own");

    private final Optional<Parameters> main;
    private final int components;
    private final Map<Integer, Coding> codings = new HashMap<>();
    private final Map<Integer, Quantization> quantizations = new HashMap<>();
    private Optional<Packets> packets = Optional.empty();

    enum Order
    {
        LRCP, RLCP, RPCL, PCRL, CPRL
    }

    record Packets(Order order, int layers, boolean mixesColors) {}

    Parameters(int components)
    {
        this.main = Optional.empty();
        this.components = components;
    }

    Parameters(Parameters main)
    {
        this.main = Optional.of(main);
        this.components = main.components;
    }

    void accept(int marker, ByteBuffer segment)
    {
        if (UNSUPPORTED.containsKey(marker)) {
            throw unsupported(UNSUPPORTED.get(marker));
        }
        switch (marker) {
            case COD -> {
                int flags = segment.get();
                int order = Byte.toUnsignedInt(segment.get());
                int layers = segment.getChar();
                int colors = Byte.toUnsignedInt(segment.get());
                if (order >= Order.values().length || layers == 0 || colors > 1) {
                    throw damaged("it declares progression %s, %s layers and colour transform %s", order, layers, colors);
                }
                packets = Optional.of(new Packets(Order.values()[order], layers, colors == 1 && components >= 3));
                codings.put(ALL_COMPONENTS, Coding.read(segment, flags));
            }
            case COC -> codings.put(component(segment), Coding.read(segment, segment.get()));
            case QCD -> quantizations.put(ALL_COMPONENTS, Quantization.read(segment));
            case QCC -> quantizations.put(component(segment), Quantization.read(segment));
            default -> {}
        }
    }

    private int component(ByteBuffer segment)
    {
        return components <= 256 ? Byte.toUnsignedInt(segment.get()) : segment.getChar();
    }

    Packets packets()
    {
        return packets.or(() -> main.map(Parameters::packets)).orElseThrow(() -> damaged("it has no coding style"));
    }

    Coding coding(int component)
    {
        return find(codings, component).or(() -> main.map(defaults -> defaults.coding(component))).orElseThrow(() -> damaged("it has no coding style"));
    }

    Quantization quantization(int component)
    {
        return find(quantizations, component).or(() -> main.map(defaults -> defaults.quantization(component))).orElseThrow(() -> damaged("it has no quantization"));
    }

    private static <T> Optional<T> find(Map<Integer, T> values, int component)
    {
        return Optional.ofNullable(values.getOrDefault(component, values.get(ALL_COMPONENTS)));
    }
}
