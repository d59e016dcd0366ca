package io.trinoraster.connector.storage;

import com.google.common.reflect.Reflection;
import io.trino.plugin.iceberg.catalog.TrinoCatalog;
import io.trinoraster.connector.geometry.RespelledTable;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.Transaction;

import java.lang.reflect.InvocationTargetException;

/**
 * Mends the tables and transactions that a catalog gives to Trino's Iceberg connector, where that would fail on them before {@link StorageMetadata} has a say.
 */
final class StorageCatalog
{
    private StorageCatalog() {}

    static TrinoCatalog around(TrinoCatalog catalog)
    {
        return Reflection.newProxy(TrinoCatalog.class, (_, method, arguments) -> {
            if (method.getName().equals("newTransaction") && arguments[0] instanceof RespelledTable table) {
                table.checkWritable();
            }
            Object result;
            try {
                result = method.invoke(catalog, arguments);
            }
            catch (InvocationTargetException e) {
                throw e.getCause();
            }
            if (method.getName().equals("newCreateOrReplaceTableTransaction")) {
                // The properties of a replaced table carry over, and may name raster columns that are gone
                RasterTableSettings.update(((Transaction) result).table());
            }
            return result instanceof BaseTable table ? RespelledTable.ifNeeded(table) : result;
        });
    }
}
