package io.trinoraster.unity;

public final class UnityPlugin
        implements Plugin
{
    @Override
    public Iterable<ConnectorFactory> getConnectorFactories()
    {
        return ImmutableList.of(new UnityConnectorFactory());
    }
}
