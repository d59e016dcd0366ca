package io.trinoraster.core.crs;

import com.google.common.collect.ImmutableList;
import io.trinoraster.core.crs.definition.GeoKeyDirectory;
import io.trinoraster.core.crs.definition.WktNode;
import io.trinoraster.core.crs.definition.WktWriter;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Grid;
import org.junit.jupiter.api.Test;

import java.util.List;
import java.util.Random;

import static java.lang.Double.NaN;
import static java.lang.Double.POSITIVE_INFINITY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

final class TestCoordinateSystems
{
    @Test
    void testParse()
    {
        assertThat(CoordinateSystems.parse(" epsg:32633 ")).isEqualTo(Crs.ofSrid(32633));
        assertThat(CoordinateSystems.parse("OGC:CRS84")).isEqualTo(Crs.WGS84);
        assertThat(CoordinateSystems.parse(CoordinateSystems.wellKnownText(Crs.ofSrid(2263)))).isEqualTo(Crs.ofSrid(2263));
        Crs bonne = Places.projected("Bonne", "");
        assertThat(CoordinateSystems.parse(bonne.toString())).isEqualTo(bonne);
        assertThatThrownBy(() -> CoordinateSystems.parse("+proj=utm +zone=33")).hasMessageContaining("A PROJ string is not supported");
        assertThatThrownBy(() -> CoordinateSystems.parse("{\"type\": \"ProjectedCRS\"}")).hasMessageContaining("PROJJSON is not supported");
        assertThatThrownBy(() -> CoordinateSystems.parse("POINT (1 2)")).hasMessageContaining("neither EPSG:<code> nor a CRS");
        assertThatThrownBy(() -> CoordinateSystems.parse("PROJCS[\"open")).hasMessageContaining("stops being WKT");
        assertThatThrownBy(() -> CoordinateSystems.parse("A[".repeat(30_000))).hasMessageContaining("more than 20 levels");
    }

    @Test
    void testLengthLimit()
    {
        String longest = "LOCAL_CS[\"%s\"]".formatted("x".repeat(WktNode.MAX_LENGTH - 12));
        assertThat(CoordinateSystems.parse(longest).text()).contains(longest);
        assertThatThrownBy(() -> CoordinateSystems.parse(longest.replaceFirst("x", "xx"))).hasMessageContaining("more than 65000");
    }

    @Test
    void testNestingLimit()
    {
        assertThat(WktNode.parse("A[".repeat(20) + "1" + "]".repeat(20)).children()).hasSize(1);
        assertThatThrownBy(() -> WktNode.parse("A[".repeat(21) + "1" + "]".repeat(21))).hasMessageContaining("more than 20 levels");
    }

    @Test
    void testSameness()
    {
        String parameters = ",PARAMETER[\"central_meridian\",15],PARAMETER[\"scale_factor\",0.9996],PARAMETER[\"false_easting\",500000]";
        assertThat(CoordinateSystems.same(Crs.ofSrid(32633), Places.projected("Transverse_Mercator", parameters))).isTrue();
        assertThat(CoordinateSystems.same(Crs.ofSrid(32633), Crs.ofSrid(32733))).isFalse();
        assertThat(CoordinateSystems.same(Crs.ofSrid(32633), Crs.ofSrid(23033))).isFalse();
        assertThat(CoordinateSystems.same(Crs.NONE, Crs.WGS84)).isFalse();
    }

    @Test
    void testUnknownParameterIsNotIgnored()
    {
        assertThatThrownBy(() -> CrsTransform.between(Crs.WGS84, Places.projected("Mollweide", ",PARAMETER[\"twist\",3]")))
                .hasMessageContaining("the parameter twist is not supported");
    }

    @Test
    void testBelgianLambert()
    {
        // The worked example of EPSG's Guidance Note 7-2. PROJ leaves out this method's turn of 29 seconds
        double[] xy = {5 + 48 / 60.0 + 26.533 / 3600, 50 + 40 / 60.0 + 46.461 / 3600};
        CrsTransform.between(Crs.ofSrid(4313), Crs.ofSrid(31300)).transform(xy, 1);
        assertThat(xy).containsExactly(new double[] {251_763.20, 153_034.13}, within(0.05));
    }

    @Test
    void testDamagedDefinitionsFailOnlyInSpatialUse()
    {
        Random random = new Random(5);
        Grid grid = new Grid(10, 10, 1000, 1000, 30, -30, 0, 0);
        List<Integer> codes = ImmutableList.of(32633, 2263, 3413, 3035, 5070, 6933, 28992, 3375, 4807, 5880, 2314, 5514, 8857);
        double[] odd = {0, -1, 90, -90, 1e-300, 1e300, NaN, POSITIVE_INFINITY};
        int placed = 0;
        for (int round = 0; round < 1000; round++) {
            String text = WktWriter.write(ReferenceSystem.of(Crs.ofSrid(codes.get(round % codes.size()))).definition(), 0);
            GeoKeyDirectory keys = GeoKeys.encode(Crs.ofText(text));
            keys.directory()[random.nextInt(keys.directory().length)] = random.nextBoolean() ? random.nextInt(30) : random.nextInt(1 << 16);
            if (keys.doubles().length > 0) {
                keys.doubles()[random.nextInt(keys.doubles().length)] = odd[random.nextInt(odd.length)];
            }
            int cut = random.nextInt(text.length() - 3);
            for (Crs crs : ImmutableList.of(GeoKeys.decode(keys.directory(), keys.doubles(), keys.ascii()), Crs.ofText(text.substring(0, cut) + text.substring(cut + random.nextInt(4))))) {
                placed += Footprints.bounds(grid, crs).isKnown() ? 1 : 0;
            }
        }
        assertThat(placed).isBetween(200, 1800);
    }
}
