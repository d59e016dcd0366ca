package io.trinoraster.connector.outside;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Iterables;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;

import static com.google.common.collect.ImmutableMap.toImmutableMap;
import static org.assertj.core.api.Assertions.assertThat;

final class TestRasterListing
{
    @TempDir
    private Path folder;

    @Test
    void testEachFileGetsItsSidecarsWhereverABatchEnds()
            throws IOException
    {
        Random random = new Random(1);
        Map<String, List<String>> expected = new TreeMap<>();
        for (int i = 0; i < 500; i++) {
            String stem = List.of("", "in/", "1.in/").get(random.nextInt(3)) + i + List.of("", "_b", ".v2", " 100%").get(random.nextInt(4));
            List<String> endings = Stream.of(".PRJ", ".tfw", ".tif.aux.xml", ".tif.msk", ".tif.msk.ovr", "_RPC.TXT").filter(_ -> random.nextInt(3) == 0).toList();
            for (String ending : Iterables.concat(endings, List.of(".tif", ".notes"))) {
                Files.createDirectories(folder.resolve(stem + ending).getParent());
                Files.createFile(folder.resolve(stem + ending));
            }
            expected.put("file://" + folder + "/" + stem + ".tif", endings);
        }
        Files.createSymbolicLink(folder.resolve("dangling.txt"), folder.resolve("absent"));

        assertThat(list(folder, "*.tif*").stream().collect(toImmutableMap(ListedFile::uri, file -> file.sidecars().orElseThrow()))).isEqualTo(expected);
        assertThat(list(Path.of(expected.keySet().iterator().next().substring("file://".length())), "*.png")).extracting(ListedFile::sidecars).containsExactly(Optional.empty());
    }

    private List<ListedFile> list(Path location, String glob)
    {
        OutsideFiles files = new OutsideFiles(new RasterNodeConfig().setExternalLocations(ImmutableList.of(folder.toString())), ImmutableMap.of(), ImmutableSet.of());
        return ImmutableList.copyOf(new RasterListing(files, location.toString(), new FileSelection(glob, FileSelection.Depth.SUBFOLDERS)));
    }
}
