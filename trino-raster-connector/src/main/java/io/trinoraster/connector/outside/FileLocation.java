package io.trinoraster.connector.outside;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableSet;
import com.google.common.escape.Escaper;
import com.google.common.net.PercentEscaper;
import io.trinoraster.core.model.RasterException;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HexFormat;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

import static io.trinoraster.core.model.RasterException.Kind.DENIED;
import static io.trinoraster.core.model.RasterException.invalid;
import static java.lang.Math.max;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Locale.ENGLISH;
import static java.util.Objects.requireNonNullElse;

/**
 * A location in one spelling, without {@code .} or {@code ..}, so that what is checked is what is read.
 *
 * @param path from the root, without a slash at either end: a local name, an object's key, or the escaped path of a URL
 */
public record FileLocation(String scheme, String authority, String path)
{
    static final String LOCAL_SCHEME = "file";
    static final int MAX_LENGTH = 4096;

    private static final Set<String> WEB_SCHEMES = ImmutableSet.of("https", "http");
    public static final Set<String> AZURE_SCHEMES = ImmutableSet.of("abfs", "abfss", "wasb", "wasbs");
    private static final Pattern URI_PARTS = Pattern.compile("([A-Za-z][A-Za-z0-9+.-]*):(?://([^/]*))?(/.*)?", Pattern.DOTALL);
    private static final Pattern HOST = Pattern.compile("([\\w$.-]+|\\[[0-9A-Fa-f:.]+])(:\\d{1,5})?");
    private static final Pattern CONTAINER_AND_HOST = Pattern.compile("[\\w$.-]+@[\\w.-]+");
    private static final Pattern ESCAPES = Pattern.compile("(?:%\\p{XDigit}{2})++");
    private static final Pattern PERCENT_OF_ESCAPE = Pattern.compile("%(?=\\p{XDigit}{2})");
    static final Pattern STRAY_PERCENT = Pattern.compile("%(?!\\p{XDigit}{2})");
    // Some servers take these for a step up, though they do not look like one
    private static final Pattern DISGUISED_PARENT = Pattern.compile("(^|[/\\\\])\\.\\.($|[/\\\\;])");
    private static final Escaper URL_PATH_ESCAPER = new PercentEscaper("-._~!$&'()*+,;=:@/%", false);

    public static FileLocation parse(String text)
    {
        if (text.length() > MAX_LENGTH) {
            throw invalid("A location has at most %s characters, not %s", MAX_LENGTH, text.length());
        }
        if (text.startsWith("/")) {
            return local(text);
        }
        Matcher parts = URI_PARTS.matcher(text);
        if (!parts.matches()) {
            throw invalid("A location is a URI, such as s3://bucket/key or file:///folder/name, or an absolute path, not '%s'", text);
        }
        String scheme = parts.group(1).toLowerCase(ENGLISH);
        String authority = requireNonNullElse(parts.group(2), "");
        String path = requireNonNullElse(parts.group(3), "");
        return switch (scheme) {
            case LOCAL_SCHEME, "local" -> {
                if (!authority.isEmpty()) {
                    throw invalid("A local location has three slashes, as in file:///folder/name, unlike %s", text);
                }
                yield local(unescape(path));
            }
            case "s3a", "s3n" -> remote("s3", authority, path);
            case "https" -> web(scheme, authority, ":443", path);
            case "http" -> web(scheme, authority, ":80", path);
            default -> remote(scheme, authority, path);
        };
    }

    private static FileLocation local(String path)
    {
        if (path.indexOf('\0') >= 0) {
            throw invalid("A file name cannot hold the character NUL");
        }
        return new FileLocation(LOCAL_SCHEME, "", resolveDots(Splitter.on('/').omitEmptyStrings().split(path)));
    }

    private static FileLocation web(String scheme, String authority, String defaultPort, String path)
    {
        if (path.contains("?") || path.contains("#")) {
            throw invalid("A web location cannot have a query or a fragment, since credentials never come from SQL. Write ? and # in a name as %%3F and %%23");
        }
        String host = authority.toLowerCase(ENGLISH);
        if (host.endsWith(defaultPort)) {
            host = host.substring(0, host.length() - defaultPort.length());
        }
        return remote(scheme, host, URL_PATH_ESCAPER.escape(STRAY_PERCENT.matcher(path).replaceAll("%25")));
    }

    private static FileLocation remote(String scheme, String authority, String path)
    {
        // The message leaves the authority out, as it may hold a password
        if (!(AZURE_SCHEMES.contains(scheme) ? CONTAINER_AND_HOST : HOST).matcher(authority).matches()) {
            throw invalid("A %s location needs a bucket or host, with no user name or password: credentials never come from SQL", scheme);
        }
        String inner = CharMatcher.is('/').trimTrailingFrom(path.isEmpty() ? path : path.substring(1));
        FileLocation location = new FileLocation(scheme, authority, resolveDots(Splitter.on('/').split(inner)));
        if (DISGUISED_PARENT.matcher(unescape(location.path())).find()) {
            throw new RasterException(DENIED, "A location cannot hold '..' in an escaped form: " + location);
        }
        return location;
    }

    private static String resolveDots(Iterable<String> segments)
    {
        Deque<String> resolved = new ArrayDeque<>();
        for (String segment : segments) {
            if (segment.equals("..")) {
                resolved.pollLast();
            }
            else if (!segment.equals(".")) {
                resolved.addLast(segment);
            }
        }
        return String.join("/", resolved);
    }

    // A percent sign that starts no escape stands for itself, as in "100%.tif"
    static String unescape(String path)
    {
        return ESCAPES.matcher(path).replaceAll(escapes -> Matcher.quoteReplacement(new String(HexFormat.of().withPrefix("%").parseHex(escapes.group()), UTF_8)));
    }

    boolean isLocal()
    {
        return scheme.equals(LOCAL_SCHEME);
    }

    boolean isWeb()
    {
        return WEB_SCHEMES.contains(scheme);
    }

    /**
     * The location of a relative path that has no {@code .} or {@code ..}.
     */
    FileLocation child(String relativePath)
    {
        return new FileLocation(scheme, authority, path.isEmpty() ? relativePath : path + "/" + relativePath);
    }

    FileLocation parent()
    {
        return new FileLocation(scheme, authority, path.substring(0, max(0, path.lastIndexOf('/'))));
    }

    /**
     * Whether the other is this location or lies under it, by whole names: {@code a} does not contain {@code ab}.
     */
    boolean contains(FileLocation other)
    {
        return scheme.equals(other.scheme) && authority.equals(other.authority) && (path.isEmpty() || other.path.equals(path) || other.path.startsWith(path + "/"));
    }

    /**
     * Text that {@link #parse} turns into this location again.
     */
    @Override
    public String toString()
    {
        return scheme + "://" + authority + "/" + (isLocal() && path.contains("%") ? PERCENT_OF_ESCAPE.matcher(path).replaceAll("%25") : path);
    }
}
