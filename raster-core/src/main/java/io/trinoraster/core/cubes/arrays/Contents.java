package io.trinoraster.core.cubes.arrays;

import java.util.Collection;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a NetCDF file or a Zarr store holds. Thread-safe.
 */
public interface Contents
{
    /**
     * What errors call the file or store.
     */
    String file();

    Attributes attributes();

    Optional<Variable> find(String path);

    /**
     * May list a store, so prefer {@link #find}.
     */
    Collection<Variable> variables();

    /**
     * Whether NetCDF's default fill values mark the cells that were never written.
     */
    boolean hasDefaultFill();

    /**
     * Whether a dimension's name means the same dimension in every group.
     */
    default boolean sharesDimensions()
    {
        return false;
    }

    /**
     * The variables that a name can mean in the attributes of another, nearest first: in its group, and in those around it.
     */
    default Stream<Variable> resolve(Variable from, String name)
    {
        if (name.startsWith("/")) {
            return find(name.substring(1)).stream();
        }
        if (name.startsWith("../") && !from.group().isEmpty()) {
            return find(parent(from.group()) + name.substring("../".length())).stream();
        }
        return Stream.concat(Stream.iterate(from.group(), group -> !group.isEmpty(), Contents::parent), Stream.of(""))
                .flatMap(group -> find(group + name).stream());
    }

    private static String parent(String group)
    {
        return group.substring(0, group.lastIndexOf('/', group.length() - 2) + 1);
    }
}
