package io.trinoraster.core.crs;

import io.trinoraster.core.crs.definition.Epsg;
import io.trinoraster.core.model.Crs;

public final class CrsCodes
{
    private CrsCodes() {}

    /**
     * The EPSG code that has the same datum and definition, or else the CRS as it is. Esri's WKT never states a code.
     */
    public static Crs identify(Crs crs)
    {
        if (crs.text().isEmpty()) {
            return crs;
        }
        return ReferenceSystem.find(crs).stream()
                .flatMap(system -> Epsg.candidates(system.definition()))
                .map(Crs::ofSrid)
                .filter(candidate -> CoordinateSystems.same(crs, candidate))
                .findFirst()
                .orElse(crs);
    }
}
