package io.trinoraster.local.server;

import com.google.common.base.Splitter;
import com.google.common.base.Stopwatch;
import com.google.common.io.Resources;
import io.airlift.log.Logger;
import io.trino.jdbc.TrinoDriver;
import io.trinoraster.local.client.Sql;

import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.List;

import static com.google.common.reflect.Reflection.initialize;
import static java.nio.charset.StandardCharsets.UTF_8;

/**
 * Typical statements that the coordinator runs before it says that it is ready, so that Trino's classes are loaded and compiled.
 * Their tables are in a catalog of their own, inside the coordinator's folder, which each start empties.
 */
final class WarmUpStatements
{
    static final String CATALOG = "local_server_warm_up";
    static final String USER = "warm-up";

    private static final Logger log = Logger.get(WarmUpStatements.class);
    private static final int ROUNDS = 20;
    private static final Duration TIME_LIMIT = Duration.ofSeconds(12);

    private WarmUpStatements() {}

    /**
     * A failure, such as under a configuration that asks for passwords, only leaves the server cold.
     */
    static void run(URI server)
    {
        Stopwatch stopwatch = Stopwatch.createStarted();
        // A plugin may have been first to use JDBC, which then looked for drivers only in that plugin
        initialize(TrinoDriver.class);
        try (Sql sql = new Sql(server, USER, CATALOG, "default")) {
            read("warm-up-tables.sql").forEach(sql::execute);
            List<String> queries = read("warm-up-queries.sql");
            int count = 0;
            // Each query runs at least once, since that loads its classes
            while (count < queries.size() || (count < ROUNDS * queries.size() && stopwatch.elapsed().compareTo(TIME_LIMIT) < 0)) {
                sql.execute(queries.get(count++ % queries.size()));
            }
            log.info("Warmed up the server with %s queries in %s", count, stopwatch);
        }
        catch (IOException | RuntimeException e) {
            log.warn(e, "The warm-up failed, so the first queries will be slower");
        }
    }

    private static List<String> read(String name)
            throws IOException
    {
        return Splitter.onPattern(";\\R").trimResults().omitEmptyStrings().splitToList(Resources.toString(Resources.getResource(WarmUpStatements.class, name), UTF_8));
    }
}
