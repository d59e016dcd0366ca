package io.trinoraster.connector.internals;

import com.azure.core.http.HttpClient;
import io.trino.filesystem.azure.AzureFileSystemFactory;
import io.trino.plugin.iceberg.IcebergMetadataFactory;
import io.trino.plugin.iceberg.catalog.TrinoCatalog;
import io.trino.plugin.iceberg.catalog.TrinoCatalogFactory;

import java.lang.reflect.Field;
import java.util.function.UnaryOperator;

/**
 * Wraps a part of one of Trino's objects, where Trino has no binding for it. The object must not be in use yet.
 */
public final class PrivateFields
{
    private PrivateFields() {}

    public static void wrapCatalogs(IcebergMetadataFactory metadata, UnaryOperator<TrinoCatalog> wrapper)
    {
        wrap(metadata, "catalogFactory", TrinoCatalogFactory.class, catalogs -> identity -> wrapper.apply(catalogs.create(identity)));
    }

    public static void wrapHttpClient(AzureFileSystemFactory fileSystems, UnaryOperator<HttpClient> wrapper)
    {
        wrap(fileSystems, "httpClient", HttpClient.class, wrapper);
    }

    private static <T> void wrap(Object owner, String name, Class<T> type, UnaryOperator<T> wrapper)
    {
        try {
            Field field = owner.getClass().getDeclaredField(name);
            field.setAccessible(true);
            field.set(owner, wrapper.apply(type.cast(field.get(owner))));
        }
        catch (ReflectiveOperationException e) {
            throw new LinkageError("%s has no field %s".formatted(owner.getClass().getSimpleName(), name), e);
        }
    }
}
