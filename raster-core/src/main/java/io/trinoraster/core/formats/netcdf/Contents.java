package io.trinoraster.core.formats.netcdf;

import java.util.Map;

/**
 * What a NetCDF file of either kind holds. A variable inside a group has its path for a name.
 */
record Contents(String file, Attributes attributes, Map<String, Variable> variables) {}
