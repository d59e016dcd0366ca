package io.trinoraster.core.formats.raw;

import io.trinoraster.core.io.OtherPlacement;
import io.trinoraster.core.model.BandInfo;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Grid;

import java.util.List;
import java.util.Optional;

/**
 * All that is known of a file of bare samples, from its header file or its name.
 */
record RawHeader(RawLayout layout, Optional<Grid> grid, Crs crs, List<BandInfo> bands, Optional<OtherPlacement> otherPlacement) {}
