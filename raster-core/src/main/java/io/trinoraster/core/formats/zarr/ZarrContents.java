package io.trinoraster.core.formats.zarr;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.google.common.collect.Streams;
import io.trinoraster.core.cubes.arrays.Attributes;
import io.trinoraster.core.cubes.arrays.Contents;
import io.trinoraster.core.cubes.arrays.Variable;
import io.trinoraster.core.io.OutsideFile;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.trinoraster.core.cubes.arrays.Refusals.refusal;
import static io.trinoraster.core.formats.zarr.ZarrStore.ARRAY;
import static io.trinoraster.core.formats.zarr.ZarrStore.ATTRIBUTES;
import static io.trinoraster.core.formats.zarr.ZarrStore.CONSOLIDATED;
import static io.trinoraster.core.formats.zarr.ZarrStore.GROUP;
import static io.trinoraster.core.formats.zarr.ZarrStore.NODE;

/**
 * The arrays of a store. Without consolidated metadata each is looked up when it is first named, which works on the web too.
 */
final class ZarrContents
        implements Contents
{
    private static final int MAX_NODES = 10_000;
    private static final int MAX_DEPTH = 16;

    private final ZarrStore store;
    private final boolean version3;
    private final JsonNode root;
    // A missing node where the store has none
    private final JsonNode consolidated;
    // Present if the store is one array and no group
    private final Optional<String> ownName;
    // The group around such an array, which has its coordinates
    private final Optional<ZarrContents> parent;
    private final Attributes attributes;
    private final Map<String, Optional<Variable>> variables = new ConcurrentHashMap<>();

    ZarrContents(ZarrStore store, OutsideFile rootFile, Supplier<Optional<ZarrContents>> above)
    {
        this.store = store;
        version3 = rootFile.name().endsWith(NODE);
        root = ZarrStore.parse(rootFile);
        if (version3) {
            checkArgument(root.path("zarr_format").asInt() == 3, "Zarr's format %s is not supported", root.path("zarr_format"));
            consolidated = root.path("consolidated_metadata").path("metadata");
        }
        else {
            consolidated = rootFile.name().endsWith(CONSOLIDATED) ? root.required("metadata") : MissingNode.getInstance();
        }
        ownName = Optional.of(store.uri().substring(store.uri().lastIndexOf('/') + 1).replaceFirst("\\.zarr$", "")).filter(_ -> !array("").isMissingNode());
        parent = ownName.flatMap(_ -> above.get()).filter(contents -> contents.ownName.isEmpty());
        attributes = ZarrAttributes.of(parent.orElse(this).attributesOf(""));
    }

    @Override
    public String file()
    {
        return store.uri();
    }

    @Override
    public Attributes attributes()
    {
        return attributes;
    }

    @Override
    public boolean hasDefaultFill()
    {
        return false;
    }

    @Override
    public Optional<Variable> find(String path)
    {
        if (ownName.isPresent() ? !path.equals(ownName.get()) : !ZarrStore.isInside(path)) {
            return parent.flatMap(group -> group.find(path));
        }
        Optional<Variable> variable = variables.get(path);
        if (variable == null) {
            variable = load(path, ownName.isPresent() ? "" : path + "/");
            variables.put(path, variable);
        }
        return variable;
    }

    @Override
    public Collection<Variable> variables()
    {
        return paths().flatMap(path -> find(path).stream()).collect(toImmutableList());
    }

    private Stream<String> paths()
    {
        if (ownName.isPresent()) {
            return ownName.stream();
        }
        if (!consolidated.isMissingNode()) {
            Stream<String> keys = Streams.stream(consolidated.fieldNames());
            return version3 ? keys : keys.filter(key -> key.endsWith("/" + ARRAY)).map(key -> key.substring(0, key.lastIndexOf('/')));
        }
        List<String> paths = new ArrayList<>();
        list("", 0, paths);
        if (paths.isEmpty()) {
            throw refusal(file(), "it has no consolidated metadata, and a listing shows no array. On the web, name the arrays: variables => ARRAY['...']");
        }
        return paths.stream();
    }

    private void list(String group, int depth, List<String> paths)
    {
        checkArgument(depth <= MAX_DEPTH, "its groups are nested more than %s deep", MAX_DEPTH);
        for (String name : store.folders(group)) {
            String path = group.isEmpty() ? name : group + "/" + name;
            checkArgument(paths.size() < MAX_NODES, "it has more than %s arrays and groups, and no consolidated metadata", MAX_NODES);
            paths.add(path);
            if (ZarrStore.isInside(path) && find(path).isEmpty() && !store.document(path + "/" + (version3 ? NODE : GROUP)).isMissingNode()) {
                list(path, depth + 1, paths);
            }
        }
    }

    private Optional<Variable> load(String name, String prefix)
    {
        JsonNode array = array(prefix);
        if (array.isMissingNode()) {
            return Optional.empty();
        }
        JsonNode group = parent.orElse(this).attributesOf(name.substring(0, name.lastIndexOf('/') + 1));
        JsonNode own = attributesOf(prefix);
        ZarrArray zarrArray = new ZarrArray(store, prefix, version3, array);
        Variable variable = zarrArray.toVariable(name, own, group);
        if (ownName.isPresent() && parent.isEmpty() && zarrArray.namesDimensions(own) && !own.has("spatial:transform") && !own.has("proj:transform")) {
            throw refusal(file(), "it is the single array %s, and no store with its coordinates can be read around it. Pass the store, and variables => ARRAY['%s']", variable, name);
        }
        return Optional.of(variable);
    }

    // A prefix is a path with a closing slash, or empty for the root
    private JsonNode array(String prefix)
    {
        if (!version3) {
            return document(prefix + ARRAY);
        }
        JsonNode node = node(prefix);
        return node.path("node_type").asText().equals("array") ? node : MissingNode.getInstance();
    }

    private JsonNode attributesOf(String prefix)
    {
        return version3 ? node(prefix).path("attributes") : document(prefix + ATTRIBUTES);
    }

    private JsonNode node(String prefix)
    {
        if (prefix.isEmpty()) {
            return root;
        }
        return consolidated.isMissingNode() ? store.document(prefix + NODE) : consolidated.path(prefix.substring(0, prefix.length() - 1));
    }

    private JsonNode document(String key)
    {
        return consolidated.isMissingNode() ? store.document(key) : consolidated.path(key);
    }
}
