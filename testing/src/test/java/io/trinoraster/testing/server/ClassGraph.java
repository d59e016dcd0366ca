package io.trinoraster.testing.server;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.io.Closer;

import java.io.IOException;
import java.io.InputStream;
import java.lang.classfile.ClassFile;
import java.lang.classfile.constantpool.PoolEntry;
import java.lang.classfile.constantpool.Utf8Entry;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

import static java.nio.charset.StandardCharsets.UTF_8;

/**
 * Follows a plugin's classes from the services that Trino and the JDK look up. A class leads to all that its constants name,
 * which covers reflection by name, and a service leads to its providers.
 */
final class ClassGraph
{
    private static final String SERVICES = "META-INF/services/";
    private static final Pattern OUTSIDE_SERVICE = Pattern.compile("io/trino/spi/Plugin|javax?/.*");
    private static final Pattern NAME = Pattern.compile("[a-z][\\w$]*+(?:[./][\\w$]++)++");

    // By the name of a class: its file, and the lists of its providers
    private final ListMultimap<String, Member> members = ArrayListMultimap.create();
    private final Set<Path> unreached = new TreeSet<>();
    private final Queue<Member> pending = new ArrayDeque<>();

    private record Member(Path jar, ZipFile zip, ZipEntry entry)
    {
        boolean isClass()
        {
            return entry.getName().endsWith(".class");
        }
    }

    private ClassGraph() {}

    /**
     * The jars that hold classes of which none can be reached.
     */
    static Set<Path> unreachedJars(List<Path> jars)
            throws IOException
    {
        ClassGraph graph = new ClassGraph();
        try (Closer closer = Closer.create()) {
            for (Path jar : jars) {
                ZipFile zip = closer.register(new ZipFile(jar.toFile()));
                zip.stream().forEach(entry -> graph.add(new Member(jar, zip, entry)));
            }
            graph.walk();
        }
        return graph.unreached;
    }

    private void add(Member member)
    {
        String name = member.entry().getName();
        if (name.startsWith(SERVICES)) {
            members.put(name.substring(SERVICES.length()).replace('.', '/'), member);
        }
        else if (member.isClass() && !name.endsWith("module-info.class")) {
            members.put(name.substring(0, name.lastIndexOf('.')), member);
            unreached.add(member.jar());
        }
    }

    private void walk()
            throws IOException
    {
        Set<String> seen = new HashSet<>();
        members.keySet().stream().filter(OUTSIDE_SERVICE.asMatchPredicate()).flatMap(name -> members.get(name).stream()).filter(member -> !member.isClass()).forEach(pending::add);
        while (!pending.isEmpty() && !unreached.isEmpty()) {
            Member member = pending.remove();
            if (member.isClass()) {
                unreached.remove(member.jar());
            }
            for (String text : texts(member)) {
                if (seen.add(text)) {
                    NAME.matcher(text).results().map(MatchResult::group).forEach(name -> pending.addAll(members.removeAll(name.replace('.', '/'))));
                }
            }
        }
    }

    private static List<String> texts(Member member)
            throws IOException
    {
        try (InputStream input = member.zip().getInputStream(member.entry())) {
            byte[] bytes = input.readAllBytes();
            if (!member.isClass()) {
                return new String(bytes, UTF_8).lines().toList();
            }
            List<String> texts = new ArrayList<>();
            for (PoolEntry constant : ClassFile.of().parse(bytes).constantPool()) {
                if (constant instanceof Utf8Entry text) {
                    texts.add(text.stringValue());
                }
            }
            return texts;
        }
    }
}
