package io.trinoraster.connector.writers;

import io.trino.spi.TrinoException;
import io.trino.spi.block.BlockBuilder;
import io.trino.spi.block.RowBlockBuilder;
import io.trino.spi.function.GroupedAccumulatorState;
import io.trinoraster.connector.internals.DriverEnd;
import io.trinoraster.connector.outside.OutsideFiles;
import io.trinoraster.connector.outside.PendingFile;
import io.trinoraster.connector.outside.WriteMode;
import io.trinoraster.core.geotiff.CogAssembler;
import io.trinoraster.core.geotiff.Encoding;
import io.trinoraster.core.geotiff.ScratchFile;
import io.trinoraster.core.model.Cancellation;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.model.RasterException;
import io.trinoraster.core.warp.Resampling;
import io.trinoraster.functions.CoreCalls;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;

import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.VarcharType.VARCHAR;
import static io.trinoraster.core.model.RasterException.invalid;
import static io.trinoraster.functions.RasterErrorCode.RASTER_WRITE_FAILED;
import static java.util.Objects.requireNonNull;

/**
 * The state of {@code write_cog} in one of Trino's operators: a file in the making for each group, with one scratch file for all their tiles.
 */
final class CogExports
        implements GroupedAccumulatorState
{
    // Deflate's middle level, since one thread compresses the whole file
    private static final double QUALITY = 0.5;

    private final OutsideFiles files;
    private final Map<Integer, Export> exports = new HashMap<>();
    private ScratchFile scratch;
    private long retainedBytes;
    private int group;

    private record Export(CogWrite write, String folder, String name, CogAssembler assembler) {}

    CogExports(OutsideFiles files)
    {
        this.files = requireNonNull(files, "files is null");
    }

    @Override
    public void setGroupId(int groupId)
    {
        group = groupId;
    }

    @Override
    public void ensureCapacity(int size) {}

    @Override
    public long getEstimatedSize()
    {
        return retainedBytes;
    }

    void add(Raster tile, CogWrite write)
    {
        run(write, () -> {
            Export export = exports.computeIfAbsent(group, _ -> start(write));
            if (!export.write().equals(write)) {
                throw invalid("All tiles of one file need the same location and options, but those for %s and %s differ. To write several files, add GROUP BY", export.write().location(), write.location());
            }
            retainedBytes -= export.assembler().retainedBytes();
            export.assembler().add(tile);
            retainedBytes += export.assembler().retainedBytes();
        });
    }

    private Export start(CogWrite write)
    {
        String location = files.checkWritable(write.location());
        if (!location.matches("(?is).*[.]tiff?")) {
            throw invalid("The location of write_cog must name a .tif or .tiff file, not %s", location);
        }
        if (write.mode() == WriteMode.CREATE) {
            files.checkAbsent(location);
        }
        if (scratch == null) {
            scratch = new ScratchFile();
            DriverEnd.register(this, scratch::close);
        }
        int name = location.lastIndexOf('/') + 1;
        return new Export(write, location.substring(0, name), location.substring(name), new CogAssembler(scratch, write.resampling().map(Resampling::parse), Encoding.of(write.compression(), QUALITY)));
    }

    void finish(BlockBuilder output)
    {
        Export export = exports.remove(group);
        if (export == null) {
            output.appendNull();
            return;
        }
        run(export.write(), () -> publish(export, (RowBlockBuilder) output));
        retainedBytes -= export.assembler().retainedBytes();
        if (exports.isEmpty()) {
            closeScratch();
        }
    }

    private void publish(Export export, RowBlockBuilder output)
    {
        try (PendingFile file = files.create(export.folder(), export.name(), export.write().mode())) {
            long length = export.assembler().writeTo(file.draft());
            file.commit();
            output.buildEntry(fields -> {
                VARCHAR.writeString(fields.get(0), file.uri());
                BIGINT.writeLong(fields.get(1), export.assembler().grid().width());
                BIGINT.writeLong(fields.get(2), export.assembler().grid().height());
                BIGINT.writeLong(fields.get(3), length);
            });
        }
        catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    // Not CoreCalls.run, whose budget would add up all blocks of the file
    private void run(CogWrite write, Runnable step)
    {
        try {
            step.run();
        }
        catch (RuntimeException e) {
            closeScratch();
            throw switch (e) {
                case RasterException failure -> CoreCalls.toTrinoException(failure);
                case UncheckedIOException _ when Thread.currentThread().isInterrupted() -> CoreCalls.toTrinoException(Cancellation.cancelled());
                case UncheckedIOException failure -> new TrinoException(
                        RASTER_WRITE_FAILED,
                        "Cannot write %s, whose tiles wait in the node's temporary folder (java.io.tmpdir): %s".formatted(write.location(), failure.getCause().getMessage()),
                        failure);
                default -> e;
            };
        }
    }

    private void closeScratch()
    {
        if (scratch != null) {
            scratch.close();
            scratch = null;
        }
    }
}
