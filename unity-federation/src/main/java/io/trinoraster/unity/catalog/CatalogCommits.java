package io.trinoraster.unity.catalog;

import com.fasterxml.jackson.databind.JsonNode;

import java.util.Comparator;
import java.util.List;

import static com.google.common.collect.ImmutableList.toImmutableList;

/**
 * The commits that the catalog has ratified and that may not be in the table's log yet.
 */
public record CatalogCommits(long latestVersion, List<Commit> commits)
{
    static CatalogCommits fromJson(JsonNode table)
    {
        return new CatalogCommits(
                table.required("latest-table-version").asLong(),
                table.path("commits").valueStream()
                        .map(commit -> new Commit(
                                commit.path("version").asLong(),
                                commit.path("file-name").asText(),
                                commit.path("file-size").asLong(),
                                commit.path("file-modification-timestamp").asLong()))
                        .sorted(Comparator.comparingLong(Commit::version))
                        .collect(toImmutableList()));
    }

    public record Commit(long version, String fileName, long fileSize, long modificationTime) {}
}
