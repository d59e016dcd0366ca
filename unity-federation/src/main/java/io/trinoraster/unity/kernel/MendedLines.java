package io.trinoraster.unity.kernel;

import com.google.common.io.ByteStreams;
import io.delta.kernel.defaults.engine.fileio.SeekableInputStream;

import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;

import static java.nio.charset.StandardCharsets.UTF_8;

/**
 * A JSON file of a log, without blank lines and with each {@link ActionMend} made.
 */
final class MendedLines
        extends SeekableInputStream
{
    private final BufferedReader lines;

    private ByteArrayInputStream line = new ByteArrayInputStream(new byte[0]);

    MendedLines(InputStream file)
    {
        lines = new BufferedReader(new InputStreamReader(file, UTF_8));
    }

    @Override
    public int read()
            throws IOException
    {
        return current().read();
    }

    @Override
    public int read(byte[] buffer, int offset, int length)
            throws IOException
    {
        return current().read(buffer, offset, length);
    }

    @Override
    public void readFully(byte[] buffer, int offset, int length)
            throws IOException
    {
        ByteStreams.readFully(this, buffer, offset, length);
    }

    private InputStream current()
            throws IOException
    {
        while (line.available() == 0) {
            String text = lines.readLine();
            if (text == null) {
                break;
            }
            if (!text.isBlank()) {
                line = new ByteArrayInputStream((ActionMend.applyAll(text) + "\n").getBytes(UTF_8));
            }
        }
        return line;
    }

    @Override
    public long getPos()
    {
        throw new UnsupportedOperationException("JSON is read from start to end");
    }

    @Override
    public void seek(long position)
    {
        throw new UnsupportedOperationException("JSON is read from start to end");
    }

    @Override
    public void close()
            throws IOException
    {
        lines.close();
    }
}
