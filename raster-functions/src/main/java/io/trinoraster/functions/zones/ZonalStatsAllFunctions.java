package io.trinoraster.functions.zones;

import com.google.common.collect.ImmutableList;
import io.trino.spi.block.Block;
import io.trino.spi.block.SqlRow;
import io.trino.spi.function.BlockIndex;
import io.trino.spi.function.BlockPosition;
import io.trino.spi.function.Description;
import io.trino.spi.function.ScalarFunction;
import io.trino.spi.function.SqlNullable;
import io.trino.spi.function.SqlType;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.zones.ZonalStatistics;
import io.trinoraster.core.zones.ZonePlacer;
import io.trinoraster.functions.RasterType;
import org.locationtech.jts.geom.Geometry;

import java.util.List;

import static io.trino.spi.type.StandardTypes.BIGINT;
import static io.trino.spi.type.StandardTypes.BOOLEAN;
import static io.trino.spi.type.StandardTypes.GEOMETRY;
import static io.trinoraster.functions.CoreCalls.call;
import static io.trinoraster.functions.zones.ZonalFunctions.STATISTICS;
import static io.trinoraster.functions.zones.ZonalFunctions.statisticsRow;
import static io.trinoraster.functions.zones.ZoneArguments.invalidPixels;
import static io.trinoraster.functions.zones.ZoneArguments.place;
import static io.trinoraster.functions.zones.ZoneArguments.rule;

/**
 * Each overload is a class, because only those can take the zone as a block. The engine would decode it again for every tile.
 */
public final class ZonalStatsAllFunctions
{
    private ZonalStatsAllFunctions() {}

    @ScalarFunction("RS_ZonalStatsAll")
    @Description("All statistics of the pixels under a zone")
    public static final class FirstBand
            extends Overload
    {
        @SqlNullable
        @SqlType(STATISTICS)
        public SqlRow value(@SqlType(RasterType.NAME) Raster raster, @SqlType(GEOMETRY) Geometry zone)
        {
            return compute(raster, zone, 1, false, true, true);
        }

        @SqlNullable
        @SqlType(STATISTICS)
        public SqlRow block(
                @SqlType(RasterType.NAME) Raster raster,
                @BlockPosition @SqlType(value = GEOMETRY, nativeContainerType = Geometry.class) Block zones,
                @BlockIndex int position)
        {
            return value(raster, geometries.read(zones, position));
        }
    }

    @ScalarFunction("RS_ZonalStatsAll")
    @Description("All statistics of the pixels under a zone, given band")
    public static final class WithBand
            extends Overload
    {
        @SqlNullable
        @SqlType(STATISTICS)
        public SqlRow value(@SqlType(RasterType.NAME) Raster raster, @SqlType(GEOMETRY) Geometry zone, @SqlType(BIGINT) long band)
        {
            return compute(raster, zone, band, false, true, true);
        }

        @SqlNullable
        @SqlType(STATISTICS)
        public SqlRow block(
                @SqlType(RasterType.NAME) Raster raster,
                @BlockPosition @SqlType(value = GEOMETRY, nativeContainerType = Geometry.class) Block zones,
                @BlockIndex int position,
                @SqlType(BIGINT) long band)
        {
            return value(raster, geometries.read(zones, position), band);
        }
    }

    @ScalarFunction("RS_ZonalStatsAll")
    @Description("All statistics of the pixels under a zone, given band and allTouched")
    public static final class WithAllTouched
            extends Overload
    {
        @SqlNullable
        @SqlType(STATISTICS)
        public SqlRow value(@SqlType(RasterType.NAME) Raster raster, @SqlType(GEOMETRY) Geometry zone, @SqlType(BIGINT) long band, @SqlType(BOOLEAN) boolean allTouched)
        {
            return compute(raster, zone, band, allTouched, true, true);
        }

        @SqlNullable
        @SqlType(STATISTICS)
        public SqlRow block(
                @SqlType(RasterType.NAME) Raster raster,
                @BlockPosition @SqlType(value = GEOMETRY, nativeContainerType = Geometry.class) Block zones,
                @BlockIndex int position,
                @SqlType(BIGINT) long band,
                @SqlType(BOOLEAN) boolean allTouched)
        {
            return value(raster, geometries.read(zones, position), band, allTouched);
        }
    }

    @ScalarFunction("RS_ZonalStatsAll")
    @Description("All statistics of the pixels under a zone, given band, allTouched and excludeNoData")
    public static final class WithExcludeNoData
            extends Overload
    {
        @SqlNullable
        @SqlType(STATISTICS)
        public SqlRow value(
                @SqlType(RasterType.NAME) Raster raster,
                @SqlType(GEOMETRY) Geometry zone,
                @SqlType(BIGINT) long band,
                @SqlType(BOOLEAN) boolean allTouched,
                @SqlType(BOOLEAN) boolean excludeNoData)
        {
            return compute(raster, zone, band, allTouched, excludeNoData, true);
        }

        @SqlNullable
        @SqlType(STATISTICS)
        public SqlRow block(
                @SqlType(RasterType.NAME) Raster raster,
                @BlockPosition @SqlType(value = GEOMETRY, nativeContainerType = Geometry.class) Block zones,
                @BlockIndex int position,
                @SqlType(BIGINT) long band,
                @SqlType(BOOLEAN) boolean allTouched,
                @SqlType(BOOLEAN) boolean excludeNoData)
        {
            return value(raster, geometries.read(zones, position), band, allTouched, excludeNoData);
        }
    }

    @ScalarFunction("RS_ZonalStatsAll")
    @Description("All statistics of the pixels under a zone, given band, allTouched, excludeNoData and lenient")
    public static final class WithLenient
            extends Overload
    {
        @SqlNullable
        @SqlType(STATISTICS)
        public SqlRow value(
                @SqlType(RasterType.NAME) Raster raster,
                @SqlType(GEOMETRY) Geometry zone,
                @SqlType(BIGINT) long band,
                @SqlType(BOOLEAN) boolean allTouched,
                @SqlType(BOOLEAN) boolean excludeNoData,
                @SqlType(BOOLEAN) boolean lenient)
        {
            return compute(raster, zone, band, allTouched, excludeNoData, lenient);
        }

        @SqlNullable
        @SqlType(STATISTICS)
        public SqlRow block(
                @SqlType(RasterType.NAME) Raster raster,
                @BlockPosition @SqlType(value = GEOMETRY, nativeContainerType = Geometry.class) Block zones,
                @BlockIndex int position,
                @SqlType(BIGINT) long band,
                @SqlType(BOOLEAN) boolean allTouched,
                @SqlType(BOOLEAN) boolean excludeNoData,
                @SqlType(BOOLEAN) boolean lenient)
        {
            return value(raster, geometries.read(zones, position), band, allTouched, excludeNoData, lenient);
        }
    }

    private abstract static class Overload
    {
        final ZoneColumn geometries = new ZoneColumn();
        private final ZonePlacer placer = new ZonePlacer();

        final SqlRow compute(Raster raster, Geometry zone, long band, boolean allTouched, boolean excludeNoData, boolean lenient)
        {
            return call(() -> {
                List<Band> bands = ImmutableList.of(raster.band(band));
                geometries.fetchAhead(raster, bands.getFirst(), rule(allTouched));
                return place(placer, raster, zone, lenient)
                        .map(placed -> statisticsRow(ZonalStatistics.countValues(raster.pixelType(), bands, placed, rule(allTouched), invalidPixels(excludeNoData)).getFirst()))
                        .orElse(null);
            });
        }
    }
}
