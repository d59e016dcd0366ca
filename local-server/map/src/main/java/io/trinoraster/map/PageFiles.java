package io.trinoraster.map;

import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The page and Leaflet, from the class path.
 */
final class PageFiles
{
    private static final Pattern FILE = Pattern.compile("(leaflet/)?([a-z-]+(?:\\.esm)?\\.(html|css|js|svg))");
    private static final Map<String, String> CONTENT_TYPES = Map.of("html", "text/html", "css", "text/css", "js", "text/javascript", "svg", "image/svg+xml");

    private PageFiles() {}

    static Response serve(String path)
            throws IOException
    {
        Matcher file = FILE.matcher(path.isEmpty() ? "index.html" : path);
        if (!file.matches()) {
            return Response.notFound();
        }
        String folder = file.group(1) == null ? "page/" : "/META-INF/resources/webjars/leaflet/1.9.4/dist/";
        try (InputStream content = PageFiles.class.getResourceAsStream(folder + file.group(2))) {
            return content == null ? Response.notFound() : Response.of(CONTENT_TYPES.get(file.group(3)) + "; charset=utf-8", content.readAllBytes());
        }
    }
}
