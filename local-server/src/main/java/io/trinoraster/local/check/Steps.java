package io.trinoraster.local.check;

import com.google.common.collect.ImmutableList;

import java.io.PrintWriter;
import java.sql.SQLException;
import java.util.List;

import static com.google.common.base.Throwables.getRootCause;
import static java.util.Objects.requireNonNull;

/**
 * Prints one line for each step of a check.
 */
final class Steps
{
    interface Step
    {
        void run()
                throws SQLException;
    }

    private final PrintWriter out;
    private final List<String> secrets;

    private boolean anyFailed;

    /**
     * @param secrets those of the connection, which the driver's errors may quote
     */
    Steps(PrintWriter out, List<String> secrets)
    {
        this.out = requireNonNull(out, "out is null");
        this.secrets = ImmutableList.copyOf(secrets);
    }

    /**
     * Returns whether the step succeeded.
     */
    boolean run(String name, Step step)
    {
        try {
            step.run();
            print("ok", name);
            return true;
        }
        catch (SQLException e) {
            fail(name, e);
            return false;
        }
    }

    void fail(String name, SQLException failure)
    {
        anyFailed = true;
        String reason = String.valueOf(failure.getMessage()).replaceFirst("^Query failed \\(#\\w+\\): ", "");
        // For a server that cannot be reached, the driver says only "Error executing query"
        if (failure.getErrorCode() == 0 && failure.getCause() != null) {
            reason += ": " + getRootCause(failure).getMessage();
        }
        for (String secret : secrets) {
            reason = reason.replace(secret, "[redacted]");
        }
        print("FAILED", name + ": " + reason);
    }

    void skip(String name, String reason)
    {
        print("skipped", name + ": " + reason);
    }

    boolean anyFailed()
    {
        return anyFailed;
    }

    private void print(String outcome, String text)
    {
        out.printf("%-8s%s%n", outcome, text.replaceAll("[\\s\\p{Cntrl}]+", " "));
        out.flush();
    }
}
