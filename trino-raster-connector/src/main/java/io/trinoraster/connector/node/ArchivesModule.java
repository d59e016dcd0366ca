package io.trinoraster.connector.node;

import com.google.inject.Binder;
import com.google.inject.Key;
import com.google.inject.multibindings.Multibinder;
import io.airlift.configuration.AbstractConfigurationAwareModule;
import io.opentelemetry.api.OpenTelemetry;
import io.trino.filesystem.TrinoFileSystemFactory;
import io.trino.filesystem.s3.S3FileSystemConfig;
import io.trino.filesystem.s3.S3FileSystemFactory;
import io.trino.filesystem.s3.S3FileSystemStats;
import io.trinoraster.connector.outside.Archive;
import io.trinoraster.connector.outside.ArchiveConfig;

import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

import static com.google.common.collect.ImmutableSet.toImmutableSet;
import static com.google.inject.multibindings.Multibinder.newSetBinder;
import static com.google.inject.name.Names.named;

/**
 * Binds an archive for each name that occurs as {@code raster.archive.NAME} in the settings.
 */
final class ArchivesModule
        extends AbstractConfigurationAwareModule
{
    private static final Pattern ARCHIVE = Pattern.compile("raster\\.archive\\.[^.]+(?=\\.)");

    private final Set<String> archives;

    ArchivesModule(Set<String> settings)
    {
        archives = settings.stream().map(ARCHIVE::matcher).filter(Matcher::lookingAt).map(Matcher::group).collect(toImmutableSet());
    }

    @Override
    protected void setup(Binder binder)
    {
        Multibinder<Archive> bindings = newSetBinder(binder, Archive.class);
        for (String archive : archives) {
            ArchiveConfig config = build(ArchiveConfig.class, archive);
            Optional<S3FileSystemConfig> s3 = Archive.usesS3(config) ? Optional.of(build(S3FileSystemConfig.class, archive)) : Optional.empty();
            bindings.addBinding().toInstance(new Archive(archive, config, s3.map(ArchivesModule::fileSystems)));
        }
    }

    private <T> T build(Class<T> configClass, String archive)
    {
        return buildConfigObject(Key.get(configClass, named(archive)), configClass, archive);
    }

    private static TrinoFileSystemFactory fileSystems(S3FileSystemConfig config)
    {
        return new S3FileSystemFactory(OpenTelemetry.noop(), config, new S3FileSystemStats());
    }
}
