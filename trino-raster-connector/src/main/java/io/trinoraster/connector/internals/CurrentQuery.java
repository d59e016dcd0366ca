package io.trinoraster.connector.internals;

import java.util.Optional;
import java.util.regex.Pattern;

/**
 * The query that this thread works for. Trino tells a function nothing of it, but names its worker threads after their task.
 * The threads of background requests repeat the name of the one that started them.
 */
public final class CurrentQuery
{
    private static final Pattern QUERY_ID = Pattern.compile("\\d{8}_\\d{6}_\\d{5}_[a-z0-9]{5}");
    private static final ThreadLocal<Parsed> LAST = new ThreadLocal<>();

    private record Parsed(String threadName, Optional<String> queryId) {}

    private CurrentQuery() {}

    public static Optional<String> id()
    {
        String name = Thread.currentThread().getName();
        Parsed parsed = LAST.get();
        if (parsed == null || !parsed.threadName().equals(name)) {
            parsed = new Parsed(name, QUERY_ID.matcher(name).results().map(result -> result.group()).findFirst());
            LAST.set(parsed);
        }
        return parsed.queryId();
    }

    /**
     * Differs from one split or task of this thread to the next.
     */
    public static Object work()
    {
        return Thread.currentThread().getName();
    }
}
