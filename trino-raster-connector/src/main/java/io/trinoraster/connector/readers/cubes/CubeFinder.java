package io.trinoraster.connector.readers.cubes;

import com.google.common.collect.AbstractIterator;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterators;
import com.google.common.collect.Streams;
import io.trinoraster.connector.outside.ListedFile;
import io.trinoraster.connector.outside.OutsideFiles;
import io.trinoraster.connector.outside.StoreFolders;
import io.trinoraster.connector.readers.FileSet;
import io.trinoraster.core.cubes.Cube;
import io.trinoraster.core.formats.CubeFormat;
import io.trinoraster.core.io.FileAccess;
import io.trinoraster.core.outdb.OutDbReader;

import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Gatherers;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.trinoraster.core.cubes.arrays.Refusals.refusal;
import static io.trinoraster.core.model.RasterException.invalid;
import static io.trinoraster.functions.CoreCalls.call;
import static java.util.Objects.requireNonNull;

/**
 * Opens the cubes at a location, and gives the variables that the query wants of them.
 */
final class CubeFinder
        extends AbstractIterator<LayerSelection>
{
    private static final String STORE_ENDING = ".zarr";
    private static final int OPENED_AT_ONCE = 8;

    private final OutsideFiles files;
    private final CubeScan scan;
    private final FileAccess access = OutDbReader.current().access();
    // In a folder each file may hold other variables, so a name is wrong only if none has it
    private final Set<String> unseen = ConcurrentHashMap.newKeySet();
    private volatile Cube example;
    private boolean listedAny;
    private boolean skippedAny;
    private Iterator<LayerSelection> layers;

    CubeFinder(OutsideFiles files, CubeScan scan)
    {
        this.files = requireNonNull(files, "files is null");
        this.scan = requireNonNull(scan, "scan is null");
        unseen.addAll(scan.options().variables());
    }

    @Override
    protected LayerSelection computeNext()
    {
        if (layers == null) {
            layers = CubeFormat.open(access, scan.fileSet().location()).map(this::single).orElseGet(this::folder);
        }
        if (layers.hasNext()) {
            return layers.next();
        }
        if (example == null && !listedAny) {
            throw invalid("%s is no Zarr store, and holds no file or store that matches %s. Pass the glob that their names have", scan.fileSet().location(), scan.fileSet().glob());
        }
        if (!unseen.isEmpty() && !skippedAny) {
            throw invalid("Nothing under %s has the variables %s. %s has: %s", scan.fileSet().location(), new TreeSet<>(unseen), example.name(), example.describeVariables());
        }
        return endOfData();
    }

    private Iterator<LayerSelection> single(Cube cube)
    {
        example = cube;
        unseen.clear();
        List<String> names = scan.options().variables().isEmpty() ? mapVariables(cube) : scan.options().variables();
        return select(cube, scan.filter().admits(CubeColumn.PATH, cube.name()) ? names : ImmutableList.of()).iterator();
    }

    private Iterator<LayerSelection> folder()
    {
        Iterator<List<LayerSelection>> opened = Streams.stream(list())
                .filter(uri -> {
                    boolean wanted = scan.filter().admits(CubeColumn.PATH, uri);
                    listedAny = true;
                    skippedAny |= !wanted;
                    return wanted;
                })
                .gather(Gatherers.mapConcurrent(OPENED_AT_ONCE, uri -> call(() -> open(uri))))
                .iterator();
        return Iterators.concat(Iterators.transform(opened, List::iterator));
    }

    private Iterator<String> list()
    {
        FileSet fileSet = scan.fileSet();
        Iterator<String> stores = StoreFolders.list(files, fileSet.location(), fileSet.selection(), STORE_ENDING);
        // A listing of files would pass every chunk of every store
        if (fileSet.glob().endsWith(STORE_ENDING)) {
            return stores;
        }
        Iterator<String> netCdfFiles = Iterators.transform(files.list(fileSet.location(), fileSet.selection()), ListedFile::uri);
        return fileSet.glob().contains("zarr") || fileSet.glob().endsWith("*") ? Iterators.concat(Iterators.filter(netCdfFiles, uri -> !uri.contains(STORE_ENDING + "/")), stores) : netCdfFiles;
    }

    private List<LayerSelection> open(String uri)
    {
        Cube cube = CubeFormat.open(access, uri).orElseThrow(() -> refusal(uri, "it is neither a NetCDF file nor a Zarr store"));
        example = cube;
        List<String> names = scan.options().variables().isEmpty() ? mapVariables(cube) : scan.options().variables().stream().filter(cube::has).toList();
        names.forEach(unseen::remove);
        return select(cube, names);
    }

    private static List<String> mapVariables(Cube cube)
    {
        List<String> names = cube.mapVariables();
        if (names.isEmpty()) {
            throw refusal(cube.name(), "no variable has coordinates that put it on a map. To read pixels without a place, name them in variables. It has: %s", cube.describeVariables());
        }
        return names;
    }

    private List<LayerSelection> select(Cube cube, List<String> names)
    {
        return names.stream()
                .filter(name -> scan.filter().admits(CubeColumn.VARIABLE, name))
                .map(name -> LayerSelection.of(cube.layer(name), scan.options(), scan.filter()))
                .collect(toImmutableList());
    }
}
