package io.trinoraster.functions.needs;

import java.lang.annotation.Retention;
import java.lang.annotation.Target;

import static java.lang.annotation.ElementType.PARAMETER;
import static java.lang.annotation.RetentionPolicy.RUNTIME;

/**
 * On a raster parameter: the function reads only the bands that the {@link ScriptText} parameter reads.
 */
@Retention(RUNTIME)
@Target(PARAMETER)
public @interface ReadsScriptBands
{
    /**
     * The raster's name in the script.
     */
    String value();
}
