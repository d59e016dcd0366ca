package io.trinoraster.connector;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import io.trino.spi.Plugin;
import io.trino.spi.block.BlockEncoding;
import io.trino.spi.connector.ConnectorContext;
import io.trino.spi.connector.ConnectorFactory;
import io.trino.spi.type.ParametricType;
import io.trino.spi.type.Type;
import io.trinoraster.connector.geometry.SridGeometryCasts;
import io.trinoraster.connector.geometry.SridGeometryType;
import io.trinoraster.connector.node.RasterNode;
import io.trinoraster.connector.storage.DistinctValuesSketch;
import io.trinoraster.functions.RasterBlockEncoding;
import io.trinoraster.functions.RasterFunctions;

import java.util.Set;

import static io.trinoraster.functions.RasterType.RASTER;

public class RasterPlugin
        implements Plugin
{
    public RasterPlugin()
    {
        TrinoVersion.check(new ConnectorContext() {}.getSpiVersion());
        RasterNode.start();
    }

    @Override
    public Iterable<Type> getTypes()
    {
        return ImmutableList.of(RASTER);
    }

    @Override
    public Iterable<BlockEncoding> getBlockEncodings()
    {
        return ImmutableList.of(new RasterBlockEncoding());
    }

    @Override
    public Iterable<ParametricType> getParametricTypes()
    {
        return ImmutableList.of(SridGeometryType.PARAMETRIC_TYPE);
    }

    @Override
    public Set<Class<?>> getFunctions()
    {
        return ImmutableSet.<Class<?>>builder()
                .addAll(RasterFunctions.CLASSES)
                .add(DistinctValuesSketch.class)
                .add(SridGeometryCasts.class)
                .build();
    }

    @Override
    public Iterable<ConnectorFactory> getConnectorFactories()
    {
        return ImmutableList.of(new RasterConnectorFactory());
    }
}
