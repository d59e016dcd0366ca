package io.trinoraster.connector.readers.vectors;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import io.airlift.slice.Slices;
import io.trino.geospatial.serde.JtsGeometrySerde;
import io.trino.spi.Page;
import io.trino.spi.PageBuilder;
import io.trino.spi.block.BlockBuilder;
import io.trino.spi.connector.ConnectorPageSource;
import io.trino.spi.connector.MemoryContext;
import io.trino.spi.connector.SourcePage;
import io.trinoraster.connector.readers.ScanColumn;
import io.trinoraster.connector.vectors.AttributeValues;
import io.trinoraster.connector.vectors.Features;
import io.trinoraster.connector.vectors.Shapes;
import io.trinoraster.connector.vectors.VectorFile;
import io.trinoraster.core.crs.CrsTransform;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.RasterException;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.io.WKBWriter;

import java.io.IOException;
import java.util.List;
import java.util.Optional;

import static io.trino.spi.type.VarbinaryType.VARBINARY;
import static io.trinoraster.core.model.RasterException.Kind.READ_FAILED;
import static io.trinoraster.core.model.RasterException.invalid;
import static io.trinoraster.functions.CoreCalls.call;

final class FeaturesPageSource
        implements ConnectorPageSource
{
    private static final int MOST_ROWS = 8192;

    private final LayerSource source;
    private final VectorFile file;
    private final List<ScanColumn> columns;
    private final int[] attributes;
    private final int geometryChannel;
    private final int srid;
    private final Optional<CrsTransform> transform;
    private final PageBuilder page;
    private final MemoryContext memory;
    private Features features;
    private long row;
    private boolean finished;

    FeaturesPageSource(LayerSource source, VectorFile file, List<ScanColumn> columns, int srid, MemoryContext memory)
    {
        this.source = source;
        this.file = file;
        this.columns = ImmutableList.copyOf(columns);
        this.srid = srid;
        this.memory = memory;
        attributes = columns.stream().mapToInt(column -> source.columns().indexOf(column.name())).toArray();
        geometryChannel = Lists.transform(columns, ScanColumn::name).indexOf(LayerFinder.GEOMETRY_COLUMN);
        transform = geometryChannel < 0 ? Optional.empty() : Optional.of(source.schema().crs().resolve())
                                                             .filter(crs -> crs.srid() != srid)
                                                             .map(crs -> VectorFormats.parse(file.name(), () -> CrsTransform.between(crs, Crs.ofSrid(srid))));
        page = new PageBuilder(Lists.transform(this.columns, ScanColumn::type));
    }

    @Override
    public SourcePage getNextSourcePage()
    {
        return call(() -> {
            while (!finished && !page.isFull() && page.getPositionCount() < MOST_ROWS) {
                finished = !VectorFormats.parse(file.name(), this::advance);
                if (!finished) {
                    VectorFormats.parse(file.name(), () -> "feature %s of %s".formatted(row, file.name()), this::append);
                }
            }
            memory.setBytes(file.retainedBytes() + page.getRetainedSizeInBytes() + (features == null ? 0 : features.retainedBytes()));
            Page built = page.build();
            page.reset();
            return SourcePage.create(built);
        });
    }

    private boolean advance()
            throws IOException
    {
        if (features == null) {
            features = VectorFormats.layers(file).stream()
                    .filter(layer -> layer.name().equals(source.layer()))
                    .findFirst()
                    .orElseThrow(() -> new RasterException(READ_FAILED, file.name() + " changed while the query ran"))
                    .read(source.schema());
        }
        row++;
        return features.next();
    }

    private Void append()
            throws IOException
    {
        page.declarePosition();
        for (int channel = 0; channel < attributes.length; channel++) {
            BlockBuilder builder = page.getBlockBuilder(channel);
            if (channel == geometryChannel) {
                appendGeometry(builder, features.geometry());
                continue;
            }
            ScanColumn column = columns.get(channel);
            Object value = attributes[channel] < 0 ? null : features.value(attributes[channel]);
            if (!AttributeValues.write(column.type(), builder, value)) {
                throw invalid("Its %s is '%s', which is no %s. Correct the value, or leave the column out", column.name(), value instanceof byte[] ? "binary" : Ascii.truncate(value.toString(), 80, "..."), column.type());
            }
        }
        return null;
    }

    private void appendGeometry(BlockBuilder builder, Geometry geometry)
    {
        if (geometry == null) {
            builder.appendNull();
            return;
        }
        if (source.schema().crs().assumed() && !geometry.isEmpty() && !Shapes.LON_LAT.covers(geometry.getEnvelopeInternal())) {
            Coordinate vertex = geometry.getCoordinate();
            throw invalid("The file states no CRS, and (%s, %s) is no longitude and latitude. Pass the EPSG code of the coordinates as file_srid", vertex.x, vertex.y);
        }
        if (transform.isPresent()) {
            Shapes.move(geometry, transform.orElseThrow(), srid);
        }
        geometry.setSRID(srid);
        // Trino's own writer refuses measures, which this one drops
        VARBINARY.writeSlice(builder, Slices.wrappedBuffer(new WKBWriter(JtsGeometrySerde.hasZ(geometry) ? 3 : 2, true).write(geometry)));
    }

    @Override
    public long getCompletedBytes()
    {
        return file.bytesRead();
    }

    @Override
    public long getReadTimeNanos()
    {
        return 0;
    }

    @Override
    public boolean isFinished()
    {
        return finished;
    }

    @Override
    public void close()
    {
        finished = true;
        memory.setBytes(0);
    }
}
