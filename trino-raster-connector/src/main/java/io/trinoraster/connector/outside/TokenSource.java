package io.trinoraster.connector.outside;

import java.io.IOException;

/**
 * Gives the token for each web location of an archive.
 */
interface TokenSource
{
    Token token(FileLocation location)
            throws IOException;

    /**
     * Told when a server has refused a token. Returns whether another can be had.
     */
    default boolean renew(FileLocation location, Token refused)
    {
        return false;
    }

    /**
     * The query of an address, without what this source will add to it.
     */
    String removeFrom(String query);

    record Fixed(Token token)
            implements TokenSource
    {
        @Override
        public Token token(FileLocation location)
        {
            return token;
        }

        @Override
        public String removeFrom(String query)
        {
            return token.removeFrom(query);
        }
    }
}
