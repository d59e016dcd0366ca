package io.trinoraster.map.layers;

import java.util.List;
import java.util.Map;

/**
 * What the page needs to show a layer and its controls.
 *
 * @param bands a raster's bands, or the columns of numbers that can colour geometries
 * @param colorTable of the first band, as #RRGGBBAA
 * @param style the parameters of a good first picture
 * @param variables the names of what the column holds for one place, if that is several things
 * @param variable the index of the one that this layer shows
 * @param notices why rows are left out
 */
public record LayerDescription(
        String column,
        boolean raster,
        long rows,
        List<Double> bounds,
        List<String> times,
        List<Band> bands,
        List<?> colorTable,
        List<?> classes,
        Map<String, String> style,
        List<String> variables,
        int variable,
        List<String> notices)
{
    public record Band(int number, String name) {}
}
