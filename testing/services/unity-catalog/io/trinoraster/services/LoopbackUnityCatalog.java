package io.trinoraster.services;

import com.linecorp.armeria.common.SessionProtocol;
import com.linecorp.armeria.server.Server;
import com.linecorp.armeria.server.ServerPort;
import io.unitycatalog.server.UnityCatalogServer;
import io.unitycatalog.server.model.AwsCredentials;
import io.unitycatalog.server.model.TemporaryCredentials;
import io.unitycatalog.server.security.SecurityConfiguration;
import io.unitycatalog.server.security.SecurityContext;
import io.unitycatalog.server.service.credential.CloudCredentialVendor;
import io.unitycatalog.server.service.credential.CredentialContext;
import io.unitycatalog.server.utils.ServerProperties;

import java.lang.reflect.Field;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/**
 * Starts the open-source Unity Catalog server from server.properties, and writes a token for each user to a file of that name.
 * Arguments: the port, then the users.
 */
public final class LoopbackUnityCatalog
{
    private LoopbackUnityCatalog() {}

    public static void main(String[] arguments)
            throws Exception
    {
        int port = Integer.parseInt(arguments[0]);
        Path keys = Path.of("keys");
        ServerProperties properties = new ServerProperties("server.properties");
        UnityCatalogServer catalog = UnityCatalogServer.builder()
                .port(port)
                .configurationFolder(keys)
                .serverProperties(properties)
                .credentialOperations(new ExpiringVendor(properties))
                .build();

        // The server binds every interface, and has no setting for the host
        Server server = (Server) field(catalog, "server").get(catalog);
        Object config = field(server.config(), "delegate").get(server.config());
        field(config, "ports").set(config, List.of(new ServerPort(new InetSocketAddress(InetAddress.getByName("127.0.0.1"), port), SessionProtocol.HTTP)));
        if (!server.config().ports().stream().allMatch(bound -> bound.localAddress().getAddress().isLoopbackAddress())) {
            throw new IllegalStateException("The server would listen beyond loopback");
        }

        SecurityContext security = new SecurityContext(keys, SecurityConfiguration.load(properties, keys), "server", "internal");
        for (String user : List.of(arguments).subList(1, arguments.length)) {
            Files.writeString(Path.of(user), security.createAccessToken(user, Duration.ofDays(1)));
        }
        catalog.start();
        Thread.currentThread().join();
    }

    private static Field field(Object owner, String name)
            throws NoSuchFieldException
    {
        Field field = owner.getClass().getDeclaredField(name);
        field.setAccessible(true);
        return field;
    }

    /**
     * Stands in for AWS's token service. It vends the S3 server's keys for an hour, and for no time while the file "short-lived" exists.
     */
    private static final class ExpiringVendor
            extends CloudCredentialVendor
    {
        ExpiringVendor(ServerProperties properties)
        {
            super(properties);
        }

        @Override
        public TemporaryCredentials vendCredential(CredentialContext context)
        {
            Duration life = Files.exists(Path.of("short-lived")) ? Duration.ZERO : Duration.ofHours(1);
            return new TemporaryCredentials()
                    .awsTempCredentials(new AwsCredentials().accessKeyId(System.getenv("AWS_ACCESS_KEY_ID")).secretAccessKey(System.getenv("AWS_SECRET_ACCESS_KEY")).sessionToken("local-session"))
                    .expirationTime(System.currentTimeMillis() + life.toMillis());
        }
    }
}
