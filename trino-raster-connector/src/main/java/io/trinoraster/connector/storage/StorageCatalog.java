package io.trinoraster.connector.storage;

import io.trino.plugin.iceberg.catalog.TrinoCatalog;
import io.trinoraster.connector.geometry.RespelledTable;
import io.trinoraster.connector.internals.CatalogHooks;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.Table;
import org.apache.iceberg.Transaction;

/**
 * Mends the tables and transactions that a catalog gives to Trino's Iceberg connector, where that would fail on them before {@link StorageMetadata} has a say.
 */
final class StorageCatalog
        extends CatalogHooks
{
    private StorageCatalog(TrinoCatalog catalog)
    {
        super(catalog);
    }

    static TrinoCatalog around(TrinoCatalog catalog)
    {
        return new StorageCatalog(catalog).asCatalog();
    }

    @Override
    protected Transaction createOrReplace(NewTable table)
    {
        Transaction transaction = super.createOrReplace(table);
        // The properties of a replaced table carry over, and may name raster columns that are gone
        RasterTableSettings.update(transaction.table());
        return transaction;
    }

    @Override
    protected Transaction beginWrite(Table table)
    {
        if (table instanceof RespelledTable respelled) {
            respelled.checkWritable();
        }
        return super.beginWrite(table);
    }

    @Override
    protected BaseTable loaded(BaseTable table)
    {
        return RespelledTable.ifNeeded(table);
    }
}
