package io.trinoraster.local.server;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Maps;
import io.trino.plugin.base.security.DefaultSystemAccessControl;
import io.trino.spi.connector.CatalogSchemaName;
import io.trino.spi.connector.CatalogSchemaTableName;
import io.trino.spi.security.AccessDeniedException;
import io.trino.spi.security.SystemAccessControl;
import io.trino.spi.security.SystemAccessControlFactory;
import io.trino.spi.security.SystemSecurityContext;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

import static com.google.common.collect.ImmutableList.toImmutableList;

/**
 * Keeps local tables inside the server's own folders. The catalog's file system must be rooted at {@code /} for other engines
 * to understand its locations, so without this any SQL user could write anywhere, and delete a folder by dropping a table.
 */
final class TableLocationControl
        extends DefaultSystemAccessControl
{
    static final String NAME = "table-locations";
    static final String FOLDERS = "folders";

    private static final List<String> LOCATION_PROPERTIES = ImmutableList.of("location", "data_location");
    private static final Pattern LOCAL = Pattern.compile("(?:file:|local:|(?=/))(.*)", Pattern.CASE_INSENSITIVE | Pattern.DOTALL);

    private final List<Path> folders;

    private TableLocationControl(List<Path> folders)
    {
        this.folders = folders;
    }

    @Override
    public void checkCanCreateSchema(SystemSecurityContext context, CatalogSchemaName schema, Map<String, Object> properties)
    {
        checkName(schema.getSchemaName());
        checkLocations(schema.getCatalogName(), properties);
    }

    @Override
    public void checkCanRenameSchema(SystemSecurityContext context, CatalogSchemaName schema, String newSchemaName)
    {
        checkName(newSchemaName);
    }

    @Override
    public void checkCanCreateTable(SystemSecurityContext context, CatalogSchemaTableName table, Map<String, Object> properties)
    {
        checkName(table.getSchemaTableName().getTableName());
        checkLocations(table.getCatalogName(), properties);
    }

    @Override
    public void checkCanCreateView(SystemSecurityContext context, CatalogSchemaTableName view)
    {
        checkName(view.getSchemaTableName().getTableName());
    }

    @Override
    public void checkCanSetTableProperties(SystemSecurityContext context, CatalogSchemaTableName table, Map<String, Optional<Object>> properties)
    {
        checkLocations(table.getCatalogName(), Maps.transformValues(properties, value -> value.orElse(null)));
    }

    // A name becomes part of the default location
    private static void checkName(String name)
    {
        if (Splitter.on('/').splitToList(name).contains("..")) {
            throw new AccessDeniedException("The name %s would lead out of the warehouse".formatted(name));
        }
    }

    private void checkLocations(String catalog, Map<String, Object> properties)
    {
        if (!catalog.equals("raster")) {
            return;
        }
        for (String property : LOCATION_PROPERTIES) {
            if (properties.get(property) instanceof String location) {
                Matcher local = LOCAL.matcher(location);
                if (local.matches() && !isInside(Path.of("/", local.group(1)).normalize())) {
                    throw new AccessDeniedException("The location %s is outside the server's data folder %s".formatted(location, folders.getFirst()));
                }
            }
        }
    }

    private boolean isInside(Path path)
    {
        Path existing = path;
        while (!Files.exists(existing)) {
            existing = existing.getParent();
        }
        try {
            Path real = existing.toRealPath().resolve(existing.relativize(path));
            return folders.stream().anyMatch(folder -> real.startsWith(folder) && !real.equals(folder));
        }
        catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static final class Factory
            implements SystemAccessControlFactory
    {
        @Override
        public String getName()
        {
            return NAME;
        }

        @Override
        public SystemAccessControl create(Map<String, String> config, SystemAccessControlContext context)
        {
            return new TableLocationControl(Splitter.on(File.pathSeparator).splitToStream(config.get(FOLDERS)).map(Path::of).collect(toImmutableList()));
        }
    }
}
