package io.trinoraster.core.zones;

public enum SelectionRule
{
    /**
     * A polygon selects the pixels whose centres it holds, and a line one pixel for each step along its longer axis.
     */
    CENTER,
    /**
     * Also every pixel that a line or a polygon's outline enters.
     */
    ALL_TOUCHED,
}
