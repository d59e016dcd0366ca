package io.trinoraster.connector.vectors;

import io.trinoraster.core.crs.CoordinateSystems;
import io.trinoraster.core.crs.CrsCodes;
import io.trinoraster.core.io.OutsideFile;
import io.trinoraster.core.io.Sidecars;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.RasterException;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

import static io.trinoraster.core.model.RasterException.invalid;

/**
 * What a file says of its CRS. A problem stops only the queries that use the geometry.
 *
 * @param definition an EPSG code or WKT
 * @param assumed the file is silent, and its format suggests longitude and latitude
 */
public record LayerCrs(String definition, boolean assumed, Optional<String> problem)
{
    public static final LayerCrs ASSUMED_LON_LAT = new LayerCrs("4326", true, Optional.empty());
    private static final Pattern LON_LAT = Pattern.compile(".*\\bCRS:?84h?", Pattern.CASE_INSENSITIVE);
    private static final Pattern CODE_IN_ADDRESS = Pattern.compile("(?:urn:|https?:).*\\bEPSG\\b.*?(\\d+)", Pattern.CASE_INSENSITIVE);
    private static final int LONGEST_ADDRESS = 200;

    public static LayerCrs ofCode(int code)
    {
        return new LayerCrs(Integer.toString(code), false, Optional.empty());
    }

    public static LayerCrs unknown(String problem)
    {
        return new LayerCrs("", false, Optional.of(problem));
    }

    /**
     * From a code, a URN or WKT.
     */
    public static LayerCrs parse(String file, String text)
    {
        if (text.length() <= LONGEST_ADDRESS) {
            if (LON_LAT.matcher(text).matches()) {
                return ofCode(Crs.WGS84.srid());
            }
            Matcher address = CODE_IN_ADDRESS.matcher(text);
            if (address.matches()) {
                return parse(file, address.group(1));
            }
        }
        try {
            Crs crs = CrsCodes.identify(CoordinateSystems.parse(text));
            if (crs.isNone()) {
                return unknown(file + " states no CRS");
            }
            return crs.text().map(definition -> new LayerCrs(definition, false, Optional.empty())).orElseGet(() -> ofCode(crs.srid()));
        }
        catch (RasterException e) {
            if (e.kind() != RasterException.Kind.INVALID) {
                throw e;
            }
            return unknown("The CRS in %s cannot be read: %s".formatted(file, e.getMessage()));
        }
    }

    /**
     * From a {@code .prj} file.
     */
    public static LayerCrs read(OutsideFile projection)
    {
        return parse(projection.name(), Sidecars.text(projection).replace("\uFEFF", ""));
    }

    public Crs resolve()
    {
        if (problem.isPresent()) {
            throw invalid("%s. If you know the EPSG code of the coordinates, pass it as file_srid", problem.orElseThrow());
        }
        return CoordinateSystems.parse(definition);
    }
}
