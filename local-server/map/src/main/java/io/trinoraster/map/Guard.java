package io.trinoraster.map;

import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.regex.Pattern;

import static java.nio.charset.StandardCharsets.UTF_8;

/**
 * Keeps other web pages and other users of this machine from running SQL.
 */
final class Guard
{
    private static final SecureRandom RANDOM = new SecureRandom();
    // Any port, so that a tunnel may lead here
    private static final Pattern LOOPBACK = Pattern.compile("(127\\.0\\.0\\.1|localhost)(:[0-9]{1,5})?");

    private final String token = newSecret();

    static String newSecret()
    {
        byte[] bytes = new byte[16];
        RANDOM.nextBytes(bytes);
        return HexFormat.of().formatHex(bytes);
    }

    String token()
    {
        return token;
    }

    /**
     * False for a page whose own name has been pointed at this machine.
     */
    static boolean namesLoopback(Request request)
    {
        return request.header("Host").filter(LOOPBACK.asMatchPredicate()).isPresent();
    }

    static String ownOrigin(Request request)
    {
        return "http://" + request.header("Host").orElseThrow();
    }

    boolean admits(Request request)
    {
        return MessageDigest.isEqual(request.path().getFirst().getBytes(UTF_8), token.getBytes(UTF_8))
                && request.header("Origin").map(ownOrigin(request)::equals).orElse(true);
    }
}
