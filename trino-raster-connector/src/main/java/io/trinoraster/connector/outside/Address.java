package io.trinoraster.connector.outside;

import com.google.common.escape.Escaper;
import com.google.common.net.PercentEscaper;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Where a link or a redirect leads. Unlike a location from SQL it may have a query, which may be a signature and so is never printed.
 *
 * @param finalSlash whether the path ends in a slash, which a web server tells apart
 */
public record Address(FileLocation location, boolean finalSlash, String query)
{
    private static final Pattern SCHEME = Pattern.compile("[A-Za-z][A-Za-z0-9+.-]*:/");
    private static final Pattern WEB_PARTS = Pattern.compile("(https?://[^?#]*)\\??([^#]*).*", Pattern.CASE_INSENSITIVE | Pattern.DOTALL);
    private static final Escaper QUERY_ESCAPER = new PercentEscaper("-._~!$&'()*+,;=:@/?%", false);

    static Address of(FileLocation location)
    {
        return new Address(location, false, "");
    }

    /**
     * A location as a user gives it.
     */
    public static Address ofLocation(String text)
    {
        return new Address(FileLocation.parse(text), text.endsWith("/"), "");
    }

    /**
     * The target of a link in the document at this address.
     */
    public Address resolve(String link)
    {
        String absolute = absolute(link);
        Matcher web = WEB_PARTS.matcher(absolute);
        return web.matches() ? ofLocation(web.group(1)).withQuery(web.group(2)) : ofLocation(absolute);
    }

    private String absolute(String link)
    {
        if (SCHEME.matcher(link).lookingAt()) {
            return link;
        }
        if (link.startsWith("//")) {
            return location.scheme() + ":" + link;
        }
        if (link.startsWith("/")) {
            return location.scheme() + "://" + location.authority() + link;
        }
        String path = toString();
        return link.startsWith("?") ? path + link : path.substring(0, path.lastIndexOf('/') + 1) + link;
    }

    public Address withQuery(String newQuery)
    {
        return new Address(location, finalSlash, QUERY_ESCAPER.escape(FileLocation.STRAY_PERCENT.matcher(newQuery).replaceAll("%25")));
    }

    public boolean isWeb()
    {
        return location.isWeb();
    }

    @Override
    public String toString()
    {
        return location + (finalSlash && !location.path().isEmpty() ? "/" : "");
    }
}
