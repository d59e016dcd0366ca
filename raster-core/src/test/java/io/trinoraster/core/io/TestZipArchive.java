package io.trinoraster.core.io;

import io.trinoraster.core.model.RasterException;
import org.junit.jupiter.api.Test;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.Random;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

final class TestZipArchive
{
    private record MemoryFile(String name, byte[] bytes, String version)
            implements OutsideFile
    {
        @Override
        public long length()
        {
            return bytes.length;
        }

        @Override
        public void read(long position, byte[] target, int offset, int length)
        {
            System.arraycopy(bytes, (int) position, target, offset, length);
        }
    }

    @Test
    void testReadsRangesInAnyOrder()
            throws IOException
    {
        byte[] content = content(1_500_000);
        OutsideFile member = open(zip(content, "folder/a.bin")).open("x.zip/folder/a.bin");
        Random random = new Random(1);
        for (int round = 0; round < 50; round++) {
            int position = random.nextInt(content.length);
            byte[] read = new byte[random.nextInt(content.length - position + 1)];
            member.read(position, read, 0, read.length);
            assertThat(Arrays.mismatch(read, 0, read.length, content, position, position + read.length)).isEqualTo(-1);
        }
    }

    @Test
    void testNamesStayInside()
            throws IOException
    {
        ZipArchive zip = open(zip(content(10), "../a.shp", "__MACOSX/._a.shp", "folder/"));
        assertThat(zip.names()).containsExactly("x.zip/../a.shp");
        assertThat(zip.find("a.shp")).isEmpty();
        assertThat(zip.find("x.zip/../a.prj")).isEmpty();
    }

    @Test
    void testDamageIsNamedOrHarmless()
            throws IOException
    {
        byte[] content = content(300);
        byte[] whole = zip(content, "a");
        assertThatThrownBy(() -> open(Arrays.copyOf(whole, whole.length - 5))).hasMessageContaining("x.zip is cut short");
        Random random = new Random(2);
        for (int round = 0; round < 2000; round++) {
            byte[] changed = whole.clone();
            changed[random.nextInt(changed.length)] = (byte) random.nextInt();
            try {
                OutsideFile member = open(changed).open("x.zip/a");
                byte[] read = new byte[(int) member.length()];
                member.read(0, read, 0, read.length);
                assertThat(read).isEqualTo(content);
            }
            catch (RasterException e) {
                assertThat(e).hasMessageContaining("x.zip");
            }
        }
    }

    private static byte[] content(int length)
    {
        Random random = new Random(length);
        byte[] content = new byte[length];
        for (int index = 0; index < length; index++) {
            content[index] = (byte) random.nextInt(16);
        }
        return content;
    }

    private static ZipArchive open(byte[] zip)
    {
        return ZipArchive.open(new MemoryFile("x.zip", zip, "1"));
    }

    private static byte[] zip(byte[] content, String... paths)
            throws IOException
    {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (String path : paths) {
                zip.putNextEntry(new ZipEntry(path));
                zip.write(content);
            }
        }
        return bytes.toByteArray();
    }
}
