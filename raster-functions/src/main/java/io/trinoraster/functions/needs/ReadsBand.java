package io.trinoraster.functions.needs;

import java.lang.annotation.Retention;
import java.lang.annotation.Target;

import static java.lang.annotation.ElementType.PARAMETER;
import static java.lang.annotation.RetentionPolicy.RUNTIME;

/**
 * On a raster parameter: the function reads, or passes on, only the band or bands that the
 * {@link BandNumber} parameter names, or band 1 if the overload has no such parameter.
 */
@Retention(RUNTIME)
@Target(PARAMETER)
public @interface ReadsBand {}
