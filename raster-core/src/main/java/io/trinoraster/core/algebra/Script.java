package io.trinoraster.core.algebra;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;

/**
 * A parsed script, with its names resolved to slots.
 *
 * @param lasting the slots of the init block, which come first and keep their values from pixel to pixel
 * @param reassigned the variables that the text assigns or appends to in more than one place
 * @param bandsRead for each input, the bands that the script names, or empty if it computes a band's number
 * @param inputsUsed the positions of the inputs that the script names
 */
record Script(Statement init, Statement body, OptionalDouble outside, Slots lasting, Slots all, Set<Term> reassigned, List<Optional<Set<Integer>>> bandsRead, List<Integer> inputsUsed)
{
    record Slots(int numbers, int lists) {}
}
