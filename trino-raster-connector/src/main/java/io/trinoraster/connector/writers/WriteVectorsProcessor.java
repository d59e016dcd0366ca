package io.trinoraster.connector.writers;

import io.airlift.log.Logger;
import io.trino.geospatial.serde.JtsGeometrySerde;
import io.trino.spi.Page;
import io.trino.spi.block.Block;
import io.trino.spi.function.table.TableFunctionDataProcessor;
import io.trino.spi.function.table.TableFunctionProcessorState;
import io.trino.spi.function.table.TableFunctionProcessorState.Processed;
import io.trino.spi.type.TypeUtils;
import io.trinoraster.connector.internals.DriverEnd;
import io.trinoraster.connector.outside.OutsideFiles;
import io.trinoraster.connector.outside.PendingFile;
import io.trinoraster.connector.vectors.FeatureWriter;
import io.trinoraster.core.model.Cancellation;
import io.trinoraster.core.model.Crs;
import org.locationtech.jts.geom.Geometry;

import java.io.IOException;
import java.lang.ref.Cleaner;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

import static io.airlift.slice.Slices.utf8Slice;
import static io.trino.spi.function.table.TableFunctionProcessorState.Finished.FINISHED;
import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.VarbinaryType.VARBINARY;
import static io.trino.spi.type.VarcharType.VARCHAR;
import static io.trinoraster.functions.CoreCalls.call;
import static java.util.Objects.requireNonNull;

final class WriteVectorsProcessor
        implements TableFunctionDataProcessor
{
    private static final Logger log = Logger.get(WriteVectorsProcessor.class);

    private final OutsideFiles files;
    private final VectorWrite write;
    private PendingFile file;
    private FeatureWriter writer;
    private Cleaner.Cleanable cleanup;
    private long count;
    private boolean finished;

    WriteVectorsProcessor(OutsideFiles files, VectorWrite write)
    {
        this.files = requireNonNull(files, "files is null");
        this.write = requireNonNull(write, "write is null");
    }

    @Override
    public TableFunctionProcessorState process(List<Optional<Page>> input)
    {
        if (finished) {
            return FINISHED;
        }
        return call(() -> {
            if (file == null) {
                open();
            }
            finished = true;
            try {
                if (input == null) {
                    return Processed.produced(commit());
                }
                if (input.getFirst().isPresent()) {
                    add(input.getFirst().orElseThrow());
                }
                finished = false;
                return Processed.usedInput();
            }
            catch (IOException e) {
                throw file.failed(e);
            }
            finally {
                if (finished) {
                    cleanup.clean();
                }
            }
        });
    }

    private void open()
    {
        file = files.create(write.folder(), write.fileName(), write.mode());
        try {
            writer = write.open(file.draft());
        }
        catch (IOException e) {
            file.close();
            throw file.failed(e);
        }
        cleanup = DriverEnd.register(this, new Cleanup(file, writer));
    }

    private void add(Page page)
            throws IOException
    {
        int attributes = write.columns().size() - 1;
        Block geometries = page.getBlock(attributes);
        for (int row = 0; row < page.getPositionCount(); row++) {
            Cancellation.poll();
            List<Object> values = new ArrayList<>(attributes);
            for (int channel = 0; channel < attributes; channel++) {
                values.add(WrittenValues.read(write.columns().get(channel).type(), page.getBlock(channel), row));
            }
            Geometry geometry = geometries.isNull(row) ? null : JtsGeometrySerde.deserialize(VARBINARY.getSlice(geometries, row));
            if (geometry != null && geometry.getSRID() == 0) {
                geometry.setSRID(Crs.WGS84.srid());
            }
            writer.add(values, geometry);
            count++;
        }
    }

    private Page commit()
            throws IOException
    {
        writer.finish();
        writer.close();
        file.commit();
        return new Page(TypeUtils.writeNativeValue(VARCHAR, utf8Slice(file.uri())), TypeUtils.writeNativeValue(BIGINT, count));
    }

    private record Cleanup(PendingFile file, FeatureWriter writer)
            implements Runnable
    {
        @Override
        public void run()
        {
            try (file) {
                writer.close();
            }
            catch (IOException e) {
                log.warn(e, "Cannot close the draft of %s", file.uri());
            }
        }
    }
}
