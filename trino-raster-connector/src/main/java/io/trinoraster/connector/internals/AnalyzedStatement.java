package io.trinoraster.connector.internals;

import java.util.Arrays;

/**
 * Trino makes the same calls to a connector for an UPDATE as for a MERGE that only updates, so only the analyzer's own stack tells them apart.
 */
public enum AnalyzedStatement
{
    DELETE("visitDelete"),
    UPDATE("visitUpdate"),
    MERGE("visitMerge");

    private final String analyzerMethod;

    AnalyzedStatement(String analyzerMethod)
    {
        this.analyzerMethod = analyzerMethod;
    }

    public static AnalyzedStatement onThisThread()
    {
        return StackWalker.getInstance()
                .walk(frames -> frames
                        .flatMap(frame -> Arrays.stream(values()).filter(statement -> statement.analyzerMethod.equals(frame.getMethodName())))
                        .findFirst())
                .orElseThrow(() -> new IllegalStateException("No DELETE, UPDATE or MERGE is being analyzed"));
    }
}
