package io.trinoraster.connector.vectors.shapefile;

import io.trinoraster.connector.vectors.Features;
import io.trinoraster.connector.vectors.LayerCrs;
import io.trinoraster.connector.vectors.LayerSchema;
import io.trinoraster.connector.vectors.VectorFile;
import io.trinoraster.connector.vectors.VectorLayer;
import io.trinoraster.core.model.RasterException;
import org.locationtech.jts.geom.Geometry;

import java.util.Optional;

import static io.trinoraster.core.model.RasterException.invalid;
import static java.lang.Math.max;
import static java.nio.ByteOrder.BIG_ENDIAN;

/**
 * A {@code .shp} file with its {@code .dbf}, {@code .shx}, {@code .prj} and {@code .cpg}.
 */
public record Shapefile(VectorFile file)
        implements VectorLayer
{
    private static final int HEADER_BYTES = 100;
    private static final int RECORD_HEADER_BYTES = 8;

    public static boolean recognizes(String head)
    {
        return head.startsWith("\0\0\u0027\n");
    }

    @Override
    public String name()
    {
        return file.baseName();
    }

    @Override
    public LayerSchema describe()
    {
        if (bytesAt(file, 24) > file.length()) {
            throw file.cut();
        }
        DbfTable table = table();
        LayerCrs crs = file.beside("prj")
                .map(projection -> LayerCrs.read(projection.unbuffered()))
                .orElseGet(() -> LayerCrs.unknown(file.nameWith("prj") + " is missing, so the Shapefile has no CRS"));
        return new LayerSchema(table.attributes(), crs, table.rowCount());
    }

    @Override
    public Features read(LayerSchema schema)
    {
        DbfTable table = table();
        // Editors leave gaps and move records to the end, and only the index knows
        Optional<VectorFile> index = file.beside("shx");
        if (index.isPresent() && index.orElseThrow().length() != HEADER_BYTES + table.rowCount() * RECORD_HEADER_BYTES) {
            throw invalid(
                    "%s has %s rows, but %s lists %s shapes. One of them is cut short or belongs to another Shapefile",
                    file.nameWith("dbf"),
                    table.rowCount(),
                    index.orElseThrow().name(),
                    max(0, index.orElseThrow().length() - HEADER_BYTES) / RECORD_HEADER_BYTES);
        }
        return new Features()
        {
            private long row = -1;
            private long position;
            private long end = HEADER_BYTES;

            @Override
            public boolean next()
            {
                while (++row < table.rowCount()) {
                    if (index.isEmpty()) {
                        position = end;
                        end += RECORD_HEADER_BYTES + bytesAt(file, position + Integer.BYTES);
                        if (file.read(position, Integer.BYTES).order(BIG_ENDIAN).getInt() != row + 1) {
                            throw unmatched();
                        }
                    }
                    if (table.moveTo(row)) {
                        return true;
                    }
                }
                if (index.isEmpty() && end < bytesAt(file, 24)) {
                    throw unmatched();
                }
                return false;
            }

            @Override
            public Object value(int attribute)
            {
                return table.value(attribute);
            }

            @Override
            public Geometry geometry()
            {
                long start = index.map(offsets -> bytesAt(offsets, HEADER_BYTES + row * RECORD_HEADER_BYTES)).orElse(position);
                return start == 0 ? null : ShapeRecords.decode(file.read(start + RECORD_HEADER_BYTES, bytesAt(file, start + Integer.BYTES)));
            }
        };
    }

    private RasterException unmatched()
    {
        return invalid("%s is missing, and without it the shapes cannot be matched to the rows of %s", file.nameWith("shx"), file.nameWith("dbf"));
    }

    private DbfTable table()
    {
        return new DbfTable(file.beside("dbf").orElseThrow(() -> invalid("%s is missing. It holds the Shapefile's attributes: put it beside the .shp file", file.nameWith("dbf"))));
    }

    /**
     * Lengths and offsets count pairs of bytes.
     */
    private static long bytesAt(VectorFile file, long position)
    {
        return 2 * Integer.toUnsignedLong(file.read(position, Integer.BYTES).order(BIG_ENDIAN).getInt());
    }
}
