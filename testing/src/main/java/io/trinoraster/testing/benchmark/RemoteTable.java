package io.trinoraster.testing.benchmark;

import com.google.common.collect.Maps;
import io.trinoraster.local.client.Sql;
import io.trinoraster.testing.S3Server;

import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;

import static io.trinoraster.local.client.Sql.literal;
import static java.util.stream.Collectors.joining;

/**
 * A table in S3. It is written through the S3 test service, and read from the {@link DistantStore}.
 */
final class RemoteTable
{
    private static final String BUCKET = "tables";
    private static final String TABLE = "default.remote_chips";

    private final Map<String, String> settings = new HashMap<>();
    private int catalogs;

    /**
     * @param folder holds the server's {@code etc}
     */
    RemoteTable(Sql sql, Path folder, DistantStore store, String rows)
    {
        try (S3Server s3 = S3Server.start(BUCKET); Reader localCatalog = Files.newBufferedReader(folder.resolve("etc/catalog/raster.properties"))) {
            Properties local = new Properties();
            local.load(localCatalog);
            settings.putAll(Maps.fromProperties(local));
            settings.remove("connector.name");
            settings.putAll(s3.trinoProperties());
            sql.execute("CREATE TABLE %s WITH (location = 's3://%s/chips') AS %s".formatted(inNewCatalog(sql), BUCKET, rows));
            store.addBucket(BUCKET, Files.move(s3.bucket(BUCKET), folder.resolve(BUCKET)));
            settings.put("s3.endpoint", store.endpoint().toString());
        }
        catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /**
     * The table's name in a catalog that has just been made. Metadata, manifests and footers are cached by catalog, so it has none of them.
     */
    String inNewCatalog(Sql sql)
    {
        sql.execute("DROP CATALOG IF EXISTS remote_" + catalogs++);
        sql.execute("CREATE CATALOG remote_%s USING raster WITH (%s)".formatted(
                catalogs,
                settings.entrySet().stream().map(setting -> "\"%s\" = %s".formatted(setting.getKey(), literal(setting.getValue()))).collect(joining(", "))));
        return "remote_%s.%s".formatted(catalogs, TABLE);
    }
}
