package io.trinoraster.unity;

import com.google.inject.Binder;
import com.google.inject.Module;
import com.google.inject.Provides;
import com.google.inject.Singleton;
import io.trinoraster.unity.catalog.UnityClient;
import io.trinoraster.unity.catalog.UnityConfig;
import io.trinoraster.unity.delta.DeltaLogs;
import io.trinoraster.unity.delta.DeltaMetadata;
import io.trinoraster.unity.delta.DeltaPageSinkProvider;
import io.trinoraster.unity.delta.DeltaPageSourceProvider;
import io.trinoraster.unity.delta.DeltaWrites;
import io.trinoraster.unity.parquet.DeltaTypes;
import io.trinoraster.unity.parquet.ParquetFiles;
import io.trinoraster.unity.storage.TableStorages;

import static com.google.inject.Scopes.SINGLETON;
import static io.airlift.configuration.ConfigBinder.configBinder;

final class UnityModule
        implements Module
{
    @Override
    public void configure(Binder binder)
    {
        configBinder(binder).bindConfig(UnityConfig.class);
        binder.bind(TableStorages.class).in(SINGLETON);
        binder.bind(DeltaTypes.class).in(SINGLETON);
        binder.bind(ParquetFiles.class).in(SINGLETON);
        binder.bind(DeltaLogs.class).in(SINGLETON);
        binder.bind(DeltaWrites.class).in(SINGLETON);
        binder.bind(DeltaPageSourceProvider.class).in(SINGLETON);
        binder.bind(DeltaPageSinkProvider.class).in(SINGLETON);
        binder.bind(DeltaMetadata.class);
    }

    @Provides
    @Singleton
    static UnityClient client(UnityConfig config)
    {
        return new UnityClient(config);
    }
}
