package io.trinoraster.unity.kernel;

import io.delta.kernel.defaults.engine.DefaultExpressionHandler;
import io.delta.kernel.defaults.engine.DefaultFileSystemClient;
import io.delta.kernel.defaults.engine.DefaultJsonHandler;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.engine.ExpressionHandler;
import io.delta.kernel.engine.FileSystemClient;
import io.delta.kernel.engine.JsonHandler;
import io.delta.kernel.engine.ParquetHandler;
import io.trinoraster.unity.parquet.DeltaTypes;
import io.trinoraster.unity.parquet.ParquetFiles;
import io.trinoraster.unity.storage.TableStorage;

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
        files = new LogFiles(storage);
        checkpoints = new CheckpointFiles(storage, parquet, types);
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
