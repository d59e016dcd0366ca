package io.trinoraster.unity;

import com.google.inject.Module;
import static com.google.inject.Scopes.SINGLETON;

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
