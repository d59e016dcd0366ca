package io.trinoraster.core.sidecars;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import io.trinoraster.core.io.FileStore;
import io.trinoraster.core.io.ForwardingRasterFile;
import io.trinoraster.core.io.Masks;
import io.trinoraster.core.io.RasterFile;
import io.trinoraster.core.io.RasterFormat;
import io.trinoraster.core.io.Sidecars;
import io.trinoraster.core.io.SourceFile;
import io.trinoraster.core.model.BandInfo;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Window;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

import static com.google.common.collect.ImmutableList.toImmutableList;

/**
 * A file of any format as GDAL and QGIS show it, with all that lies beside it.
 */
public final class FileWithSidecars
        extends ForwardingRasterFile
{
    private static final String AUXILIARY = ".aux.xml";
    private static final String MASK = ".msk";

    private final String name;
    private final AuxiliaryXml auxiliary;
    private final Optional<MaskFile> mask;
    private final List<BandInfo> bands;

    private FileWithSidecars(String name, RasterFile file, AuxiliaryXml auxiliary, Optional<MaskFile> mask)
    {
        super(file);
        this.name = name;
        this.auxiliary = auxiliary;
        this.mask = mask;
        List<BandInfo> own = file.storedBands();
        this.bands = auxiliary == AuxiliaryXml.NONE ? own : IntStream.range(0, own.size()).mapToObj(band -> auxiliary.describe(band, own.get(band))).collect(toImmutableList());
    }

    /**
     * Starts the look-ups that {@link #open} makes for every file, so that they overlap with that of the file itself.
     */
    public static void expect(FileStore store, String uri)
    {
        if (!Sidecars.extension(uri).equals("zip")) {
            store.expectSidecar(uri + AUXILIARY);
            store.expectSidecar(uri + MASK);
        }
    }

    /**
     * @param name what references call the file: its own name, or that of the zip that holds it
     */
    public static RasterFile open(String name, RasterFormat format, SourceFile source)
    {
        RasterFile file = format.open(source);
        AuxiliaryXml auxiliary = source.sidecars().appending(AUXILIARY)
                .map(found -> source.access().header(found, AuxiliaryXml.class, () -> AuxiliaryXml.parse(found), AuxiliaryXml::retainedBytes))
                .orElse(AuxiliaryXml.NONE);
        Optional<MaskFile> mask = source.sidecars().appending(MASK).flatMap(found -> openMask(file, new SourceFile(found, source.sidecars().of(found), source.access())));
        return new FileWithSidecars(name, PlacedFile.of(OverviewFile.add(file, source), source, auxiliary), auxiliary, mask);
    }

    /**
     * The file as references without sidecars mean it, for which only a world file counts.
     */
    public static RasterFile openAlone(RasterFormat format, SourceFile source)
    {
        return PlacedFile.byWorldFile(format.openAlone(source), source);
    }

    private static Optional<MaskFile> openMask(RasterFile file, SourceFile source)
    {
        return OverviewFile.openTiff(source).map(masks -> {
            int count = masks.storedBands().size();
            if (!masks.grid(0).window().equals(file.grid(0).window()) || (count != 1 && count != file.storedBands().size())) {
                throw source.refusal("this mask has another size or number of bands than its raster. Mend or remove it");
            }
            return new MaskFile(OverviewFile.add(masks, source));
        });
    }

    @Override
    public String name()
    {
        return name;
    }

    @Override
    public boolean standsAlone()
    {
        return auxiliary == AuxiliaryXml.NONE && mask.isEmpty() && file.standsAlone();
    }

    @Override
    public Map<String, String> tags()
    {
        return auxiliary.tags().isEmpty() ? file.tags() : ImmutableMap.<String, String>builder().putAll(file.tags()).putAll(auxiliary.tags()).buildKeepingLast();
    }

    @Override
    public List<BandInfo> storedBands()
    {
        return bands;
    }

    @Override
    public List<Pixels> readStored(int overview, List<Integer> wanted, Window window)
    {
        List<Pixels> stored = file.readStored(overview, wanted, window);
        if (auxiliary == AuxiliaryXml.NONE && mask.isEmpty()) {
            return stored;
        }
        List<boolean[]> masks = mask.map(present -> present.read(grid(overview), wanted, window)).orElseGet(() -> alphaMasks(overview, wanted, window));
        ImmutableList.Builder<Pixels> result = ImmutableList.builderWithExpectedSize(wanted.size());
        for (int i = 0; i < wanted.size(); i++) {
            Pixels pixels = stored.get(i);
            // A mask file replaces what an alpha band says
            pixels = mask.isPresent() ? Pixels.wrap(pixels.type(), pixels.width(), pixels.height(), pixels.samples(), masks.get(i)) : Masks.apply(pixels, masks.get(i));
            result.add(Masks.hideNearMisses(pixels, bands.get(wanted.get(i)).noData()));
        }
        return result.build();
    }

    private List<boolean[]> alphaMasks(int overview, List<Integer> wanted, Window window)
    {
        int last = bands.size() - 1;
        boolean masks = last > 0 && auxiliary.isAlpha(last) && bands.getFirst().noData().isEmpty();
        boolean[] valid = masks ? Masks.nonZero(file.readStored(overview, ImmutableList.of(last), window).getFirst()) : null;
        return wanted.stream().map(band -> band == last ? null : valid).toList();
    }
}
