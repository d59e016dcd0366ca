package io.trinoraster.core.io;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableList;
import io.trinoraster.core.memory.Limits;
import io.trinoraster.core.memory.WayOut;
import io.trinoraster.core.model.RasterException;

import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.zip.ZipEntry;

import static io.trinoraster.core.model.RasterException.invalid;
import static java.lang.Math.min;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

/**
 * The files inside a zip, read in place. Each is named by the archive's name, a slash and its path.
 * A name is only ever looked up among the members, so none leads out of the archive.
 */
public final class ZipArchive
        implements FileStore
{
    private static final int LOCAL_HEADER = 0x04034B50;
    private static final int DIRECTORY_ENTRY = 0x02014B50;
    private static final int END = 0x06054B50;
    private static final int END_BYTES = 22;
    private static final int END_64_LOCATOR = 0x07064B50;
    private static final int END_64_LOCATOR_BYTES = 20;
    private static final int ENTRY_BYTES = 46;
    private static final int LONGEST_COMMENT = 0xFFFF;
    private static final int EXTRA_64 = 1;
    private static final long SEE_EXTRA_64 = 0xFFFF_FFFFL;

    private final OutsideFile archive;
    private final Map<String, ZipMember.Entry> entries = new LinkedHashMap<>();

    private ZipArchive(OutsideFile archive)
    {
        this.archive = archive;
    }

    public static boolean isZip(ByteSource file)
    {
        return file.length() >= Integer.BYTES && read(file, 0, Integer.BYTES).getInt() == LOCAL_HEADER;
    }

    public static ZipArchive open(OutsideFile file)
    {
        ZipArchive zip = new ZipArchive(file);
        try {
            zip.readEntries(zip.directory());
        }
        catch (IndexOutOfBoundsException _) {
            throw damaged(file);
        }
        return zip;
    }

    /**
     * The names to pass to {@link #find}, without folders and the hidden files that macOS adds.
     */
    public List<String> names()
    {
        return ImmutableList.copyOf(entries.keySet());
    }

    /**
     * Of one of the {@link #names}. Unlike {@link #find}, it reads nothing.
     */
    public long length(String name)
    {
        return entries.get(name).length();
    }

    public boolean isCompressed(String name)
    {
        return entries.get(name).method() != ZipEntry.STORED;
    }

    @Override
    public Optional<OutsideFile> find(String uri)
    {
        return Optional.ofNullable(entries.get(uri)).map(entry -> new ZipMember(archive, uri, entry));
    }

    private ByteBuffer directory()
    {
        int tailBytes = (int) min(archive.length(), END_64_LOCATOR_BYTES + END_BYTES + LONGEST_COMMENT);
        ByteBuffer tail = read(archive, archive.length() - tailBytes, tailBytes);
        int end = tailBytes - END_BYTES;
        while (end >= 0 && tail.getInt(end) != END) {
            end--;
        }
        if (end < 0) {
            throw damaged(archive);
        }
        if (end >= END_64_LOCATOR_BYTES && tail.getInt(end - END_64_LOCATOR_BYTES) == END_64_LOCATOR) {
            ByteBuffer end64 = read(archive, tail.getLong(end - END_64_LOCATOR_BYTES + 8), 56);
            return read(archive, end64.getLong(48), end64.getLong(40));
        }
        return read(archive, unsigned(tail, end + 16), unsigned(tail, end + 12));
    }

    private void readEntries(ByteBuffer directory)
    {
        int start = 0;
        while (start < directory.limit()) {
            if (directory.getInt(start) != DIRECTORY_ENTRY) {
                throw damaged(archive);
            }
            int extra = start + ENTRY_BYTES + directory.getChar(start + 28);
            int extraEnd = extra + directory.getChar(start + 30);
            String path = new String(directory.array(), start + ENTRY_BYTES, directory.getChar(start + 28), UTF_8).replace('\\', '/');
            // The length, the stored length and the offset, in the order of the 64-bit field
            long[] sizes = {unsigned(directory, start + 24), unsigned(directory, start + 20), unsigned(directory, start + 42)};
            for (; extra + 4 <= extraEnd; extra += 4 + directory.getChar(extra + 2)) {
                int field = extra + 4;
                for (int index = 0; index < sizes.length && directory.getChar(extra) == EXTRA_64; index++) {
                    if (sizes[index] == SEE_EXTRA_64) {
                        sizes[index] = directory.getLong(field);
                        field += Long.BYTES;
                    }
                }
            }
            if (sizes[0] < 0 || sizes[1] < 0 || sizes[1] > archive.length()) {
                throw damaged(archive);
            }
            if (!path.endsWith("/") && Splitter.on('/').splitToStream(path).noneMatch(part -> part.startsWith("._") || part.equals("__MACOSX") || part.equals(".DS_Store"))) {
                boolean encrypted = (directory.getChar(start + 8) & 1) != 0;
                entries.put(archive.name() + "/" + path, new ZipMember.Entry(sizes[0], sizes[1], sizes[2], directory.getChar(start + 10), unsigned(directory, start + 16), encrypted));
            }
            start = extraEnd + directory.getChar(start + 32);
        }
    }

    private static long unsigned(ByteBuffer bytes, int offset)
    {
        return Integer.toUnsignedLong(bytes.getInt(offset));
    }

    static ByteBuffer read(ByteSource archive, long position, long length)
    {
        if (position < 0 || length < 0 || length > archive.length() - position) {
            throw damaged(archive);
        }
        Limits.checkValueSize("The list of files in " + archive.name(), length, WayOut.RAISE_LIMIT);
        byte[] bytes = new byte[(int) length];
        archive.read(position, bytes, 0, bytes.length);
        return ByteBuffer.wrap(bytes).order(LITTLE_ENDIAN);
    }

    static RasterException damaged(ByteSource archive)
    {
        return invalid("The zip file %s is cut short or damaged. Copy or download it again", archive.name());
    }
}
