package io.trinoraster.unity.kernel;

import com.google.common.collect.ImmutableList;
import io.delta.kernel.defaults.engine.DefaultExpressionHandler;
import io.delta.kernel.defaults.engine.DefaultFileSystemClient;
import io.delta.kernel.defaults.engine.DefaultJsonHandler;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.engine.ExpressionHandler;
import io.delta.kernel.engine.FileSystemClient;
import io.delta.kernel.engine.JsonHandler;
import io.delta.kernel.engine.ParquetHandler;
import io.delta.kernel.types.StructField;
import io.trinoraster.unity.parquet.DeltaTypes;
import io.trinoraster.unity.parquet.ParquetFiles;
import io.trinoraster.unity.storage.TableStorage;

import java.util.List;

import static java.util.Objects.requireNonNull;

/**
 * What Delta Kernel needs to work on one table's log, built on Trino's file systems and Parquet code in place of Hadoop's.
 */
public final class KernelEngine
        implements Engine
{
    private final LogFiles files;
    private final CheckpointFiles checkpoints;

    public KernelEngine(TableStorage storage, ParquetFiles parquet, DeltaTypes types)
    {
        this(new LogFiles(storage), new CheckpointFiles(storage, parquet, types, new ParsedStatistics(ImmutableList.of())));
    }

    private KernelEngine(LogFiles files, CheckpointFiles checkpoints)
    {
        this.files = requireNonNull(files, "files is null");
        this.checkpoints = requireNonNull(checkpoints, "checkpoints is null");
    }

    /**
     * An engine that finds the statistics of these columns, named physically, also where a checkpoint holds them only as structs.
     */
    public KernelEngine withStatisticsOf(List<StructField> columns)
    {
        return new KernelEngine(files, checkpoints.with(new ParsedStatistics(columns)));
    }

    @Override
    public ExpressionHandler getExpressionHandler()
    {
        return new DefaultExpressionHandler();
    }

    @Override
    public JsonHandler getJsonHandler()
    {
        return new DefaultJsonHandler(files);
    }

    @Override
    public FileSystemClient getFileSystemClient()
    {
        return new DefaultFileSystemClient(files);
    }

    @Override
    public ParquetHandler getParquetHandler()
    {
        return checkpoints;
    }
}
