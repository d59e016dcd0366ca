package io.trinoraster.functions.needs;

import java.lang.annotation.Retention;
import java.lang.annotation.Target;

import static java.lang.annotation.ElementType.PARAMETER;
import static java.lang.annotation.RetentionPolicy.RUNTIME;

/**
 * On the script that {@link ReadsScriptBands} refers to.
 */
@Retention(RUNTIME)
@Target(PARAMETER)
public @interface ScriptText {}
