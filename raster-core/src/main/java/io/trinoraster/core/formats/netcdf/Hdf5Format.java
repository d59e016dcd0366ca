package io.trinoraster.core.formats.netcdf;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import io.jhdf.HdfFile;
import io.jhdf.api.Attribute;
import io.jhdf.api.Dataset;
import io.jhdf.api.Group;
import io.jhdf.api.Node;
import io.jhdf.object.datatype.DataType;
import io.jhdf.object.datatype.FixedPoint;
import io.jhdf.object.datatype.FloatingPoint;
import io.jhdf.object.datatype.OrderedDataType;
import io.trinoraster.core.Cancellation;
import io.trinoraster.core.formats.netcdf.Variable.Dimension;

import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.logging.Level;
import java.util.logging.Logger;

import static com.google.common.base.Preconditions.checkArgument;
import static java.lang.Math.toIntExact;

/**
 * NetCDF-4, which is HDF5 with a dataset for each dimension. Damage gives unchecked exceptions.
 */
final class Hdf5Format
{
    private static final String DIMENSION_LIST = "DIMENSION_LIST";
    private static final String ONLY_A_DIMENSION = "This is a netCDF dimension but not a netCDF variable";
    private static final Set<String> BOOKKEEPING = ImmutableSet.of("_NCProperties", "_nc3_strict", "_Netcdf4Dimid", "_Netcdf4Coordinates");
    // The library would log several lines for each file. A logger keeps its level only while it is referenced
    private static final Logger LIBRARY_LOG = Logger.getLogger("io.jhdf");

    static {
        LIBRARY_LOG.setLevel(Level.SEVERE);
    }

    private Hdf5Format() {}

    static Contents read(String file, ByteBuffer input)
    {
        // In memory it holds nothing that needs closing, and its variables load later
        HdfFile root = HdfFile.fromByteBuffer(input);
        Hdf5Counts.check(input, root.getHdfBackingStorage().getSizeOfOffsets(), root.getHdfBackingStorage().getSizeOfLengths());
        Map<Long, Dataset> datasets = datasets(root);
        Map<String, Variable> variables = new LinkedHashMap<>();
        for (Dataset dataset : datasets.values()) {
            Attributes attributes = attributes(dataset);
            if (!attributes.text("NAME").orElse("").startsWith(ONLY_A_DIMENSION)) {
                Optional<NumberType> type = type(dataset.getDataType());
                variables.put(name(dataset), new Variable(name(dataset), dimensions(dataset, datasets), type, attributes, () -> Hdf5Data.load(dataset, file)));
            }
        }
        return new Contents(file, attributes(root), variables);
    }

    private static Map<Long, Dataset> datasets(HdfFile root)
    {
        Map<Long, Dataset> datasets = new LinkedHashMap<>();
        Set<Long> seen = new HashSet<>();
        Queue<Group> groups = new ArrayDeque<>(ImmutableList.of(root));
        while (!groups.isEmpty()) {
            for (Node node : groups.remove()) {
                Cancellation.poll();
                // A link may lead to another file of this machine
                if (node.isLink() || !seen.add(node.getAddress())) {
                    continue;
                }
                if (node instanceof Group group) {
                    groups.add(group);
                }
                else if (node instanceof Dataset dataset) {
                    datasets.put(dataset.getAddress(), dataset);
                }
            }
        }
        return datasets;
    }

    private static String name(Dataset dataset)
    {
        return dataset.getPath().substring(1);
    }

    private static List<Dimension> dimensions(Dataset dataset, Map<Long, Dataset> datasets)
    {
        int[] lengths = dataset.getDimensions();
        Attribute list = dataset.getAttribute(DIMENSION_LIST);
        Object[] references = list == null ? new Object[0] : (Object[]) values(list);
        ImmutableList.Builder<Dimension> dimensions = ImmutableList.builder();
        for (int i = 0; i < lengths.length; i++) {
            checkArgument(lengths[i] >= 0, "a dimension's length is %s", lengths[i]);
            String name = lengths.length == 1 ? name(dataset) : "dimension_" + i;
            if (i < references.length && references[i] instanceof long[] addresses && addresses.length > 0 && datasets.containsKey(addresses[0])) {
                name = name(datasets.get(addresses[0]));
            }
            dimensions.add(new Dimension(name, lengths[i]));
        }
        return dimensions.build();
    }

    private static Attributes attributes(Node node)
    {
        Attributes attributes = new Attributes(new LinkedHashMap<>(), new LinkedHashMap<>());
        node.getAttributes().forEach((name, attribute) -> {
            if (attribute.isEmpty() || BOOKKEEPING.contains(name)) {
                return;
            }
            Optional<NumberType> type = type(attribute.getDataType());
            if (type.isPresent()) {
                ByteBuffer data = attribute.getBuffer().slice(0, toIntExact(attribute.getSizeInBytes()));
                attributes.numbers().put(name, type.get().readAll(data.order(((OrderedDataType) attribute.getDataType()).getByteOrder())));
            }
            else if (attribute.getJavaType() == String.class) {
                Object value = values(attribute);
                attributes.texts().put(name, value instanceof String[] lines ? String.join(",", lines) : value.toString());
            }
        });
        return attributes;
    }

    // The library allocates by the declared size
    private static Object values(Attribute attribute)
    {
        checkArgument(attribute.getDimensions().length <= 1 && attribute.getSize() <= attribute.getBuffer().limit() && attribute.getSizeInBytes() <= attribute.getBuffer().limit(), "an attribute is larger than its data");
        return attribute.getData();
    }

    private static Optional<NumberType> type(DataType type)
    {
        if (type instanceof FloatingPoint) {
            return Optional.of(type.getSize() == Float.BYTES ? NumberType.FLOAT : NumberType.DOUBLE).filter(number -> number.bytes() == type.getSize());
        }
        if (!(type instanceof FixedPoint integer)) {
            return Optional.empty();
        }
        return ImmutableList.of(NumberType.BYTE, NumberType.SHORT, NumberType.INT, NumberType.LONG).stream()
                .filter(number -> number.bytes() == type.getSize())
                .map(number -> integer.isSigned() ? number : number.unsigned())
                .findAny();
    }
}
