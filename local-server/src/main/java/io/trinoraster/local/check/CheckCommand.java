package io.trinoraster.local.check;

import com.google.common.base.Splitter;
import io.trinoraster.local.server.ServerCommand;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import java.util.stream.Stream;

import static java.util.Locale.ENGLISH;

@Command(name = "trino-raster check", description = "Tries a schema of a unity catalog through a running Trino, and prints one line for each step.")
public final class CheckCommand
        implements Callable<Integer>
{
    private static final Pattern SECRET_PARAMETER = Pattern.compile("(?i)\\w*(?:password|token|credentials)=([^&]+)");

    @Spec
    private CommandSpec command;

    @Parameters(paramLabel = "CATALOG.SCHEMA", description = "The Trino catalog, and a schema in it")
    private String target;

    @Option(names = "--port", description = "Of a Trino on this machine (default: ${DEFAULT-VALUE})")
    private int port = 8080;

    @Option(names = "--url", paramLabel = "URL", description = "The JDBC URL of any other Trino, such as jdbc:trino://host:443?SSL=true. A password is taken from TRINO_PASSWORD")
    private Optional<String> url = Optional.empty();

    @Option(names = "--user", description = "The Trino user (default: ${DEFAULT-VALUE})")
    private String user = System.getProperty("user.name");

    @Option(names = "--write", description = "Also try the writes, in a managed Iceberg table that is dropped again")
    private boolean write;

    @Option(names = "--write-delta", paramLabel = "LOCATION", description = "Also try the writes in an external Delta table, in a new folder under LOCATION")
    private Optional<String> deltaLocation = Optional.empty();

    @Option(names = {"-h", "--help"}, usageHelp = true, description = "Show this help")
    private boolean help;

    public static void main(String[] arguments)
    {
        System.exit(ServerCommand.execute(new CheckCommand(), arguments));
    }

    @Override
    public Integer call()
    {
        List<String> names = Splitter.on('.').splitToList(target.toLowerCase(ENGLISH));
        if (names.size() != 2 || names.contains("")) {
            throw new ParameterException(command.commandLine(), "Expected CATALOG.SCHEMA, such as unity.geo, but got " + target);
        }
        String address = url.orElse("jdbc:trino://127.0.0.1:" + port);
        Optional<String> password = Optional.ofNullable(System.getenv("TRINO_PASSWORD")).filter(text -> !text.isEmpty());
        Properties properties = new Properties();
        // The driver refuses a setting that it is given twice
        if (!address.matches(".*[?&]user=.*")) {
            properties.setProperty("user", user);
        }
        password.filter(_ -> url.isPresent()).ifPresent(text -> properties.setProperty("password", text));

        List<String> secrets = Stream.concat(password.stream(), SECRET_PARAMETER.matcher(address).results().map(match -> match.group(1))).toList();
        Steps steps = new Steps(command.commandLine().getOut(), secrets);
        try (Connection connection = DriverManager.getConnection(address, properties)) {
            SchemaCheck check = new SchemaCheck(connection, steps, names.getFirst(), names.getLast());
            if (check.enter()) {
                check.read();
                if (write) {
                    check.writeIceberg();
                }
                deltaLocation.ifPresent(check::writeDelta);
            }
        }
        catch (SQLException e) {
            steps.fail(SchemaCheck.CONNECT, e);
        }
        return steps.anyFailed() ? 1 : 0;
    }
}
