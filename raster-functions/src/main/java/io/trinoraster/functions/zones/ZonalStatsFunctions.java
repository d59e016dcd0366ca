package io.trinoraster.functions.zones;

import io.airlift.slice.Slice;
import io.trino.spi.block.Block;
import io.trino.spi.function.BlockIndex;
import io.trino.spi.function.BlockPosition;
import io.trino.spi.function.Description;
import io.trino.spi.function.ScalarFunction;
import io.trino.spi.function.SqlNullable;
import io.trino.spi.function.SqlType;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.zones.ZonalStatistic;
import io.trinoraster.core.zones.ZonalStatistics;
import io.trinoraster.core.zones.ZonePlacer;
import io.trinoraster.functions.RasterType;
import org.locationtech.jts.geom.Geometry;

import static io.trino.spi.type.StandardTypes.BIGINT;
import static io.trino.spi.type.StandardTypes.BOOLEAN;
import static io.trino.spi.type.StandardTypes.DOUBLE;
import static io.trino.spi.type.StandardTypes.GEOMETRY;
import static io.trino.spi.type.StandardTypes.VARCHAR;
import static io.trinoraster.functions.CoreCalls.call;
import static io.trinoraster.functions.zones.ZonalFunctions.orNull;
import static io.trinoraster.functions.zones.ZoneArguments.invalidPixels;
import static io.trinoraster.functions.zones.ZoneArguments.place;
import static io.trinoraster.functions.zones.ZoneArguments.rule;

/**
 * Each overload is a class, because only those can take the zone as a block. The engine would decode it again for every tile.
 */
public final class ZonalStatsFunctions
{
    private ZonalStatsFunctions() {}

    @ScalarFunction("RS_ZonalStats")
    @Description("One statistic of the pixels of band 1 under a zone")
    public static final class FirstBand
            extends Overload
    {
        @SqlNullable
        @SqlType(DOUBLE)
        public Double value(@SqlType(RasterType.NAME) Raster raster, @SqlType(GEOMETRY) Geometry zone, @SqlType(VARCHAR) Slice statistic)
        {
            return compute(raster, zone, 1, statistic, false, true, true);
        }

        @SqlNullable
        @SqlType(DOUBLE)
        public Double block(
                @SqlType(RasterType.NAME) Raster raster,
                @BlockPosition @SqlType(value = GEOMETRY, nativeContainerType = Geometry.class) Block zones,
                @BlockIndex int position,
                @SqlType(VARCHAR) Slice statistic)
        {
            return value(raster, geometries.read(zones, position), statistic);
        }
    }

    @ScalarFunction("RS_ZonalStats")
    @Description("One statistic of the pixels of a band under a zone")
    public static final class WithBand
            extends Overload
    {
        @SqlNullable
        @SqlType(DOUBLE)
        public Double value(@SqlType(RasterType.NAME) Raster raster, @SqlType(GEOMETRY) Geometry zone, @SqlType(BIGINT) long band, @SqlType(VARCHAR) Slice statistic)
        {
            return compute(raster, zone, band, statistic, false, true, true);
        }

        @SqlNullable
        @SqlType(DOUBLE)
        public Double block(
                @SqlType(RasterType.NAME) Raster raster,
                @BlockPosition @SqlType(value = GEOMETRY, nativeContainerType = Geometry.class) Block zones,
                @BlockIndex int position,
                @SqlType(BIGINT) long band,
                @SqlType(VARCHAR) Slice statistic)
        {
            return value(raster, geometries.read(zones, position), band, statistic);
        }
    }

    @ScalarFunction("RS_ZonalStats")
    @Description("One statistic of the pixels of a band under a zone, given allTouched")
    public static final class WithAllTouched
            extends Overload
    {
        @SqlNullable
        @SqlType(DOUBLE)
        public Double value(
                @SqlType(RasterType.NAME) Raster raster,
                @SqlType(GEOMETRY) Geometry zone,
                @SqlType(BIGINT) long band,
                @SqlType(VARCHAR) Slice statistic,
                @SqlType(BOOLEAN) boolean allTouched)
        {
            return compute(raster, zone, band, statistic, allTouched, true, true);
        }

        @SqlNullable
        @SqlType(DOUBLE)
        public Double block(
                @SqlType(RasterType.NAME) Raster raster,
                @BlockPosition @SqlType(value = GEOMETRY, nativeContainerType = Geometry.class) Block zones,
                @BlockIndex int position,
                @SqlType(BIGINT) long band,
                @SqlType(VARCHAR) Slice statistic,
                @SqlType(BOOLEAN) boolean allTouched)
        {
            return value(raster, geometries.read(zones, position), band, statistic, allTouched);
        }
    }

    @ScalarFunction("RS_ZonalStats")
    @Description("One statistic of the pixels of a band under a zone, given allTouched and excludeNoData")
    public static final class WithExcludeNoData
            extends Overload
    {
        @SqlNullable
        @SqlType(DOUBLE)
        public Double value(
                @SqlType(RasterType.NAME) Raster raster,
                @SqlType(GEOMETRY) Geometry zone,
                @SqlType(BIGINT) long band,
                @SqlType(VARCHAR) Slice statistic,
                @SqlType(BOOLEAN) boolean allTouched,
                @SqlType(BOOLEAN) boolean excludeNoData)
        {
            return compute(raster, zone, band, statistic, allTouched, excludeNoData, true);
        }

        @SqlNullable
        @SqlType(DOUBLE)
        public Double block(
                @SqlType(RasterType.NAME) Raster raster,
                @BlockPosition @SqlType(value = GEOMETRY, nativeContainerType = Geometry.class) Block zones,
                @BlockIndex int position,
                @SqlType(BIGINT) long band,
                @SqlType(VARCHAR) Slice statistic,
                @SqlType(BOOLEAN) boolean allTouched,
                @SqlType(BOOLEAN) boolean excludeNoData)
        {
            return value(raster, geometries.read(zones, position), band, statistic, allTouched, excludeNoData);
        }
    }

    @ScalarFunction("RS_ZonalStats")
    @Description("One statistic of the pixels of a band under a zone, given allTouched, excludeNoData and lenient")
    public static final class WithLenient
            extends Overload
    {
        @SqlNullable
        @SqlType(DOUBLE)
        public Double value(
                @SqlType(RasterType.NAME) Raster raster,
                @SqlType(GEOMETRY) Geometry zone,
                @SqlType(BIGINT) long band,
                @SqlType(VARCHAR) Slice statistic,
                @SqlType(BOOLEAN) boolean allTouched,
                @SqlType(BOOLEAN) boolean excludeNoData,
                @SqlType(BOOLEAN) boolean lenient)
        {
            return compute(raster, zone, band, statistic, allTouched, excludeNoData, lenient);
        }

        @SqlNullable
        @SqlType(DOUBLE)
        public Double block(
                @SqlType(RasterType.NAME) Raster raster,
                @BlockPosition @SqlType(value = GEOMETRY, nativeContainerType = Geometry.class) Block zones,
                @BlockIndex int position,
                @SqlType(BIGINT) long band,
                @SqlType(VARCHAR) Slice statistic,
                @SqlType(BOOLEAN) boolean allTouched,
                @SqlType(BOOLEAN) boolean excludeNoData,
                @SqlType(BOOLEAN) boolean lenient)
        {
            return value(raster, geometries.read(zones, position), band, statistic, allTouched, excludeNoData, lenient);
        }
    }

    private abstract static class Overload
    {
        final ZoneColumn geometries = new ZoneColumn();
        private final ZonePlacer placer = new ZonePlacer();

        final Double compute(Raster raster, Geometry zone, long band, Slice statistic, boolean allTouched, boolean excludeNoData, boolean lenient)
        {
            return call(() -> {
                ZonalStatistic wanted = ZonalStatistic.parse(statistic.toStringUtf8());
                Band source = raster.band(band);
                geometries.fetchAhead(raster, source, rule(allTouched));
                return place(placer, raster, zone, lenient)
                        .map(placed -> orNull(ZonalStatistics.compute(wanted, raster.pixelType(), source, placed, rule(allTouched), invalidPixels(excludeNoData))))
                        .orElse(null);
            });
        }
    }
}
