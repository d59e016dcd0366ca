package io.trinoraster.connector.writers;

import com.google.common.collect.ImmutableList;
import io.trino.spi.function.table.TableFunctionDataProcessor;
import io.trino.spi.type.Type;
import io.trinoraster.connector.outside.OutsideFiles;
import io.trinoraster.connector.outside.WriteMode;
import io.trinoraster.connector.vectors.Attribute;
import io.trinoraster.connector.vectors.FeatureWriter;
import io.trinoraster.connector.vectors.geojson.GeoJsonWriter;
import io.trinoraster.connector.vectors.geopackage.GeoPackageWriter;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/**
 * A call of {@code write_vectors}.
 *
 * @param columns of the input, with the geometry last
 */
public record VectorWrite(String folder, String fileName, Format format, String layer, List<InputColumn> columns, WriteMode mode)
        implements OutsideWrite
{
    public enum Format
    {
        GEOPACKAGE, GEOJSON
    }

    public record InputColumn(String name, Type type) {}

    public VectorWrite
    {
        columns = ImmutableList.copyOf(columns);
    }

    @Override
    public TableFunctionDataProcessor processor(OutsideFiles files)
    {
        return new WriteVectorsProcessor(files, this);
    }

    FeatureWriter open(Path file)
            throws IOException
    {
        List<Attribute> attributes = columns.subList(0, columns.size() - 1).stream()
                .map(column -> Attribute.of(column.name(), WrittenValues.attributeType(column.type()).orElseThrow()))
                .toList();
        return switch (format) {
            case GEOPACKAGE -> new GeoPackageWriter(file, layer, columns.getLast().name(), attributes);
            case GEOJSON -> new GeoJsonWriter(file, layer, attributes);
        };
    }
}
