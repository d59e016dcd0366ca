package io.trinoraster.testing.server;

import com.google.common.collect.ImmutableMap;
import io.trinoraster.local.client.Sql;
import io.trinoraster.testing.RecordingProxy.Fault;
import io.trinoraster.testing.S3Server;
import io.trinoraster.testing.TestServer;
import org.junit.jupiter.api.Test;

import java.util.List;
import java.util.concurrent.atomic.AtomicReference;

import static org.assertj.core.api.Assertions.assertThat;

final class TestS3Server
{
    @Test
    void testTrinoIcebergPluginRetriesFaults()
    {
        try (S3Server s3 = S3Server.start("warehouse");
                TestServer server = TestServer.start(setup -> setup
                        .plugin("iceberg", TestServer.trinoIcebergPlugin())
                        .catalogLikeRaster("iceberg", s3.trinoProperties())
                        .catalog("iceberg", ImmutableMap.of("connector.name", "iceberg", "iceberg.jdbc-catalog.default-warehouse-dir", "s3://warehouse/tables", "s3.socket-timeout", "10s", "s3.max-error-retries", "3", "iceberg.metadata-cache.enabled", "false")));
                Sql sql = server.newSchema("iceberg")) {
            sql.execute("CREATE TABLE numbers AS SELECT x FROM UNNEST(sequence(1, 100)) t(x)");
            assertThat(s3.bucket("warehouse")).isDirectoryRecursivelyContaining("glob:**.parquet");

            for (Fault fault : List.of(Fault.UNAVAILABLE, Fault.STALL)) {
                s3.proxy().reset();
                AtomicReference<Fault> pending = new AtomicReference<>(fault);
                s3.proxy().injectFaults(request -> request.target().endsWith(".parquet") ? pending.getAndSet(Fault.NONE) : Fault.NONE);
                assertThat(sql.value("SELECT sum(x) FROM numbers")).isEqualTo(5050L);
                assertThat(s3.proxy().requests()).filteredOn(request -> request.target().endsWith(".parquet")).hasSizeGreaterThan(1);
            }

            s3.proxy().injectFaults(request -> request.target().endsWith(".parquet") ? Fault.CUT_SHORT : Fault.NONE);
            sql.assertFails("SELECT sum(x) FROM numbers", "ICEBERG_CANNOT_OPEN_SPLIT", ".parquet");
        }
    }
}
