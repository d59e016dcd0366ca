package io.trinoraster.connector.outside;

import io.trino.filesystem.TrinoFileSystemFactory;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.collect.ImmutableList.toImmutableList;

/**
 * Prefixes that are read with settings of their own, and with none of the node's credentials.
 *
 * @param setting {@code raster.archive.NAME}
 * @param s3 present if it has a location in S3
 */
public record Archive(String setting, ArchiveConfig config, Optional<TrinoFileSystemFactory> s3)
{
    public Archive
    {
        List<FileLocation> prefixes = prefixes(config);
        prefixes.forEach(prefix -> checkArgument(prefix.isWeb() || isInS3(prefix), "%s.locations takes S3 and web locations, not %s", setting, prefix));
        long tokens = Stream.of(config.getBearerToken(), config.getQueryToken(), config.getTokenService()).filter(Optional::isPresent).count();
        checkArgument(tokens <= 1, "%s takes only one of bearer-token, query-token and token-service", setting);
        checkArgument(tokens == 0 || prefixes.stream().anyMatch(FileLocation::isWeb), "%s has a token but no web location", setting);
        checkArgument(config.getTokenServiceKey().isEmpty() || config.getTokenService().isPresent(), "%s has a token-service-key but no token-service", setting);
        checkArgument(config.getTokenService().stream().map(FileLocation::parse).allMatch(FileLocation::isWeb), "%s.token-service must be a web address", setting);
        checkForm(config.getBearerToken(), Token.BEARER_FORM, setting + ".bearer-token must be the token alone, of 8 characters or more, without spaces or the word Bearer");
        checkForm(config.getTokenServiceKey(), Token.BEARER_FORM, setting + ".token-service-key must be the key alone, of 8 characters or more, without spaces");
        checkForm(config.getQueryToken(), Token.QUERY_FORM, setting + ".query-token must have the form name=value&name=value, escaped as in a URL, with a value of 8 characters or more");
    }

    private static void checkForm(Optional<String> secret, String form, String message)
    {
        checkArgument(secret.stream().allMatch(value -> value.matches(form)), message);
    }

    public static boolean usesS3(ArchiveConfig config)
    {
        return prefixes(config).stream().anyMatch(Archive::isInS3);
    }

    private static boolean isInS3(FileLocation location)
    {
        return location.scheme().equals("s3");
    }

    private static List<FileLocation> prefixes(ArchiveConfig config)
    {
        return config.getLocations().stream().map(FileLocation::parse).collect(toImmutableList());
    }

    List<FileLocation> prefixes()
    {
        return prefixes(config);
    }

    TokenSource tokens(HttpSender sender)
    {
        if (config.getTokenService().isPresent()) {
            return new ContainerTokens(FileLocation.parse(config.getTokenService().orElseThrow()), config.getTokenServiceKey(), sender);
        }
        return new TokenSource.Fixed(config.getBearerToken().map(Token::ofBearer).or(() -> config.getQueryToken().map(Token::ofQuery)).orElse(Token.NONE));
    }
}
