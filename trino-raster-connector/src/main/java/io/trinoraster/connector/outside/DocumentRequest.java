package io.trinoraster.connector.outside;

import com.google.common.collect.ImmutableMap;

import java.util.Map;
import java.util.Optional;

/**
 * Asks for a file, or a web service's answer, in one piece.
 *
 * @param postedJson makes it a POST
 */
public record DocumentRequest(Address address, Map<String, String> headers, Optional<String> postedJson)
{
    public DocumentRequest
    {
        headers = ImmutableMap.copyOf(headers);
    }

    public static DocumentRequest of(Address address)
    {
        return new DocumentRequest(address, ImmutableMap.of(), Optional.empty());
    }

    @Override
    public String toString()
    {
        return address.toString();
    }
}
