package io.trinoraster.testing.files;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import io.airlift.units.DataSize;
import io.opentelemetry.api.OpenTelemetry;
import io.trino.filesystem.s3.S3FileSystemConfig;
import io.trino.filesystem.s3.S3FileSystemFactory;
import io.trino.filesystem.s3.S3FileSystemStats;
import io.trinoraster.connector.outside.Address;
import io.trinoraster.connector.outside.Archive;
import io.trinoraster.connector.outside.ArchiveConfig;
import io.trinoraster.connector.outside.DocumentRequest;
import io.trinoraster.connector.outside.OutsideFiles;
import io.trinoraster.connector.outside.PendingFile;
import io.trinoraster.connector.outside.RasterNodeConfig;
import io.trinoraster.connector.outside.WriteMode;
import io.trinoraster.testing.RecordingProxy.Fault;
import io.trinoraster.testing.S3Server;
import org.junit.jupiter.api.Test;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import java.util.Random;

import static io.airlift.units.DataSize.Unit.MEGABYTE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

final class TestS3Archive
{
    @Test
    void testFileOfManyPartsAppearsWholeOrNotAtAll()
            throws IOException
    {
        byte[] content = new byte[9 << 20];
        new Random(1).nextBytes(content);
        try (S3Server s3 = S3Server.start("images")) {
            S3FileSystemFactory factory = new S3FileSystemFactory(OpenTelemetry.noop(), config(s3), new S3FileSystemStats());
            try {
                List<String> bucket = ImmutableList.of("s3://images");
                Archive archive = new Archive("images", new ArchiveConfig().setLocations(bucket), Optional.of(factory));
                OutsideFiles files = new OutsideFiles(new RasterNodeConfig().setWritableLocations(bucket), ImmutableMap.of(), ImmutableSet.of(archive));
                DocumentRequest file = DocumentRequest.of(Address.ofLocation(s3.put("images", "large", new byte[] {7})));

                assertThatThrownBy(() -> write(files, content, WriteMode.CREATE)).hasMessageContaining("File already exists");
                s3.proxy().injectFaults(request -> request.target().contains("partNumber=2") ? Fault.UNAVAILABLE : Fault.NONE);
                assertThatThrownBy(() -> write(files, content, WriteMode.OVERWRITE)).hasMessageContaining("Cannot write s3://images/large");
                assertThat(files.fetch(file).content()).hasBinaryContent(new byte[] {7});

                s3.proxy().reset();
                write(files, content, WriteMode.OVERWRITE);
                assertThat(files.fetch(file).content().readAllBytes()).isEqualTo(content);
            }
            finally {
                factory.destroy();
            }
        }
    }

    private static S3FileSystemConfig config(S3Server s3)
    {
        return new S3FileSystemConfig()
                .setEndpoint(s3.endpoint().toString())
                .setRegion(S3Server.REGION)
                .setPathStyleAccess(true)
                .setAwsAccessKey(S3Server.ACCESS_KEY)
                .setAwsSecretKey(S3Server.SECRET_KEY)
                .setMaxErrorRetries(1)
                .setStreamingPartSize(DataSize.of(5, MEGABYTE));
    }

    private static void write(OutsideFiles files, byte[] content, WriteMode mode)
            throws IOException
    {
        try (PendingFile file = files.create("s3://images", "large", mode)) {
            Files.write(file.draft(), content);
            file.commit();
        }
    }
}
