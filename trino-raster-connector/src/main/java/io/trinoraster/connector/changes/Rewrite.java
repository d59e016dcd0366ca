package io.trinoraster.connector.changes;

import io.airlift.json.JsonCodec;
import io.airlift.slice.Slice;
import io.airlift.slice.Slices;
import io.trino.plugin.iceberg.CommitTaskData;

import java.util.Collection;
import java.util.List;
import java.util.Optional;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.airlift.json.JsonCodec.jsonCodec;

/**
 * What a sink tells the coordinator: new files, and the file whose other rows they hold, if any.
 */
public record Rewrite(Optional<String> replacedFile, List<CommitTaskData> newFiles)
{
    private static final JsonCodec<Rewrite> CODEC = jsonCodec(Rewrite.class);
    private static final JsonCodec<CommitTaskData> FILE_CODEC = jsonCodec(CommitTaskData.class);

    static Slice toFragment(Optional<String> replacedFile, Collection<Slice> icebergFragments)
    {
        List<CommitTaskData> newFiles = icebergFragments.stream()
                .map(fragment -> FILE_CODEC.fromJson(fragment.getInput()))
                .collect(toImmutableList());
        return Slices.wrappedBuffer(CODEC.toJsonBytes(new Rewrite(replacedFile, newFiles)));
    }

    static Rewrite fromFragment(Slice fragment)
    {
        return CODEC.fromJson(fragment.getInput());
    }
}
