package io.trinoraster.core.formats.netcdf;

import io.jhdf.api.Dataset;
import io.jhdf.api.dataset.ChunkedDataset;
import io.jhdf.dataset.DatasetBase;
import io.jhdf.exceptions.HdfException;
import io.jhdf.filter.PipelineFilterWithData;
import io.jhdf.object.datatype.OrderedDataType;
import io.trinoraster.core.Cancellation;
import io.trinoraster.core.Limits;
import io.trinoraster.core.geotiff.compression.StreamCodecs;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Arrays;

import static com.google.common.base.Preconditions.checkArgument;
import static io.trinoraster.core.formats.netcdf.Hdf5Counts.MAX_ENTRIES;
import static java.lang.Math.min;
import static java.lang.Math.toIntExact;

/**
 * Loads the values of an HDF5 dataset. The library's own way inflates without a bound, and takes chunks that were never written for zeros.
 */
final class Hdf5Data
{
    private static final int DEFLATE = 1;
    private static final int SHUFFLE = 2;
    private static final int CHECKSUM = 3;
    private static final int CHECKSUM_BYTES = 4;

    private Hdf5Data() {}

    static ByteBuffer load(Dataset dataset, String file)
    {
        ByteBuffer data = ByteBuffer.allocate(toIntExact(dataset.getSizeInBytes())).order(((OrderedDataType) dataset.getDataType()).getByteOrder());
        fill(data, dataset.getFillValue(), dataset.getDataType().getSize());
        if (!(dataset instanceof ChunkedDataset chunked)) {
            return dataset.isEmpty() ? data : data.put(0, ((DatasetBase) dataset).getDataBuffer().slice(), 0, data.limit());
        }
        int[] chunkShape = chunked.getChunkDimensions();
        checkArgument(chunkShape.length == dataset.getDimensions().length && Arrays.stream(chunkShape).allMatch(length -> length > 0), "its chunks do not fit its variable");
        long chunks = 1;
        for (int i = 0; i < chunkShape.length; i++) {
            chunks *= Math.ceilDiv(dataset.getDimensions()[i], chunkShape[i]);
        }
        checkArgument(chunks <= MAX_ENTRIES, "a variable has %s chunks, more than %s", chunks, MAX_ENTRIES);
        if (dataset.isEmpty()) {
            return data;
        }
        double chunkBytes = Arrays.stream(chunkShape).asDoubleStream().reduce(dataset.getDataType().getSize(), (left, right) -> left * right);
        Limits.reserveResult("A chunk of " + file, chunkBytes);
        int[] corner = new int[chunkShape.length];
        do {
            Cancellation.poll();
            ByteBuffer stored;
            try {
                stored = chunked.getRawChunkBuffer(corner);
            }
            catch (HdfException e) {
                // The library has no other way to say that a chunk was never written
                if (e.getMessage().startsWith("No chunk with offset")) {
                    continue;
                }
                throw e;
            }
            paste(chunked, decode(chunked, stored, (int) chunkBytes), corner, data.array());
        }
        while (advance(corner, chunkShape, dataset.getDimensions()));
        return data;
    }

    private static void fill(ByteBuffer data, Object value, int valueBytes)
    {
        if (!(value instanceof Number number)) {
            return;
        }
        for (int position = 0; position < data.limit(); position += valueBytes) {
            switch (valueBytes) {
                case Byte.BYTES -> data.put(position, number.byteValue());
                case Short.BYTES -> data.putShort(position, number.shortValue());
                case Integer.BYTES -> data.putInt(position, number instanceof Float single ? Float.floatToRawIntBits(single) : number.intValue());
                default -> data.putLong(position, number instanceof Double wide ? Double.doubleToRawLongBits(wide) : number.longValue());
            }
        }
    }

    private static byte[] decode(ChunkedDataset dataset, ByteBuffer stored, int chunkBytes)
    {
        byte[] bytes = new byte[stored.remaining()];
        stored.get(bytes);
        for (PipelineFilterWithData filter : dataset.getFilters().reversed()) {
            bytes = switch (filter.getId()) {
                case DEFLATE -> inflate(bytes, chunkBytes + CHECKSUM_BYTES);
                case SHUFFLE -> unshuffle(bytes, dataset.getDataType().getSize());
                case CHECKSUM -> Arrays.copyOf(bytes, bytes.length - CHECKSUM_BYTES);
                default -> throw new IllegalArgumentException("filter %s is not supported".formatted(filter.getName()));
            };
        }
        checkArgument(bytes.length == chunkBytes, "a chunk holds %s bytes, not %s", bytes.length, chunkBytes);
        return bytes;
    }

    private static byte[] inflate(byte[] input, int capacity)
    {
        byte[] output = new byte[capacity];
        try {
            return Arrays.copyOf(output, StreamCodecs.inflate(input, 0, input.length, output));
        }
        catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        }
    }

    private static byte[] unshuffle(byte[] input, int valueBytes)
    {
        byte[] output = input.clone();
        int count = input.length / valueBytes;
        for (int part = 0; part < valueBytes; part++) {
            for (int i = 0; i < count; i++) {
                output[i * valueBytes + part] = input[part * count + i];
            }
        }
        return output;
    }

    private static void paste(ChunkedDataset dataset, byte[] chunk, int[] corner, byte[] data)
    {
        int[] shape = dataset.getDimensions();
        int[] chunkShape = dataset.getChunkDimensions();
        int valueBytes = dataset.getDataType().getSize();
        int[] extent = new int[shape.length];
        Arrays.setAll(extent, i -> min(chunkShape[i], shape[i] - corner[i]));
        // A run along the last dimension at a time
        int[] steps = new int[shape.length];
        Arrays.setAll(steps, i -> i == shape.length - 1 ? extent[i] : 1);
        int[] position = new int[shape.length];
        do {
            int from = 0;
            int to = 0;
            for (int i = 0; i < shape.length; i++) {
                from = from * chunkShape[i] + position[i];
                to = to * shape[i] + corner[i] + position[i];
            }
            System.arraycopy(chunk, from * valueBytes, data, to * valueBytes, extent[shape.length - 1] * valueBytes);
        }
        while (advance(position, steps, extent));
    }

    /**
     * Moves like an odometer, and says whether there is a position left.
     */
    private static boolean advance(int[] position, int[] steps, int[] limits)
    {
        for (int i = position.length - 1; i >= 0; i--) {
            if (steps[i] < limits[i] - position[i]) {
                position[i] += steps[i];
                return true;
            }
            position[i] = 0;
        }
        return false;
    }
}
