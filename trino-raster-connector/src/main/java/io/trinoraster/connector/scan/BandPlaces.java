package io.trinoraster.connector.scan;

import io.airlift.slice.Slices;
import io.trino.parquet.metadata.ColumnChunkMetadata;
import io.trino.parquet.metadata.FileMetadata;
import io.trino.parquet.reader.SimpleSliceInputStream;
import io.trino.parquet.reader.decoders.DeltaBinaryPackedDecoders.DeltaBinaryPackedIntDecoder;
import io.trino.parquet.reader.decoders.RleBitPackingHybridDecoder;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Util;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.Set;

import static com.google.common.base.Strings.nullToEmpty;
import static io.trino.parquet.ParquetReaderUtils.readUleb128Int;
import static java.lang.Math.min;
import static org.apache.parquet.bytes.BytesUtils.getWidthFromMaxInt;
import static org.apache.parquet.hadoop.metadata.CompressionCodecName.UNCOMPRESSED;

/**
 * Where in a file the rows of a row group have one band. Trino writes such a column as pages of
 * DELTA_LENGTH_BYTE_ARRAY, each of which has the lengths of its values before the values themselves.
 */
final class BandPlaces
{
    // Trino's pages have no statistics, and its lengths come in small blocks
    private static final int PAGE_HEADER_BYTES = 64;
    private static final int LENGTHS_SLACK_BYTES = 256;
    private static final int LEVEL_AND_LENGTH_BYTES = 6;
    private static final int LARGEST_LENGTHS_BLOCK = 1024;

    private final long[] starts;
    // 0 for NULL
    private final int[] lengths;

    private BandPlaces(int rowCount)
    {
        starts = new long[rowCount];
        lengths = new int[rowCount];
    }

    static boolean canFind(FileMetadata file, ColumnChunkMetadata chunk)
    {
        return nullToEmpty(file.getCreatedBy()).startsWith("parquet-mr-trino ")
                && chunk.getCodec() == UNCOMPRESSED
                && file.getSchema().getMaxRepetitionLevel(chunk.getPath().toArray()) == 0
                && chunk.getEncodingStats() != null
                && !chunk.getEncodingStats().usesV2Pages()
                && chunk.getEncodingStats().getDataEncodings().equals(Set.of(Encoding.DELTA_LENGTH_BYTE_ARRAY));
    }

    static BandPlaces find(ParquetFile.Input input, FileMetadata file, ColumnChunkMetadata chunk, int rowCount)
            throws IOException
    {
        BandPlaces places = new BandPlaces(rowCount);
        int presentLevel = file.getSchema().getMaxDefinitionLevel(chunk.getPath().toArray());
        long position = chunk.getStartingPos();
        long end = position + chunk.getTotalSize();
        for (int row = 0; row < rowCount; ) {
            input.check(position < end, "a band has too few rows");
            byte[] head = input.read(position, (int) min(PAGE_HEADER_BYTES, end - position));
            ByteArrayInputStream unread = new ByteArrayInputStream(head);
            PageHeader header = Util.readPageHeader(unread);
            position += head.length - unread.available();
            int rows = header.isSetData_page_header() ? header.getData_page_header().getNum_values() : 0;
            int bytes = header.getCompressed_page_size();
            input.check(rows > 0 && rows <= rowCount - row && bytes > 0 && bytes <= end - position, "a band has a page that does not fit it");
            places.addPage(input, position, bytes, row, rows, presentLevel);
            position += bytes;
            row += rows;
        }
        return places;
    }

    private void addPage(ParquetFile.Input input, long start, int bytes, int firstRow, int rows, int presentLevel)
            throws IOException
    {
        byte[] head = input.read(start, (int) min(bytes, LENGTHS_SLACK_BYTES + (long) LEVEL_AND_LENGTH_BYTES * rows));
        SimpleSliceInputStream page = new SimpleSliceInputStream(Slices.wrappedBuffer(head));
        int[] levels = new int[rows];
        if (presentLevel > 0) {
            RleBitPackingHybridDecoder levelDecoder = new RleBitPackingHybridDecoder(getWidthFromMaxInt(presentLevel), false);
            levelDecoder.init(new SimpleSliceInputStream(page.readSlice(page.readInt())));
            levelDecoder.read(levels, 0, rows);
        }
        int[] valueLengths = new int[(int) Arrays.stream(levels).filter(level -> level == presentLevel).count()];
        // The decoder allocates by the first two numbers, whatever they are
        SimpleSliceInputStream sizes = new SimpleSliceInputStream(page.asSlice());
        input.check(readUleb128Int(sizes) <= LARGEST_LENGTHS_BLOCK && readUleb128Int(sizes) <= LARGEST_LENGTHS_BLOCK, "a page of a band has too large a block");
        DeltaBinaryPackedIntDecoder lengthDecoder = new DeltaBinaryPackedIntDecoder();
        lengthDecoder.init(page);
        input.check(lengthDecoder.getValueCount() == valueLengths.length, "a page of a band has the wrong number of values");
        lengthDecoder.read(valueLengths, 0, valueLengths.length);

        long position = start + head.length - page.asSlice().length();
        int value = 0;
        for (int row = 0; row < rows; row++) {
            int length = levels[row] == presentLevel ? valueLengths[value++] : 0;
            input.check(length >= 0, "a band has a negative length");
            starts[firstRow + row] = position;
            lengths[firstRow + row] = length;
            position += length;
        }
        input.check(position == start + bytes, "the values of a band do not fill their page");
    }

    long start(int row)
    {
        return starts[row];
    }

    long end(int row)
    {
        return starts[row] + lengths[row];
    }

    int length(int row)
    {
        return lengths[row];
    }
}
