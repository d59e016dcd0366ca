package io.trinoraster.local.server;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import io.trino.plugin.base.security.DefaultSystemAccessControl;
import io.trino.spi.security.SystemAccessControl;
import io.trino.spi.security.SystemAccessControlFactory;
import io.trino.spi.security.SystemSecurityContext;

import java.util.Map;
import java.util.Set;

/**
 * Hides the catalog of {@link WarmUpStatements} from users.
 */
final class WarmUpCatalogControl
        extends DefaultSystemAccessControl
{
    static final String NAME = "warm-up-catalog";

    @Override
    public boolean canAccessCatalog(SystemSecurityContext context, String catalog)
    {
        return !catalog.equals(WarmUpStatements.CATALOG) || context.getIdentity().getUser().equals(WarmUpStatements.USER);
    }

    @Override
    public Set<String> filterCatalogs(SystemSecurityContext context, Set<String> catalogs)
    {
        return ImmutableSet.copyOf(Sets.filter(catalogs, catalog -> canAccessCatalog(context, catalog)));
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
            return new WarmUpCatalogControl();
        }
    }
}
