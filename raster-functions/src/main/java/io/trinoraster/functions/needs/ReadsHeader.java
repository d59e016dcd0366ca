package io.trinoraster.functions.needs;

import java.lang.annotation.Retention;
import java.lang.annotation.Target;

import static java.lang.annotation.ElementType.PARAMETER;
import static java.lang.annotation.RetentionPolicy.RUNTIME;

/**
 * On a raster parameter: the function reads no pixels and passes none on to its result.
 * A raster parameter without any of these annotations gets the whole raster.
 */
@Retention(RUNTIME)
@Target(PARAMETER)
public @interface ReadsHeader {}
