package io.trinoraster.core.formats.netcdf;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import io.jhdf.GroupSymbolTableNode;
import io.jhdf.LocalHeap;
import io.jhdf.Superblock;
import io.jhdf.Superblock.SuperblockV0V1;
import io.jhdf.Superblock.SuperblockV2V3;
import io.jhdf.SymbolTableEntry;
import io.jhdf.btree.BTreeV1;
import io.jhdf.btree.BTreeV2;
import io.jhdf.btree.record.LinkNameForIndexedGroupRecord;
import io.jhdf.object.message.AttributeMessage;
import io.jhdf.object.message.DataSpace;
import io.jhdf.object.message.DataSpaceMessage;
import io.jhdf.object.message.DataTypeMessage;
import io.jhdf.object.message.LinkInfoMessage;
import io.jhdf.object.message.LinkMessage;
import io.jhdf.object.message.SymbolTableMessage;
import io.trinoraster.core.cubes.arrays.Attributes;
import io.trinoraster.core.cubes.arrays.Dimension;
import io.trinoraster.core.cubes.arrays.NumberType;
import io.trinoraster.core.cubes.arrays.Variable;

import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.HashMap;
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
import static io.jhdf.Constants.UNDEFINED_ADDRESS;
import static io.jhdf.Utils.readUntilNull;
import static io.jhdf.object.message.LinkMessage.LinkType.HARD;

/**
 * NetCDF-4, which is HDF5 with a dataset for each dimension. The library parses single structures, and the links between them
 * are followed here, within the budget of {@link Hdf5Storage}. Damage gives unchecked exceptions.
 */
final class Hdf5Format
{
    static final long UNLIMITED = -1;

    private static final String ONLY_A_DIMENSION = "This is a netCDF dimension but not a netCDF variable";
    private static final int MAX_DIMENSIONS = 32;
    private static final int CACHED_SOFT_LINK = 2;
    // The library would log several lines for each file. A logger keeps its level only while it is referenced
    private static final Logger LIBRARY_LOG = Logger.getLogger("io.jhdf");

    static {
        LIBRARY_LOG.setLevel(Level.SEVERE);
    }

    private final Hdf5Storage storage;
    private final Hdf5Attributes attributes;
    private final Set<Long> seen = new HashSet<>();
    private final Queue<Node> groups = new ArrayDeque<>();
    private final Map<Long, Node> datasets = new LinkedHashMap<>();
    private final Map<String, Integer> unlimitedLengths = new HashMap<>();

    private Hdf5Format(Hdf5Storage storage)
    {
        this.storage = storage;
        this.attributes = new Hdf5Attributes(storage);
    }

    static NetCdfContents read(NetCdfFile file)
    {
        return new Hdf5Format(Hdf5Storage.of(file.readingAhead().get())).contents(file);
    }

    private NetCdfContents contents(NetCdfFile file)
    {
        Hdf5Header root = new Hdf5Header(storage, rootAddress());
        seen.add(rootAddress());
        groups.add(new Node("", root));
        while (!groups.isEmpty()) {
            Node group = groups.remove();
            followLinks(group);
            group.header().find(SymbolTableMessage.class).ifPresent(table -> followSymbols(group, table));
        }
        Map<String, Variable> variables = new LinkedHashMap<>();
        Superblock superblock = storage.getSuperblock();
        for (Node dataset : datasets.values()) {
            List<AttributeMessage> messages = attributes.messages(dataset.header());
            Attributes values = attributes.values(messages);
            if (!values.text("NAME").orElse("").startsWith(ONLY_A_DIMENSION)) {
                Optional<NumberType> type = dataset.header().find(DataTypeMessage.class).map(DataTypeMessage::getDataType).flatMap(Hdf5Chunks::numberType);
                List<Dimension> dimensions = dimensions(dataset, attributes.dimensionAddresses(messages));
                variables.put(dataset.path(), new Variable(dataset.path(), dimensions, type, dataset.header().typeName(), values, () -> Hdf5Chunks.of(file, superblock, dataset.path(), dataset.header())));
            }
        }
        variables.replaceAll((_, variable) -> lengthened(variable));
        return new NetCdfContents(file.name(), attributes.values(attributes.messages(root)), variables, storage.retainedBytes());
    }

    /**
     * An unlimited dimension is as long as its longest variable. The others were written only in part.
     */
    private Variable lengthened(Variable variable)
    {
        List<Dimension> dimensions = variable.dimensions().stream().map(dimension -> new Dimension(dimension.name(), unlimitedLengths.getOrDefault(dimension.name(), dimension.length()))).toList();
        return new Variable(variable.name(), dimensions, variable.type(), variable.typeName(), variable.attributes(), variable.chunks());
    }

    private long rootAddress()
    {
        if (storage.getSuperblock() instanceof SuperblockV0V1 old) {
            return new SymbolTableEntry(storage, old.getRootGroupSymbolTableAddress()).getObjectHeaderAddress();
        }
        return ((SuperblockV2V3) storage.getSuperblock()).getRootGroupObjectHeaderAddress();
    }

    private void followLinks(Node group)
    {
        List<LinkMessage> links = Lists.newArrayList(group.header().all(LinkMessage.class));
        group.header().find(LinkInfoMessage.class).filter(info -> info.getBTreeNameIndexAddress() != UNDEFINED_ADDRESS).ifPresent(info -> {
            Hdf5Heap heap = new Hdf5Heap(storage, info.getFractalHeapAddress());
            for (LinkNameForIndexedGroupRecord entry : new BTreeV2<LinkNameForIndexedGroupRecord>(storage, info.getBTreeNameIndexAddress()).getRecords()) {
                ByteBuffer message = heap.get(entry.getId());
                storage.chargeStructure(message.remaining());
                links.add(LinkMessage.fromBuffer(message, storage.getSuperblock()));
            }
        });
        // Other links may lead to another file of this machine
        links.stream().filter(link -> link.getLinkType() == HARD).forEach(link -> visit(group, link.getLinkName(), link.getHardLinkAddress()));
    }

    private void followSymbols(Node group, SymbolTableMessage table)
    {
        ByteBuffer names = new LocalHeap(storage, table.getLocalHeapAddress()).getDataBuffer();
        for (long address : BTreeV1.createGroupBTree(storage, table.getBTreeAddress()).getChildAddresses()) {
            for (SymbolTableEntry entry : new GroupSymbolTableNode(storage, address).getSymbolTableEntries()) {
                if (entry.getCacheType() != CACHED_SOFT_LINK) {
                    visit(group, readUntilNull(names.position(entry.getLinkNameOffset())), entry.getObjectHeaderAddress());
                }
            }
        }
    }

    private void visit(Node group, String name, long address)
    {
        storage.chargeStructure((long) group.path().length() + name.length());
        if (!seen.add(address)) {
            return;
        }
        Hdf5Header header = new Hdf5Header(storage, address);
        if (header.find(DataSpaceMessage.class).isPresent()) {
            datasets.put(address, new Node(group.path() + name, header));
        }
        else {
            groups.add(new Node(group.path() + name + "/", header));
        }
    }

    private List<Dimension> dimensions(Node dataset, List<Long> addresses)
    {
        DataSpace space = dataset.header().find(DataSpaceMessage.class).orElseThrow().getDataSpace();
        int[] lengths = space.getDimensions();
        long[] limits = space.getMaxSizes();
        checkArgument(lengths.length <= MAX_DIMENSIONS, "a variable has %s dimensions", lengths.length);
        ImmutableList.Builder<Dimension> dimensions = ImmutableList.builder();
        for (int i = 0; i < lengths.length; i++) {
            checkArgument(lengths[i] >= 0 && (limits[i] == UNLIMITED || lengths[i] <= limits[i]), "a dimension's length is %s", lengths[i]);
            String name = lengths.length == 1 ? dataset.path() : "dimension_" + i;
            boolean shared = i < addresses.size() && datasets.containsKey(addresses.get(i));
            if (shared) {
                name = datasets.get(addresses.get(i)).path();
            }
            if (limits[i] == UNLIMITED && (shared || lengths.length == 1)) {
                unlimitedLengths.merge(name, lengths[i], Math::max);
            }
            dimensions.add(new Dimension(name, lengths[i]));
        }
        return dimensions.build();
    }

    /**
     * A group's path ends in a slash, except that the root's is empty.
     */
    private record Node(String path, Hdf5Header header) {}
}
