package io.trinoraster.local.server;

import com.google.common.collect.ImmutableList;
import com.google.inject.Inject;
import com.google.inject.Module;
import io.trino.node.InternalNodeManager;
import io.trino.security.AccessControlManager;
import io.trino.server.Server;
import io.trino.server.ServerInfo;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.container.ContainerResponseContext;
import jakarta.ws.rs.container.ContainerResponseFilter;

import static io.airlift.jaxrs.JaxrsBinder.jaxrsBinder;

/**
 * One node of the local server. Its argument is the number of workers that it waits for.
 */
public final class NodeMain
        extends Server
{
    private static final String TRINO_VERSION = "483";

    private final int awaitedWorkers;

    private NodeMain(int awaitedWorkers)
    {
        this.awaitedWorkers = awaitedWorkers;
    }

    public static void main(String[] arguments)
    {
        new NodeMain(Integer.parseInt(arguments[0])).start(TRINO_VERSION);
    }

    @Override
    protected Iterable<? extends Module> getAdditionalModules()
    {
        return ImmutableList.<Module>of(binder -> {
            binder.requestInjection(this);
            if (awaitedWorkers > 0) {
                binder.bind(AwaitedWorkers.class).toInstance(new AwaitedWorkers(awaitedWorkers));
                jaxrsBinder(binder).bind(StartingUntilWorkersJoin.class);
            }
        });
    }

    @Inject
    void confineTableLocations(AccessControlManager accessControl)
    {
        accessControl.addSystemAccessControlFactory(new TableLocationControl.Factory());
    }

    record AwaitedWorkers(int count) {}

    /**
     * Clients take {@code "starting": false} in {@code /v1/info} to mean that queries will run.
     */
    public static final class StartingUntilWorkersJoin
            implements ContainerResponseFilter
    {
        private final InternalNodeManager nodeManager;
        private final int awaitedWorkers;

        @Inject
        StartingUntilWorkersJoin(InternalNodeManager nodeManager, AwaitedWorkers awaitedWorkers)
        {
            this.nodeManager = nodeManager;
            this.awaitedWorkers = awaitedWorkers.count();
        }

        @Override
        public void filter(ContainerRequestContext request, ContainerResponseContext response)
        {
            if (response.getEntity() instanceof ServerInfo info && !info.starting() && !workersJoined()) {
                response.setEntity(new ServerInfo(info.nodeId(), info.state(), info.nodeVersion(), info.environment(), info.coordinator(), info.coordinatorId(), true, info.uptime()));
            }
        }

        private boolean workersJoined()
        {
            nodeManager.refreshNodes(true);
            return nodeManager.getAllNodes().activeNodes().stream().filter(node -> !node.isCoordinator()).count() >= awaitedWorkers;
        }
    }
}
