package io.trinoraster.connector.writers;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import io.airlift.slice.Slice;
import io.trino.spi.connector.ConnectorAccessControl;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorTransactionHandle;
import io.trino.spi.function.table.AbstractConnectorTableFunction;
import io.trino.spi.function.table.Argument;
import io.trino.spi.function.table.Descriptor;
import io.trino.spi.function.table.ReturnTypeSpecification.DescribedTable;
import io.trino.spi.function.table.TableArgument;
import io.trino.spi.function.table.TableArgumentSpecification;
import io.trino.spi.function.table.TableFunctionAnalysis;
import io.trino.spi.type.RowType;
import io.trino.spi.type.Type;
import io.trinoraster.connector.geometry.GeometryColumns;
import io.trinoraster.connector.geometry.SridGeometryType;
import io.trinoraster.connector.outside.OutsideFiles;
import io.trinoraster.connector.outside.WriteMode;
import io.trinoraster.connector.readers.FunctionArguments;
import io.trinoraster.connector.vectors.VectorFile;
import io.trinoraster.core.io.Sidecars;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.BooleanType.BOOLEAN;
import static io.trino.spi.type.VarcharType.VARCHAR;
import static io.trinoraster.connector.readers.FunctionArguments.LOCATION;
import static io.trinoraster.connector.readers.FunctionArguments.SCHEMA;
import static io.trinoraster.connector.readers.FunctionArguments.optional;
import static io.trinoraster.connector.readers.FunctionArguments.required;
import static io.trinoraster.core.model.RasterException.invalid;
import static io.trinoraster.functions.CoreCalls.call;
import static java.util.Locale.ENGLISH;
import static java.util.Objects.requireNonNull;

public final class WriteVectorsFunction
        extends AbstractConnectorTableFunction
{
    private static final String INPUT = "INPUT";
    private static final String LAYER = "LAYER";
    private static final String OVERWRITE = "OVERWRITE";

    private final OutsideFiles files;

    public WriteVectorsFunction(OutsideFiles files)
    {
        super(SCHEMA,
                "write_vectors",
                ImmutableList.of(
                        TableArgumentSpecification.builder().name(INPUT).keepWhenEmpty().build(),
                        required(LOCATION, VARCHAR),
                        optional(LAYER, VARCHAR, null),
                        optional(OVERWRITE, BOOLEAN, false)),
                new DescribedTable(Descriptor.descriptor(ImmutableList.of("path", "features"), ImmutableList.of(VARCHAR, BIGINT))),
                "Writes rows with a geometry as one GeoPackage or GeoJSON file");
        this.files = requireNonNull(files, "files is null");
    }

    @Override
    public TableFunctionAnalysis analyze(ConnectorSession session, ConnectorTransactionHandle transaction, Map<String, Argument> arguments, ConnectorAccessControl accessControl)
    {
        return call(() -> {
            TableArgument input = (TableArgument) arguments.get(INPUT);
            if (!input.getPartitionBy().isEmpty()) {
                throw invalid("write_vectors writes one file, so its input takes no PARTITION BY");
            }
            List<RowType.Field> fields = input.getRowType().getFields();
            List<Integer> order = IntStream.range(0, fields.size()).boxed().sorted(Comparator.comparing(index -> isGeometry(fields.get(index).getType()))).toList();

            FunctionArguments scalars = new FunctionArguments(arguments);
            String location = files.checkWritable(scalars.location());
            int slash = location.lastIndexOf('/');
            String fileName = location.substring(slash + 1);
            VectorWrite.Format format = switch (Sidecars.extension(fileName)) {
                case "gpkg" -> VectorWrite.Format.GEOPACKAGE;
                case "geojson", "json" -> VectorWrite.Format.GEOJSON;
                default -> throw invalid("The location of write_vectors must name a .gpkg or .geojson file, not %s", location);
            };
            String layer = scalars.nullable(LAYER, Slice.class).map(Slice::toStringUtf8).orElse(VectorFile.stem(fileName));
            if (layer.isEmpty() || (format == VectorWrite.Format.GEOPACKAGE && layer.matches("(?is)(gpkg|sqlite)_.*"))) {
                throw invalid("A layer cannot be called '%s'. Pass another name as layer", layer);
            }
            WriteMode mode = scalars.get(OVERWRITE, Boolean.class) ? WriteMode.OVERWRITE : WriteMode.CREATE;
            return TableFunctionAnalysis.builder()
                    .requiredColumns(INPUT, order)
                    .handle(new VectorWrite(location.substring(0, slash + 1), fileName, format, layer, columns(Lists.transform(order, fields::get)), mode))
                    .build();
        });
    }

    private static List<VectorWrite.InputColumn> columns(List<RowType.Field> fields)
    {
        long geometries = fields.stream().filter(field -> isGeometry(field.getType())).count();
        if (geometries != 1) {
            throw invalid("The input of write_vectors must have one geometry column, not %s. ST_AsText turns further ones into text", geometries);
        }
        Set<String> names = new HashSet<>();
        List<VectorWrite.InputColumn> columns = new ArrayList<>();
        for (RowType.Field field : fields) {
            boolean isGeometry = isGeometry(field.getType());
            String name = field.getName().or(() -> Optional.of("geom").filter(_ -> isGeometry))
                    .orElseThrow(() -> invalid("A column of type %s in the input of write_vectors has no name. Give it one with AS", field.getType()));
            if (!names.add(name.toLowerCase(ENGLISH))) {
                throw invalid("The input of write_vectors has two columns called %s. Rename one with AS", name);
            }
            if (!isGeometry && WrittenValues.attributeType(field.getType()).isEmpty()) {
                throw invalid("A vector file cannot hold column %s of type %s. Leave it out, select a row's fields, or use CAST(... AS json)", name, field.getType());
            }
            columns.add(new VectorWrite.InputColumn(name, field.getType()));
        }
        return columns;
    }

    private static boolean isGeometry(Type type)
    {
        return GeometryColumns.isSpatial(type) || type instanceof SridGeometryType;
    }
}
