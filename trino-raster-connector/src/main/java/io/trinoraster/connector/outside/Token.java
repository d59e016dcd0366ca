package io.trinoraster.connector.outside;

import com.google.common.base.Splitter;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

/**
 * A secret that goes with a web request, in its header or its query. It knows its own text in what a server sends back.
 */
final class Token
{
    // Checked early, because the JDK's complaints about a header or an address quote it. A shorter secret could occur in a document by chance
    static final String BEARER_FORM = "[!-~]{8,}";
    static final String QUERY_FORM = "(?=.*=[^&]{8})\\??(?:[\\w.~!$&'()*+,;=:@/-]|%\\p{XDigit}{2})++";

    private static final String REDACTED = "REDACTED-TOKEN";
    private static final Splitter PARAMETERS = Splitter.on('&').omitEmptyStrings();

    static final Token NONE = new Token(Optional.empty(), "");

    private final Optional<String> bearer;
    private final List<String> parameters;
    private final Optional<Pattern> secret;
    private final List<Pattern> longParameters;

    private Token(Optional<String> bearer, String query)
    {
        this.bearer = requireNonNull(bearer, "bearer is null");
        this.parameters = PARAMETERS.splitToList(query);
        // The short parameters of a signed query are its dates and rights
        this.secret = bearer.or(() -> parameters.stream().map(parameter -> parameter.substring(parameter.indexOf('=') + 1)).max(Comparator.comparingInt(String::length)))
                .map(Token::inAnySpelling);
        this.longParameters = parameters.stream().filter(parameter -> parameter.matches(QUERY_FORM)).map(Token::inAnySpelling).toList();
    }

    static Token ofBearer(String token)
    {
        return new Token(Optional.of(token), "");
    }

    static Token ofQuery(String query)
    {
        return new Token(Optional.empty(), query.startsWith("?") ? query.substring(1) : query);
    }

    // A server may escape a character once, twice or not at all
    private static Pattern inAnySpelling(String secret)
    {
        return Pattern.compile(FileLocation.unescape(secret).chars()
                .mapToObj(character -> Character.isLetterOrDigit(character) ? Character.toString(character) : "(?:\\\\?\\x{%1$x}|(?i:%%(?:25)?%1$02x))".formatted(character))
                .collect(joining()));
    }

    Optional<String> authorization()
    {
        return bearer.map(token -> "Bearer " + token);
    }

    String addTo(String query)
    {
        return Stream.concat(PARAMETERS.splitToStream(removeFrom(query)), parameters.stream()).collect(joining("&"));
    }

    /**
     * The query without this token, if a server has repeated it there.
     */
    String removeFrom(String query)
    {
        String redacted = redact(query);
        if (!redacted.contains(REDACTED)) {
            return query;
        }
        return PARAMETERS.splitToStream(redacted)
                .filter(parameter -> !parameter.contains(REDACTED) && !parameters.contains(parameter))
                .collect(joining("&"));
    }

    String redact(String text)
    {
        if (secret.stream().noneMatch(pattern -> pattern.matcher(text).find())) {
            return text;
        }
        // The longest value shows that the query was repeated, but it may be a user's name beside a shorter key
        String redacted = text;
        for (Pattern parameter : longParameters) {
            redacted = parameter.matcher(redacted).replaceAll(REDACTED);
        }
        return secret.orElseThrow().matcher(redacted).replaceAll(REDACTED);
    }

    byte[] redact(byte[] text)
    {
        return secret.isEmpty() ? text : redact(new String(text, ISO_8859_1)).getBytes(ISO_8859_1);
    }
}
