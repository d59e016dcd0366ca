package io.trinoraster.functions.aggregates;

import io.trino.spi.function.GroupedAccumulatorState;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.ToLongFunction;

/**
 * An aggregate's state of one object for each group, whose memory it reports to the engine. Without groups it stays at group 0.
 */
public abstract class ObjectState<T>
        implements GroupedAccumulatorState
{
    private static final int SLOT_BYTES = 2 * Long.BYTES;

    private final ToLongFunction<T> retainedBytes;
    private final List<T> objects = new ArrayList<>(Collections.nCopies(1, null));
    // As last set, since an object grows in place
    private long[] sizes = new long[1];
    private long totalSize;
    private int group;

    ObjectState(ToLongFunction<T> retainedBytes)
    {
        this.retainedBytes = retainedBytes;
    }

    @Override
    public void setGroupId(int groupId)
    {
        group = groupId;
    }

    @Override
    public void ensureCapacity(int groups)
    {
        if (groups > sizes.length) {
            sizes = Arrays.copyOf(sizes, Math.max(groups, sizes.length + sizes.length / 2));
            objects.addAll(Collections.nCopies(sizes.length - objects.size(), null));
        }
    }

    @Override
    public long getEstimatedSize()
    {
        return totalSize + (long) sizes.length * SLOT_BYTES;
    }

    int group()
    {
        return group;
    }

    /**
     * No fewer than there are.
     */
    int groupCount()
    {
        return objects.size();
    }

    Optional<T> get()
    {
        return get(group);
    }

    Optional<T> get(int groupId)
    {
        return Optional.ofNullable(objects.get(groupId));
    }

    /**
     * Call again whenever the object has changed.
     */
    void set(T object)
    {
        set(group, object);
    }

    void set(int groupId, T object)
    {
        long size = retainedBytes.applyAsLong(object);
        totalSize += size - sizes[groupId];
        sizes[groupId] = size;
        objects.set(groupId, object);
    }

    /**
     * May take over the other state's object, which the engine has just deserialized and does not use again.
     */
    void merge(ObjectState<T> other, BiConsumer<T, T> addAll)
    {
        other.get().ifPresent(added -> {
            Optional<T> own = get();
            own.ifPresent(object -> addAll.accept(object, added));
            set(own.orElse(added));
        });
    }
}
