package io.trinoraster.functions.needs;

import java.lang.annotation.Retention;
import java.lang.annotation.Target;

import static java.lang.annotation.ElementType.PARAMETER;
import static java.lang.annotation.RetentionPolicy.RUNTIME;

/**
 * On the number, or array of numbers, from 1, that {@link ReadsBand} refers to.
 */
@Retention(RUNTIME)
@Target(PARAMETER)
public @interface BandNumber {}
