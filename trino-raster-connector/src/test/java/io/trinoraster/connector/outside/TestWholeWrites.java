package io.trinoraster.connector.outside;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.io.TempDir;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.util.ArrayList;
import java.util.List;

import static java.nio.file.StandardWatchEventKinds.ENTRY_CREATE;
import static java.nio.file.StandardWatchEventKinds.ENTRY_MODIFY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.condition.OS.LINUX;

final class TestWholeWrites
{
    @TempDir
    Path folder;
    private OutsideFiles files;

    @BeforeEach
    void allowFolder()
    {
        List<String> allowed = ImmutableList.of(folder.toString());
        files = new OutsideFiles(new RasterNodeConfig().setExternalLocations(allowed).setWritableLocations(allowed), ImmutableMap.of(), ImmutableSet.of());
    }

    // If the kernel sees no byte written under the final name, there is no moment at which a kill could cut that file
    @Test
    @EnabledOnOs(LINUX)
    void testNothingIsWrittenUnderTheFinalName()
            throws IOException, InterruptedException
    {
        List<String> events = new ArrayList<>();
        try (WatchService watcher = folder.getFileSystem().newWatchService()) {
            folder.register(watcher, ENTRY_CREATE, ENTRY_MODIFY);
            for (WriteMode mode : WriteMode.values()) {
                files.write(folder.toString(), mode.name(), new byte[100_000], mode);
            }
            Files.createFile(folder.resolve("last"));
            while (!events.contains("ENTRY_CREATE last")) {
                WatchKey key = watcher.take();
                key.pollEvents().forEach(event -> events.add(event.kind() + " " + event.context()));
                key.reset();
            }
        }
        assertThat(events).filteredOn(event -> !event.contains(" .")).containsExactly("ENTRY_CREATE CREATE", "ENTRY_CREATE OVERWRITE", "ENTRY_CREATE last");
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("CREATE", "OVERWRITE", "last");
        assertThat(folder.resolve("CREATE")).hasSize(100_000);
    }

    @Test
    void testPendingFileAppearsAtItsCommit()
            throws IOException
    {
        try (PendingFile first = files.create(folder.toString(), "a", WriteMode.CREATE);
                PendingFile second = files.create(folder.toString(), "a", WriteMode.CREATE);
                PendingFile abandoned = files.create(folder.toString(), "a", WriteMode.OVERWRITE)) {
            Files.writeString(first.draft(), "first");
            Files.writeString(second.draft(), "second");
            Files.writeString(abandoned.draft(), "abandoned");
            assertThat(files.list(folder.toString(), new FileSelection("*", FileSelection.Depth.FOLDER))).isExhausted();
            first.commit();
            assertThatThrownBy(second::commit).hasMessageContaining("File already exists");
        }
        assertThat(folder.toFile().list()).containsExactly("a");
        assertThat(folder.resolve("a")).hasContent("first");
    }
}
