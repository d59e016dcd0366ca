package io.trinoraster.core.outdb;

import com.google.common.base.Ascii;
import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.ImmutableSortedSet;
import io.trinoraster.core.io.FileAccess;
import io.trinoraster.core.io.FileStore;
import io.trinoraster.core.io.OutsideFile;
import io.trinoraster.core.io.RasterNames;
import io.trinoraster.core.io.Sidecars;
import io.trinoraster.core.io.SourceFile;
import io.trinoraster.core.io.ZipArchive;
import io.trinoraster.core.memory.Limits;
import io.trinoraster.core.memory.MemoryBudget;

import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

import static com.google.common.base.Ascii.toLowerCase;
import static com.google.common.collect.ImmutableList.toImmutableList;
import static java.lang.Math.toIntExact;
import static java.util.stream.Collectors.joining;

/**
 * Finds the one raster in a zip. Its sidecars are the zip's other files, and nothing outside the zip.
 */
final class ZippedRaster
{
    private static final int NAMES_SHOWN = 5;
    private static final int ENTRY_BYTES = 128;
    // Enough for a format's signature and header
    private static final int STREAMED_BYTES = 256 << 10;
    private static final Set<String> RAW_EXTENSIONS = ImmutableSet.of("", "dat", "img", "raw", "bin", "dem");

    private record Contents(ZipArchive archive, Set<String> names, String raster, List<String> sidecarEndings) {}

    private record Unpacked() {}

    private ZippedRaster() {}

    static boolean isZip(SourceFile file)
    {
        return file.head().startsWith("PK\3\4");
    }

    static SourceFile open(SourceFile zip)
    {
        Contents contents = zip.header(Contents.class, _ -> read(zip), read -> read.names().stream().mapToLong(name -> ENTRY_BYTES + name.length()).sum());
        FileAccess access = zip.access();
        String version = zip.file().version();
        FileStore members = name -> contents.names().contains(name) ? Optional.of(new Member(contents.archive(), name, version, access)) : Optional.empty();
        SourceFile member = new SourceFile(members.open(contents.raster()), Sidecars.listed(members, contents.raster(), contents.sidecarEndings()), access);
        OtherFormats.checkZipped(member);
        return member;
    }

    private static Contents read(SourceFile zip)
    {
        ZipArchive archive = ZipArchive.open(zip.file());
        NavigableSet<String> names = ImmutableSortedSet.copyOf(archive.names());
        List<String> files = names.stream().filter(name -> !Sidecars.isSidecar(name)).collect(toImmutableList());
        List<String> rasters = files.stream().filter(name -> isRaster(name, names)).collect(toImmutableList());
        if (rasters.isEmpty() && files.size() == 1) {
            rasters = files;
        }
        if (rasters.size() != 1) {
            throw zip.refusal(
                    "a zip must hold one raster, and this holds %s: %s. %s",
                    rasters.isEmpty() ? "none" : rasters.size(),
                    (rasters.isEmpty() ? files : rasters).stream().limit(NAMES_SHOWN).map(name -> name.substring(zip.name().length() + 1)).collect(joining(", ")),
                    rasters.isEmpty() && names.stream().anyMatch(name -> Sidecars.extension(name).equals("shp")) ? "Read it with read_vectors" : "Unzip it first");
        }
        return new Contents(archive, names, rasters.getFirst(), Sidecars.endings(rasters.getFirst(), names));
    }

    // A picture that nothing places is a preview, and other files often share the name of a header
    private static boolean isRaster(String name, NavigableSet<String> names)
    {
        String extension = Sidecars.extension(name);
        if (RasterNames.PICTURE_EXTENSIONS.contains(extension)) {
            return Sidecars.endings(name, names).stream().map(Ascii::toLowerCase)
                    .anyMatch(ending -> ending.equals(".wld") || ending.equals("." + extension + ".aux.xml") || (ending.endsWith("w") && ending.charAt(1) == extension.charAt(0)));
        }
        if (RAW_EXTENSIONS.contains(extension)) {
            return Sidecars.endings(name, names).stream().anyMatch(ending -> toLowerCase(ending).endsWith(".hdr"));
        }
        return RasterNames.EXTENSIONS.contains(extension);
    }

    /**
     * A member that costs no request while the cache has what is needed of it. Windows need any part of a compressed one,
     * so that is unpacked once, if it fits in one value.
     */
    private static final class Member
            implements OutsideFile
    {
        private final ZipArchive archive;
        private final String name;
        private final String version;
        private final Supplier<OutsideFile> packed;
        private final Supplier<byte[]> unpacked;

        Member(ZipArchive archive, String name, String version, FileAccess access)
        {
            this.archive = archive;
            this.name = name;
            this.version = version;
            this.packed = Suppliers.memoize(() -> archive.find(name).orElseThrow());
            this.unpacked = Suppliers.memoize(() -> access.block(this, new Unpacked(), byte[].class, this::unpack, bytes -> bytes.length));
        }

        private byte[] unpack()
        {
            OutsideFile member = packed.get();
            MemoryBudget.reserve(length());
            return member.read(0, toIntExact(length()));
        }

        @Override
        public String name()
        {
            return name;
        }

        @Override
        public String version()
        {
            return version;
        }

        @Override
        public long length()
        {
            return archive.length(name);
        }

        @Override
        public void read(long position, byte[] target, int offset, int length)
        {
            boolean header = position == 0 && length <= STREAMED_BYTES && length() > STREAMED_BYTES;
            if (!header && archive.isCompressed(name) && length() <= Limits.maxValueBytes()) {
                System.arraycopy(unpacked.get(), toIntExact(position), target, offset, length);
            }
            else {
                packed.get().read(position, target, offset, length);
            }
        }
    }
}
