package io.trinoraster.connector.changes;

import io.trino.plugin.iceberg.delete.DeletionVector;

/**
 * A data file and the positions of the rows that a statement deletes or updates in it.
 */
record ChangedFile(String path, int specId, String partitionJson, SourceFile source, DeletionVector.Builder removedRows) {}
