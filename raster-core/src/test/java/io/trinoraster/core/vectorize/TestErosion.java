package io.trinoraster.core.vectorize;

import io.trinoraster.core.memory.MemoryBudget;
import io.trinoraster.core.model.Cancellation;
import io.trinoraster.core.model.RasterException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.util.GeometryFixer;
import org.locationtech.jts.io.ParseException;
import org.locationtech.jts.io.WKTReader;

import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

import static java.lang.Math.PI;
import static java.lang.Math.cos;
import static java.lang.Math.sin;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

@Isolated
final class TestErosion
{
    @AfterEach
    void restore()
    {
        Cancellation.alsoWhen(() -> false);
        MemoryBudget.setLimit(MemoryBudget.DEFAULT_BYTES);
    }

    @Test
    void testAreas()
            throws ParseException
    {
        assertThat(Erosion.erode(read("POLYGON ((0 0, 100 0, 100 60, 0 60, 0 0))"), 10).getArea()).isEqualTo(80 * 40);
        // The hole grows by its sides and by a circle of 32 chords
        assertThat(Erosion.erode(read("POLYGON ((0 0, 20 0, 20 20, 0 20, 0 0), (8 8, 12 8, 12 12, 8 12, 8 8))"), 1).getArea()).isCloseTo(18 * 18 - 16 - 16 - 16 * sin(PI / 16), within(1e-9));
        // Two right triangles, each of which shrinks with its inner circle
        double radius = 10 * (Math.sqrt(2) - 1);
        assertThat(Erosion.erode(read("POLYGON ((0 0, 20 20, 20 0, 0 20, 0 0))"), 1).getArea()).isCloseTo(200 * Math.pow(1 - 1 / radius, 2), within(1e-9));
        for (String text : List.of("POINT (1 1)", "POINT EMPTY", "LINESTRING (0 0, 5 5)", "POLYGON EMPTY", "GEOMETRYCOLLECTION EMPTY", "POLYGON ((0 0, 1 0, 2 0, 0 0))", "POLYGON ((0 0, 9 0, NaN 9, 0 0))")) {
            assertThat(Erosion.erode(read(text), 1).toText()).as(text).isEqualTo("POLYGON EMPTY");
        }
    }

    @Test
    void testAsPlainJts()
    {
        Random random = new Random(1);
        for (int round = 0; round < 60; round++) {
            // A negative radius makes the ring cross itself
            double least = round % 3 == 0 ? -30 : 40;
            Geometry polygon = star(3 + random.nextInt(40), _ -> random.nextDouble(least, 100));
            polygon.setSRID(32633);
            double distance = random.nextInt(20);
            Geometry eroded = Erosion.erode(polygon, distance);
            assertThat(eroded.norm().equalsExact((polygon.isValid() ? polygon : GeometryFixer.fix(polygon)).buffer(-distance).norm())).as("%s by %s", polygon, distance).isTrue();
            assertThat(eroded.getSRID()).isEqualTo(32633);
            assertThat(eroded.getFactory()).isSameAs(polygon.getFactory());
        }
    }

    @Test
    void testManyCrossings()
    {
        // Its offset curve crosses itself millions of times
        Geometry jagged = star(20_000, vertex -> 1000 + vertex % 2 * 30);
        MemoryBudget.setLimit(64 << 20);
        try (MemoryBudget.Call _ = MemoryBudget.enter()) {
            assertThatThrownBy(() -> Erosion.erode(jagged, 200)).isInstanceOf(RasterException.class).hasMessageContainingAll("20001 vertices", "simplify_geometry");
        }

        AtomicInteger polls = new AtomicInteger();
        Cancellation.alsoWhen(() -> polls.incrementAndGet() > 300);
        assertThatThrownBy(() -> Erosion.erode(jagged, 200)).hasMessageContaining("cancelled");
        assertThat(polls).hasValue(301);
    }

    @Test
    void testTooManyPairs()
    {
        assertThatThrownBy(() -> Erosion.erode(star(12_000, vertex -> vertex % 2 == 0 ? 1 : 1000), 1)).hasMessageContaining("more than 10240020 pairs of edges");
    }

    private static Geometry star(int vertices, IntToDoubleFunction radii)
    {
        double[] radius = IntStream.range(0, vertices).mapToDouble(radii).toArray();
        return new GeometryFactory().createPolygon(IntStream.rangeClosed(0, vertices)
                .map(vertex -> vertex % vertices)
                .mapToObj(vertex -> new Coordinate(radius[vertex] * cos(2 * PI * vertex / vertices), radius[vertex] * sin(2 * PI * vertex / vertices)))
                .toArray(Coordinate[]::new));
    }

    private static Geometry read(String text)
            throws ParseException
    {
        return new WKTReader().read(text);
    }
}
