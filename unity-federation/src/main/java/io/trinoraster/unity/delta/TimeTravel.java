package io.trinoraster.unity.delta;

import com.google.common.collect.ImmutableSet;
import io.delta.kernel.internal.DeltaHistoryManager;
import io.delta.kernel.internal.SnapshotImpl;
import io.trino.spi.TrinoException;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorTableVersion;
import io.trino.spi.connector.PointerType;
import io.trino.spi.connector.SchemaTableName;
import io.trino.spi.type.DateType;
import io.trino.spi.type.LongTimestamp;
import io.trino.spi.type.LongTimestampWithTimeZone;
import io.trino.spi.type.TimestampType;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.function.Supplier;

import static io.trino.spi.StandardErrorCode.INVALID_ARGUMENTS;
import static io.trino.spi.StandardErrorCode.NOT_SUPPORTED;
import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.DateTimeEncoding.unpackMillisUtc;
import static io.trino.spi.type.IntegerType.INTEGER;
import static io.trino.spi.type.SmallintType.SMALLINT;
import static io.trino.spi.type.TinyintType.TINYINT;

/**
 * Finds the version that FOR VERSION AS OF or FOR TIMESTAMP AS OF means.
 */
final class TimeTravel
{
    private TimeTravel() {}

    static long version(ConnectorSession session, ConnectorTableVersion asked, Supplier<DeltaSnapshot> latest)
    {
        if (asked.getPointerType() == PointerType.TEMPORAL) {
            return versionAt(instant(asked, session.getTimeZoneKey().getZoneId()), latest.get());
        }
        if (!ImmutableSet.of(TINYINT, SMALLINT, INTEGER, BIGINT).contains(asked.getVersionType())) {
            throw new TrinoException(NOT_SUPPORTED, "A version of a Delta table is a number: FOR VERSION AS OF 3");
        }
        return (long) asked.getVersion();
    }

    private static long versionAt(Instant time, DeltaSnapshot latest)
    {
        SnapshotImpl snapshot = latest.snapshot();
        SchemaTableName name = latest.table().name();
        // Asked for the nearest commit that can still be read, if the time lies before or after all of them
        DeltaHistoryManager.Commit commit = DeltaErrors.reading(name, () -> DeltaHistoryManager.getActiveCommitAtTimestamp(
                latest.engine(), snapshot, snapshot.getLogPath(), time.toEpochMilli(), true, true, true, snapshot.getLogSegment().getAllCatalogCommits()));
        if (commit.getTimestamp() > time.toEpochMilli()) {
            throw new TrinoException(INVALID_ARGUMENTS, "Table %s has no version as of %s. Its earliest is of %s: see \"%s$history\""
                    .formatted(name, time, Instant.ofEpochMilli(commit.getTimestamp()), name.getTableName()));
        }
        return commit.getVersion();
    }

    private static Instant instant(ConnectorTableVersion asked, ZoneId zone)
    {
        Object value = asked.getVersion();
        return switch (asked.getVersionType()) {
            case DateType _ -> LocalDate.ofEpochDay((long) value).atStartOfDay(zone).toInstant();
            case TimestampType _ -> Instant.EPOCH.plus(value instanceof LongTimestamp wide ? wide.getEpochMicros() : (long) value, ChronoUnit.MICROS)
                    .atOffset(ZoneOffset.UTC)
                    .atZoneSimilarLocal(zone)
                    .toInstant();
            default -> Instant.ofEpochMilli(value instanceof LongTimestampWithTimeZone wide ? wide.getEpochMillis() : unpackMillisUtc((long) value));
        };
    }
}
