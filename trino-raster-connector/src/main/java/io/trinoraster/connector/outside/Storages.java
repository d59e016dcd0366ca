package io.trinoraster.connector.outside;

import com.google.common.collect.ImmutableMap;
import io.trino.filesystem.TrinoFileSystemFactory;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

import static com.google.common.base.Preconditions.checkArgument;

/**
 * Which storage serves each allowed location: its archive's, or else the node's for its scheme.
 */
final class Storages
{
    private final Map<String, Storage> byScheme;
    private final ByPrefix<Storage> ofArchives;
    private final WebClient webClient;

    Storages(RasterNodeConfig config, Map<String, TrinoFileSystemFactory> objectStores, Set<Archive> archives, AllowList readable, AllowList writable)
    {
        HttpSender sender = new HttpSender(config.getHttpTimeout().toJavaTime());
        Map<FileLocation, TokenSource> tokens = new HashMap<>();
        Map<FileLocation, Storage> buckets = new HashMap<>();
        for (Archive archive : archives) {
            TokenSource source = archive.tokens(sender);
            for (FileLocation prefix : archive.prefixes()) {
                Object earlier = prefix.isWeb() ? tokens.put(prefix, source) : buckets.put(prefix, new ObjectStorage(archive.s3().orElseThrow()));
                checkArgument(earlier == null, "%s is listed twice in the locations of archives", prefix);
            }
        }
        ofArchives = new ByPrefix<>(buckets);
        webClient = new WebClient(readable, new ByPrefix<>(tokens), sender);

        Storage web = new WebStorage(webClient, config);
        ImmutableMap.Builder<String, Storage> storages = ImmutableMap.<String, Storage>builder()
                .put(FileLocation.LOCAL_SCHEME, new LocalStorage(readable, writable))
                .put("https", web)
                .put("http", web);
        objectStores.forEach((scheme, factory) -> storages.put(scheme, new ObjectStorage(factory)));
        byScheme = storages.buildOrThrow();

        Stream.concat(readable.prefixes().stream(), writable.prefixes().stream()).forEach(prefix -> checkArgument(
                find(prefix).isPresent(),
                "No file system is enabled for %s. Set fs.s3.enabled, fs.gcs.enabled or fs.azure.enabled in raster.properties",
                prefix));
        writable.prefixes().forEach(prefix -> checkArgument(!prefix.isWeb(), "raster.writable-locations cannot hold the web location %s", prefix));
    }

    Storage get(FileLocation location)
    {
        return find(location).orElseThrow();
    }

    private Optional<Storage> find(FileLocation location)
    {
        return ofArchives.find(location).or(() -> Optional.ofNullable(byScheme.get(location.scheme())));
    }

    Address withoutToken(Address address)
    {
        return webClient.withoutToken(address);
    }
}
