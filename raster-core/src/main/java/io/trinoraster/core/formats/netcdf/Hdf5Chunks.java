package io.trinoraster.core.formats.netcdf;

import com.google.common.collect.ImmutableList;
import io.jhdf.Superblock;
import io.jhdf.object.datatype.DataType;
import io.jhdf.object.datatype.FixedPoint;
import io.jhdf.object.datatype.FloatingPoint;
import io.jhdf.object.datatype.OrderedDataType;
import io.jhdf.object.message.DataLayoutMessage;
import io.jhdf.object.message.DataLayoutMessage.ChunkedDataLayoutMessage;
import io.jhdf.object.message.DataLayoutMessage.ChunkedDataLayoutMessageV4;
import io.jhdf.object.message.DataLayoutMessage.CompactDataLayoutMessage;
import io.jhdf.object.message.DataLayoutMessage.ContiguousDataLayoutMessage;
import io.jhdf.object.message.DataSpace;
import io.jhdf.object.message.DataSpaceMessage;
import io.jhdf.object.message.DataTypeMessage;
import io.jhdf.object.message.FillValueMessage;
import io.jhdf.object.message.FilterPipelineMessage;
import io.jhdf.object.message.FilterPipelineMessage.FilterInfo;
import io.trinoraster.core.cubes.arrays.Chunk;
import io.trinoraster.core.cubes.arrays.Chunks;
import io.trinoraster.core.cubes.arrays.CubeCache;
import io.trinoraster.core.cubes.arrays.NumberType;
import io.trinoraster.core.cubes.arrays.Positions;
import io.trinoraster.core.cubes.codecs.Checksum;
import io.trinoraster.core.cubes.codecs.Codec;
import io.trinoraster.core.cubes.codecs.Compression;
import io.trinoraster.core.cubes.codecs.Pipeline;
import io.trinoraster.core.cubes.codecs.Shuffle;
import io.trinoraster.core.formats.netcdf.Hdf5Index.StoredChunk;
import io.trinoraster.core.io.ArraySource;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.IntStream;

import static com.google.common.base.Preconditions.checkArgument;
import static io.jhdf.Constants.UNDEFINED_ADDRESS;
import static io.trinoraster.core.cubes.arrays.Refusals.refusal;
import static java.lang.Math.clamp;

/**
 * The values of an HDF5 dataset. The library's own way reads all of them, inflates without a bound, and takes chunks that were never written for zeros.
 */
final class Hdf5Chunks
        implements Chunks
{
    private static final int DEFLATE = 1;
    private static final int SHUFFLE = 2;
    private static final int FLETCHER = 3;
    private static final int BLOSC = 32_001;
    private static final int ZSTANDARD = 32_015;
    private static final int UNWRITTEN_CHUNK_SIDE = 512;

    private final NetCdfFile file;
    private final NumberType type;
    private final ByteOrder order;
    private final int[] shape;
    private final int chunkBytes;
    private final Pipeline pipeline;
    private final Hdf5Index index;
    private final Chunk unwritten;

    private Hdf5Chunks(NetCdfFile file, Hdf5Header header, int[] shape, Hdf5Index index)
    {
        DataType dataType = header.find(DataTypeMessage.class).orElseThrow().getDataType();
        this.file = file;
        this.type = numberType(dataType).orElseThrow();
        this.order = ((OrderedDataType) dataType).getByteOrder();
        this.shape = shape;
        this.chunkBytes = Chunks.checkedBytes(file.name(), shape, type);
        this.pipeline = new Pipeline(header.find(FilterPipelineMessage.class).stream().flatMap(message -> message.getFilters().stream()).map(this::codec).toList());
        this.index = index;
        // Without a fill value such cells are undefined, and must not pass for zeros
        ByteBuffer fill = ByteBuffer.allocate(type.bytes()).order(order);
        header.find(FillValueMessage.class).filter(FillValueMessage::isFillValueDefined).ifPresentOrElse(
                message -> fill.put(0, message.getFillValue(), 0, type.bytes()),
                () -> type.write(fill, type.defaultFill()));
        this.unwritten = Chunk.filled(fill, shape.length);
    }

    static Chunks of(NetCdfFile file, Superblock superblock, String name, Hdf5Header header)
    {
        DataType dataType = header.find(DataTypeMessage.class).orElseThrow().getDataType();
        NumberType type = numberType(dataType).orElseThrow();
        ByteOrder order = ((OrderedDataType) dataType).getByteOrder();
        DataSpace space = header.find(DataSpaceMessage.class).orElseThrow().getDataSpace();
        int[] lengths = space.getDimensions();
        return switch (header.find(DataLayoutMessage.class).orElse(null)) {
            case CompactDataLayoutMessage layout -> {
                byte[] bytes = new byte[layout.getDataBuffer().remaining()];
                layout.getDataBuffer().get(bytes);
                ArraySource source = new ArraySource(file.name(), bytes);
                yield new PlainChunks(new NetCdfFile(source, () -> source, CubeCache.NONE), lengths, type, order, 0, OptionalLong.empty());
            }
            case ContiguousDataLayoutMessage layout when layout.getAddress() != UNDEFINED_ADDRESS -> {
                checkArgument(layout.getSize() < 0 || layout.getSize() == Positions.count(lengths) * type.bytes(), "the size of %s does not fit its shape", name);
                yield new PlainChunks(file, lengths, type, order, layout.getAddress(), OptionalLong.empty());
            }
            case ContiguousDataLayoutMessage _ -> {
                int[] shape = IntStream.range(0, lengths.length).map(i -> i < lengths.length - 2 ? 1 : clamp(lengths[i], 1, UNWRITTEN_CHUNK_SIDE)).toArray();
                yield new Hdf5Chunks(file, header, shape, _ -> Optional.empty());
            }
            case ChunkedDataLayoutMessage layout -> {
                int[] shape = layout.getChunkDimensions();
                checkArgument(shape.length == lengths.length, "its chunks do not fit their variable");
                yield new Hdf5Chunks(file, header, shape, new Hdf5Tree(file, superblock.getSizeOfOffsets(), layout.getBTreeAddress(), shape));
            }
            case ChunkedDataLayoutMessageV4 layout -> {
                checkArgument(layout.getChunkDimensions().length == lengths.length + 1, "its chunks do not fit their variable");
                // The last is the size of a value
                int[] shape = Arrays.copyOf(layout.getChunkDimensions(), lengths.length);
                Hdf5Blocks blocks = new Hdf5Blocks(file, superblock, Chunks.checkedBytes(file.name(), shape, type));
                yield new Hdf5Chunks(file, header, shape, new Hdf5NewerIndex(blocks, layout, space, shape, header.hasPlainEdges()));
            }
            case null, default -> throw new IllegalArgumentException("a variable has no layout");
        };
    }

    static Optional<NumberType> numberType(DataType type)
    {
        if (type instanceof FloatingPoint) {
            return Optional.of(type.getSize() == Float.BYTES ? NumberType.FLOAT : NumberType.DOUBLE).filter(number -> number.bytes() == type.getSize());
        }
        if (!(type instanceof FixedPoint integer)) {
            return Optional.empty();
        }
        return ImmutableList.of(NumberType.BYTE, NumberType.SHORT, NumberType.INT, NumberType.LONG).stream()
                .filter(number -> number.bytes() == type.getSize())
                .map(number -> integer.isSigned() ? number : number.unsigned())
                .findAny();
    }

    private Codec codec(FilterInfo filter)
    {
        return switch (filter.getId()) {
            case DEFLATE -> Compression.ZLIB;
            case SHUFFLE -> new Shuffle(type.bytes());
            case FLETCHER -> Checksum.FLETCHER32;
            case BLOSC -> Compression.BLOSC;
            case ZSTANDARD -> Compression.ZSTANDARD;
            default -> throw refusal(file.name(), "its HDF5 filter %s (%s) is not supported. Convert it with nccopy -F none -d 1", filter.getId(), filterName(filter));
        };
    }

    // The filters that HDF5 has built in go without a name
    private static String filterName(FilterInfo filter)
    {
        return switch (filter.getId()) {
            case 4 -> "szip";
            case 5 -> "nbit";
            case 6 -> "scaleoffset";
            default -> filter.getName();
        };
    }

    @Override
    public int[] shape()
    {
        return shape.clone();
    }

    @Override
    public Chunk read(int[] position)
    {
        return readShuffled(position).unshuffled();
    }

    @Override
    public Chunk readShuffled(int[] position)
    {
        return index.find(position).map(this::decode).orElse(unwritten);
    }

    private Chunk decode(StoredChunk stored)
    {
        int skipped = stored.skippedFilters();
        Optional<Shuffle> shuffle = pipeline.codecs().stream().limit(1).filter(codec -> codec instanceof Shuffle && (skipped & 1) == 0).map(Shuffle.class::cast).findAny();
        byte[] bytes = pipeline.read(file.valuesOf(shape), stored.address(), stored.length(), chunkBytes, shuffle.isPresent() ? skipped | 1 : skipped);
        Chunk chunk = Chunk.of(ByteBuffer.wrap(bytes).order(order), shape, type);
        return new Chunk(chunk.data(), chunk.strides(), shuffle);
    }
}
