package io.trinoraster.local.server;

import com.google.common.collect.ImmutableList;
import com.google.inject.Inject;
import com.google.inject.Module;
import io.airlift.http.server.HttpServerInfo;
import io.trino.node.InternalNodeManager;
import io.trino.security.AccessControlManager;
import io.trino.server.Server;
import io.trino.server.ServerInfo;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.container.ContainerResponseContext;
import jakarta.ws.rs.container.ContainerResponseFilter;

import java.time.Duration;

import static com.google.common.util.concurrent.Uninterruptibles.sleepUninterruptibly;
import static io.airlift.jaxrs.JaxrsBinder.jaxrsBinder;

/**
 * One node of the local server. Its arguments are the number of workers that it waits for, and whether it then runs {@link WarmUpStatements}.
 */
public final class NodeMain
        extends Server
{
    private static final String TRINO_VERSION = "483";

    private final int awaitedWorkers;
    private final boolean warmsUp;
    private volatile boolean warm;
    private InternalNodeManager nodeManager;
    private HttpServerInfo httpServer;

    private NodeMain(int awaitedWorkers, boolean warmsUp)
    {
        this.awaitedWorkers = awaitedWorkers;
        this.warmsUp = warmsUp;
    }

    public static void main(String[] arguments)
    {
        NodeMain node = new NodeMain(Integer.parseInt(arguments[0]), Boolean.parseBoolean(arguments[1]));
        node.start(TRINO_VERSION);
        if (node.warmsUp) {
            node.warmUp();
        }
    }

    @Override
    protected Iterable<? extends Module> getAdditionalModules()
    {
        return ImmutableList.<Module>of(binder -> {
            binder.requestInjection(this);
            jaxrsBinder(binder).bindInstance(new StartingUntilReady());
        });
    }

    @Inject
    void connect(AccessControlManager accessControl, InternalNodeManager nodeManager, HttpServerInfo httpServer)
    {
        accessControl.addSystemAccessControlFactory(new TableLocationControl.Factory());
        accessControl.addSystemAccessControlFactory(new WarmUpCatalogControl.Factory());
        this.nodeManager = nodeManager;
        this.httpServer = httpServer;
    }

    private void warmUp()
    {
        while (!workersJoined()) {
            sleepUninterruptibly(Duration.ofMillis(100));
        }
        WarmUpStatements.run(httpServer.getHttpUri());
        warm = true;
    }

    private boolean workersJoined()
    {
        if (awaitedWorkers == 0) {
            return true;
        }
        nodeManager.refreshNodes(true);
        return nodeManager.getAllNodes().activeNodes().stream().filter(node -> !node.isCoordinator()).count() >= awaitedWorkers;
    }

    /**
     * Clients take {@code "starting": false} in {@code /v1/info} to mean that the server is ready for their queries.
     */
    public final class StartingUntilReady
            implements ContainerResponseFilter
    {
        @Override
        public void filter(ContainerRequestContext request, ContainerResponseContext response)
        {
            if (response.getEntity() instanceof ServerInfo info && !info.starting() && ((warmsUp && !warm) || !workersJoined())) {
                response.setEntity(new ServerInfo(info.nodeId(), info.state(), info.nodeVersion(), info.environment(), info.coordinator(), info.coordinatorId(), true, info.uptime()));
            }
        }
    }
}
