package io.trinoraster.local.demo;

import io.trinoraster.local.client.ResultText;
import io.trinoraster.local.client.Sql;
import io.trinoraster.local.client.Sql.Result;

import java.io.PrintStream;

/**
 * Runs statements, and prints each with its result.
 */
record Transcript(Sql sql, PrintStream output)
{
    Result show(String title, String statement)
    {
        announce(title, statement);
        Result result = sql.execute(statement);
        if (result.columns().isEmpty()) {
            output.println(result.updateCount() > 0 ? "  %s rows".formatted(result.updateCount()) : "  done");
        }
        else {
            output.println("  " + ResultText.row(result.columns()));
            result.rows().forEach(row -> output.println("  " + ResultText.row(row)));
        }
        return result;
    }

    void announce(String title, String statement)
    {
        output.printf("%n-- %s%n%s;%n", title, statement);
    }
}
