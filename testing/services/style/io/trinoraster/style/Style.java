package io.trinoraster.style;

import com.puppycrawl.tools.checkstyle.Checker;
import com.puppycrawl.tools.checkstyle.ConfigurationLoader;
import com.puppycrawl.tools.checkstyle.DefaultLogger;
import com.puppycrawl.tools.checkstyle.PropertiesExpander;
import com.puppycrawl.tools.checkstyle.api.CheckstyleException;
import io.airlift.airstyle.AirstyleFormatter;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;

import static com.puppycrawl.tools.checkstyle.AbstractAutomaticBean.OutputStreamOptions.NONE;

/**
 * Trino's formatter and Checkstyle rules, called directly because Airstyle's Maven plugin needs a newer Maven than the build does.
 * The arguments are {@code check} or {@code format}, and then the files.
 */
public final class Style
{
    private Style() {}

    public static void main(String[] arguments)
            throws CheckstyleException
    {
        List<Path> files = Stream.of(arguments).skip(1).map(Path::of).toList();
        boolean format = arguments[0].equals("format");
        List<Path> unformatted = files.parallelStream().filter(file -> !isFormatted(file, format)).toList();
        unformatted.forEach(file -> System.out.println("Not formatted (run .ci/style format): " + file));

        Checker checker = new Checker();
        checker.setModuleClassLoader(Checker.class.getClassLoader());
        checker.configure(ConfigurationLoader.loadConfiguration("/checkstyle/airbase-checks.xml", new PropertiesExpander(new Properties())));
        checker.addListener(new DefaultLogger(System.out, NONE));
        int violations = checker.process(files.stream().map(Path::toFile).toList());
        System.exit(unformatted.isEmpty() && violations == 0 ? 0 : 1);
    }

    private static boolean isFormatted(Path file, boolean format)
    {
        try {
            String source = Files.readString(file);
            String formatted = new AirstyleFormatter().format(source);
            if (formatted.equals(source)) {
                return true;
            }
            if (format) {
                Files.writeString(file, formatted);
            }
            return format;
        }
        catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
