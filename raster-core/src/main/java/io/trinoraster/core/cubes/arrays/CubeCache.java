package io.trinoraster.core.cubes.arrays;

import com.google.common.collect.ImmutableList;
import io.trinoraster.core.io.FileAccess;
import io.trinoraster.core.io.OutsideFile;

import java.util.function.Supplier;
import java.util.function.ToLongFunction;

/**
 * Where one version of a cube keeps what was parsed and decoded from it.
 */
public interface CubeCache
{
    CubeCache NONE = new CubeCache()
    {
        @Override
        public <T> T get(Object key, Class<T> type, Supplier<T> maker, ToLongFunction<T> bytes)
        {
            return maker.get();
        }
    };

    <T> T get(Object key, Class<T> type, Supplier<T> maker, ToLongFunction<T> bytes);

    /**
     * The node's cache, under a file's version and whatever else tells one state of the cube from another.
     */
    static CubeCache of(FileAccess access, OutsideFile file, Object state)
    {
        return new CubeCache()
        {
            @Override
            public <T> T get(Object key, Class<T> type, Supplier<T> maker, ToLongFunction<T> bytes)
            {
                return access.block(file, ImmutableList.of(state, type, key), type, maker, bytes);
            }
        };
    }
}
