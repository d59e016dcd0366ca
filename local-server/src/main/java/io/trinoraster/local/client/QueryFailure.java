package io.trinoraster.local.client;

import java.sql.SQLException;

public final class QueryFailure
        extends RuntimeException
{
    private static final long serialVersionUID = 1;

    private final String errorName;
    private final String errorType;
    private final String serverMessage;

    QueryFailure(String sql, String errorName, String errorType, String serverMessage, SQLException cause)
    {
        super("%s: %s\nin: %s".formatted(errorName, serverMessage, sql), cause.getCause());
        this.errorName = errorName;
        this.errorType = errorType;
        this.serverMessage = serverMessage;
    }

    public String errorName()
    {
        return errorName;
    }

    /**
     * USER_ERROR, EXTERNAL, INSUFFICIENT_RESOURCES or INTERNAL_ERROR.
     */
    public String errorType()
    {
        return errorType;
    }

    public String serverMessage()
    {
        return serverMessage;
    }
}
