package io.trinoraster.core.formats.jpeg2000;

import java.util.List;

/**
 * Low or high frequencies across, and then down. High ones lie in the odd columns or rows of the next resolution.
 */
enum Subband
{
    LL, HL, LH, HH;

    static final List<Subband> DETAILS = List.of(HL, LH, HH);

    int column()
    {
        return ordinal() & 1;
    }

    int row()
    {
        return ordinal() >> 1;
    }
}
