package io.trinoraster.functions;

import com.google.common.collect.ImmutableSet;
import io.trinoraster.functions.accessors.BandAccessors;
import io.trinoraster.functions.accessors.FileMetadataAccessors;
import io.trinoraster.functions.accessors.GeoReferenceFunctions;
import io.trinoraster.functions.accessors.GridAccessors;
import io.trinoraster.functions.aggregates.AreaStatsAggregation;
import io.trinoraster.functions.aggregates.BestPixelAggregation;
import io.trinoraster.functions.aggregates.MosaicAggregation;
import io.trinoraster.functions.aggregates.OrderedStackAggregation;
import io.trinoraster.functions.aggregates.StackAggregation;
import io.trinoraster.functions.aggregates.SummaryStatsAggregation;
import io.trinoraster.functions.aggregates.SurveyBandsAggregation;
import io.trinoraster.functions.aggregates.SurveyExtentAggregation;
import io.trinoraster.functions.aggregates.SurveySampleAggregation;
import io.trinoraster.functions.aggregates.TrendAggregation;
import io.trinoraster.functions.aggregates.WarpAggregation;
import io.trinoraster.functions.aggregates.ZonalStatsAggregation;
import io.trinoraster.functions.algebra.MapAlgebraFunctions;
import io.trinoraster.functions.algebra.NamedAlgebraFunctions;
import io.trinoraster.functions.areas.AreaFunctions;
import io.trinoraster.functions.arrays.ArrayFunctions;
import io.trinoraster.functions.casts.RasterCasts;
import io.trinoraster.functions.classes.ClassFunctions;
import io.trinoraster.functions.constructors.Constructors;
import io.trinoraster.functions.editing.BandFunctions;
import io.trinoraster.functions.editing.InterpolateFunctions;
import io.trinoraster.functions.editing.NormalizeFunctions;
import io.trinoraster.functions.editing.PixelEditFunctions;
import io.trinoraster.functions.editing.StackFunctions;
import io.trinoraster.functions.formats.PictureFunctions;
import io.trinoraster.functions.formats.ReadFunctions;
import io.trinoraster.functions.formats.WriteFunctions;
import io.trinoraster.functions.grids.GridFunctions;
import io.trinoraster.functions.hexagons.HexagonFunctions;
import io.trinoraster.functions.neighbourhoods.NeighbourhoodFunctions;
import io.trinoraster.functions.outdb.OutDbFunctions;
import io.trinoraster.functions.spatial.ContainsFunctions;
import io.trinoraster.functions.spatial.CoordinateFunctions;
import io.trinoraster.functions.spatial.CrsFunctions;
import io.trinoraster.functions.spatial.FootprintFunctions;
import io.trinoraster.functions.spatial.GeometryConstructors;
import io.trinoraster.functions.spatial.IntersectsFunctions;
import io.trinoraster.functions.spatial.WithinDistanceFunctions;
import io.trinoraster.functions.spatial.WithinFunctions;
import io.trinoraster.functions.terrain.TerrainFunctions;
import io.trinoraster.functions.tiles.StackTileFunctions;
import io.trinoraster.functions.tiles.TileExplodeFunctions;
import io.trinoraster.functions.tiles.TileFunctions;
import io.trinoraster.functions.values.PixelRowFunctions;
import io.trinoraster.functions.values.SummaryFunctions;
import io.trinoraster.functions.values.ValueFunctions;
import io.trinoraster.functions.vectorize.ContourFunctions;
import io.trinoraster.functions.vectorize.PatchFunctions;
import io.trinoraster.functions.vectorize.PixelGeometryFunctions;
import io.trinoraster.functions.warp.WarpFunctions;
import io.trinoraster.functions.zones.CoverageFunctions;
import io.trinoraster.functions.zones.HistogramFunctions;
import io.trinoraster.functions.zones.MaskFunctions;
import io.trinoraster.functions.zones.ZonalFunctions;
import io.trinoraster.functions.zones.ZonalStatsAllFunctions;
import io.trinoraster.functions.zones.ZonalStatsFunctions;

import java.util.Set;

/**
 * Every class of SQL functions, in alphabetical order.
 */
public final class RasterFunctions
{
    public static final Set<Class<?>> CLASSES = ImmutableSet.<Class<?>>builder()
            .add(AreaFunctions.class)
            .add(AreaStatsAggregation.class)
            .add(ArrayFunctions.class)
            .add(BandAccessors.class)
            .add(BandFunctions.class)
            .add(BestPixelAggregation.class)
            .add(ClassFunctions.class)
            .add(Constructors.class)
            .add(ContainsFunctions.GeometryRaster.class)
            .add(ContainsFunctions.RasterGeometry.class)
            .add(ContainsFunctions.RasterRaster.class)
            .add(ContourFunctions.class)
            .add(CoordinateFunctions.class)
            .add(CoverageFunctions.class)
            .add(CrsFunctions.class)
            .add(FileMetadataAccessors.class)
            .add(FootprintFunctions.class)
            .add(GeoReferenceFunctions.class)
            .add(GeometryConstructors.class)
            .add(GridAccessors.class)
            .add(GridFunctions.class)
            .add(HexagonFunctions.class)
            .add(HistogramFunctions.class)
            .add(InterpolateFunctions.class)
            .add(IntersectsFunctions.GeometryRaster.class)
            .add(IntersectsFunctions.RasterGeometry.class)
            .add(IntersectsFunctions.RasterRaster.class)
            .add(MapAlgebraFunctions.class)
            .add(MaskFunctions.class)
            .add(MosaicAggregation.class)
            .add(NamedAlgebraFunctions.class)
            .add(NeighbourhoodFunctions.class)
            .add(NormalizeFunctions.class)
            .add(OrderedStackAggregation.class)
            .add(OutDbFunctions.class)
            .add(PatchFunctions.class)
            .add(PictureFunctions.class)
            .add(PixelEditFunctions.class)
            .add(PixelGeometryFunctions.class)
            .add(PixelRowFunctions.class)
            .add(RasterCasts.class)
            .add(ReadFunctions.class)
            .add(StackAggregation.class)
            .add(StackFunctions.class)
            .add(StackTileFunctions.class)
            .add(SummaryFunctions.class)
            .add(SummaryStatsAggregation.class)
            .add(SurveyBandsAggregation.class)
            .add(SurveyExtentAggregation.class)
            .add(SurveySampleAggregation.class)
            .add(TerrainFunctions.class)
            .add(TileExplodeFunctions.class)
            .add(TileFunctions.class)
            .add(TrendAggregation.class)
            .add(ValueFunctions.class)
            .add(WarpAggregation.class)
            .add(WarpFunctions.class)
            .add(WithinDistanceFunctions.GeometryRaster.class)
            .add(WithinDistanceFunctions.RasterGeometry.class)
            .add(WithinDistanceFunctions.RasterRaster.class)
            .add(WithinFunctions.GeometryRaster.class)
            .add(WithinFunctions.RasterGeometry.class)
            .add(WithinFunctions.RasterRaster.class)
            .add(WriteFunctions.class)
            .add(ZonalFunctions.class)
            .add(ZonalStatsAggregation.class)
            .add(ZonalStatsAllFunctions.class.getClasses())
            .add(ZonalStatsFunctions.class.getClasses())
            .build();

    private RasterFunctions() {}
}
