package io.trinoraster.core.formats.netcdf;

import io.trinoraster.core.cubes.arrays.Attributes;
import io.trinoraster.core.cubes.arrays.Contents;
import io.trinoraster.core.cubes.arrays.Variable;

import java.util.Collection;
import java.util.Map;
import java.util.Optional;

record NetCdfContents(String file, Attributes attributes, Map<String, Variable> byName, long retainedBytes)
        implements Contents
{
    @Override
    public Optional<Variable> find(String path)
    {
        return Optional.ofNullable(byName.get(path));
    }

    @Override
    public Collection<Variable> variables()
    {
        return byName.values();
    }

    @Override
    public boolean sharesDimensions()
    {
        return true;
    }

    @Override
    public boolean hasDefaultFill()
    {
        return true;
    }
}
