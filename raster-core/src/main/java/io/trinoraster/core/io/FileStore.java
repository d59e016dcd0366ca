package io.trinoraster.core.io;

import com.google.common.collect.ImmutableList;
import io.trinoraster.core.model.RasterException;

import java.util.List;
import java.util.Optional;

import static io.trinoraster.core.model.RasterException.Kind.READ_FAILED;

/**
 * The files that this node may read.
 */
public interface FileStore
{
    /**
     * The file as it is now, or empty if there is none. Fails if the location is not allowed.
     */
    Optional<OutsideFile> find(String uri);

    /**
     * As {@link #find}, for a file that may lie beside a readable one. Many servers refuse to say that a file is missing, so a refusal means that too.
     */
    default Optional<OutsideFile> findSidecar(String uri)
    {
        return find(uri);
    }

    /**
     * The names of the folders directly inside one, or none where the storage cannot list.
     */
    default List<String> folders(String uri)
    {
        return ImmutableList.of();
    }

    /**
     * Present for a location whose reads wait for a network, and so are worth making early and many at once.
     */
    default Optional<BackgroundRequests> backgroundRequests(String uri)
    {
        return Optional.empty();
    }

    /**
     * Says that {@link #findSidecar} will be asked for this soon.
     */
    default void expectSidecar(String uri) {}

    default OutsideFile open(String uri)
    {
        return find(uri).orElseThrow(() -> missing(uri));
    }

    static RasterException missing(String uri)
    {
        return new RasterException(READ_FAILED, "File does not exist: " + uri);
    }
}
