package io.trinoraster.testing;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import io.trinoraster.local.server.ChildProcess;
import io.trinoraster.local.server.Scratch;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

import static com.google.common.io.MoreFiles.createParentDirectories;
import static io.trinoraster.local.server.ChildProcess.LOOPBACK;

/**
 * S3Proxy on loopback, with its objects in a scratch folder and a {@link RecordingProxy} in front of it.
 */
public final class S3Server
        implements AutoCloseable
{
    public static final String ACCESS_KEY = "local-access-key";
    public static final String SECRET_KEY = "local-secret-key";
    public static final String REGION = "us-east-1";

    private final Scratch scratch = Scratch.create();
    private final ChildProcess process;
    private final RecordingProxy proxy;

    private S3Server()
            throws IOException
    {
        int port = ChildProcess.freePort();
        Path properties = Files.writeString(scratch.path().resolve("s3proxy.properties"),
                """
                s3proxy.endpoint=http://%s:%s
                s3proxy.authorization=aws-v2-or-v4
                s3proxy.identity=%s
                s3proxy.credential=%s
                s3proxy.ignore-unknown-headers=true
                jclouds.provider=filesystem-nio2
                jclouds.identity=unused
                jclouds.credential=unused
                jclouds.filesystem.basedir=%s
                """.formatted(LOOPBACK, port, ACCESS_KEY, SECRET_KEY, scratch.folder("buckets")));
        process = Service.S3PROXY.start(scratch.path(), ImmutableMap.of(), ImmutableList.of("-Xmx512m", "org.gaul.s3proxy.Main", "--properties", properties.toString()));
        process.await(() -> ChildProcess.isListening(port));
        proxy = new RecordingProxy(port);
    }

    public static S3Server start(String... buckets)
    {
        try {
            S3Server server = new S3Server();
            for (String bucket : buckets) {
                server.bucket(bucket);
            }
            return server;
        }
        catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public URI endpoint()
    {
        return URI.create("http://%s:%s".formatted(LOOPBACK, proxy.port()));
    }

    /**
     * The settings for a catalog or for {@code raster.properties}.
     */
    public Map<String, String> trinoProperties()
    {
        return ImmutableMap.of(
                "fs.s3.enabled", "true",
                "s3.endpoint", endpoint().toString(),
                "s3.region", REGION,
                "s3.path-style-access", "true",
                "s3.aws-access-key", ACCESS_KEY,
                "s3.aws-secret-key", SECRET_KEY);
    }

    /**
     * The folder that holds a bucket's objects as files. It is created if need be.
     */
    public Path bucket(String name)
    {
        return scratch.folder("buckets/" + name);
    }

    /**
     * Stores an object, and returns its location.
     */
    public String put(String bucket, String key, byte[] content)
    {
        Path file = bucket(bucket).resolve(key);
        try {
            createParentDirectories(file);
            Files.write(file, content);
        }
        catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return "s3://%s/%s".formatted(bucket, key);
    }

    public RecordingProxy proxy()
    {
        return proxy;
    }

    @Override
    public void close()
    {
        proxy.close();
        process.close();
        scratch.close();
    }
}
