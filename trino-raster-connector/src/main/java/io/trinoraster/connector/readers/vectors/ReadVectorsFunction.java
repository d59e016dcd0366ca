package io.trinoraster.connector.readers.vectors;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.collect.Iterators;
import com.google.common.primitives.Ints;
import io.airlift.slice.Slice;
import io.trino.spi.connector.ConnectorAccessControl;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorTransactionHandle;
import io.trino.spi.function.table.AbstractConnectorTableFunction;
import io.trino.spi.function.table.Argument;
import io.trino.spi.function.table.Descriptor;
import io.trino.spi.function.table.ReturnTypeSpecification;
import io.trino.spi.function.table.TableFunctionAnalysis;
import io.trino.spi.type.Type;
import io.trino.spi.type.TypeManager;
import io.trinoraster.connector.internals.GeometryTypeTags;
import io.trinoraster.connector.outside.FileSelection;
import io.trinoraster.connector.outside.ListedFile;
import io.trinoraster.connector.outside.OutsideFiles;
import io.trinoraster.connector.readers.FunctionArguments;
import io.trinoraster.connector.readers.ScanColumn;
import io.trinoraster.connector.vectors.AttributeValues;
import io.trinoraster.connector.vectors.LayerCrs;
import io.trinoraster.core.io.Sidecars;
import io.trinoraster.core.model.Crs;

import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

import static com.google.common.collect.ImmutableSet.toImmutableSet;
import static io.trino.spi.type.IntegerType.INTEGER;
import static io.trino.spi.type.VarcharType.VARCHAR;
import static io.trinoraster.connector.readers.FunctionArguments.GLOB;
import static io.trinoraster.connector.readers.FunctionArguments.LOCATION;
import static io.trinoraster.connector.readers.FunctionArguments.SCHEMA;
import static io.trinoraster.connector.readers.FunctionArguments.optional;
import static io.trinoraster.connector.readers.FunctionArguments.required;
import static io.trinoraster.core.model.RasterException.invalid;
import static io.trinoraster.functions.CoreCalls.call;
import static java.util.Locale.ENGLISH;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

public final class ReadVectorsFunction
        extends AbstractConnectorTableFunction
{
    private static final String LAYER = "LAYER";
    private static final String SRID = "SRID";
    private static final String FILE_SRID = "FILE_SRID";
    private static final String ENCODING = "ENCODING";
    // Each is opened while the query is planned
    private static final int MOST_FILES = 2000;

    private final OutsideFiles files;
    private final TypeManager types;

    public ReadVectorsFunction(OutsideFiles files, TypeManager types)
    {
        super(SCHEMA,
                VectorScan.NAME,
                ImmutableList.of(
                        required(LOCATION, VARCHAR),
                        optional(LAYER, VARCHAR, null),
                        optional(GLOB, VARCHAR, null),
                        optional(SRID, INTEGER, null),
                        optional(FILE_SRID, INTEGER, null),
                        optional(ENCODING, VARCHAR, null)),
                ReturnTypeSpecification.GenericTable.GENERIC_TABLE,
                "The features of a Shapefile, GeoPackage, GeoJSON, FlatGeobuf, GeoParquet or CSV file");
        this.files = requireNonNull(files, "files is null");
        this.types = requireNonNull(types, "types is null");
    }

    @Override
    public TableFunctionAnalysis analyze(ConnectorSession session, ConnectorTransactionHandle transaction, Map<String, Argument> arguments, ConnectorAccessControl accessControl)
    {
        return call(() -> {
            Type geometry = ScanColumn.geometryType(types, VectorScan.NAME);
            FunctionArguments scalars = new FunctionArguments(arguments);
            String location = files.checkReadable(scalars.location());
            Optional<Charset> encoding = text(scalars, ENCODING).map(name -> Optional.ofNullable(Charset.forName(name, null))
                    .orElseThrow(() -> invalid("The encoding '%s' is unknown. Use a name such as 'UTF-8', 'windows-1252' or 'Shift_JIS'", name)));
            LayerFinder finder = new LayerFinder(files, text(scalars, LAYER), encoding, code(scalars, FILE_SRID).map(LayerCrs::ofCode));
            List<LayerSource> sources = list(location, text(scalars, GLOB)).stream().map(finder::find).toList();
            int srid = code(scalars, SRID).orElseGet(() -> commonSrid(sources));

            List<ScanColumn> columns = attributeColumns(sources);
            columns.add(new ScanColumn(LayerFinder.GEOMETRY_COLUMN, GeometryTypeTags.withSrid(geometry, srid)));
            return TableFunctionAnalysis.builder()
                    .returnedType(new Descriptor(columns.stream().map(column -> new Descriptor.Field(column.name(), Optional.of(column.type()))).toList()))
                    .handle(new VectorScan(location, sources, columns, srid, encoding.map(Charset::name)))
                    .build();
        });
    }

    private List<String> list(String location, Optional<String> glob)
    {
        Iterator<String> listed = Iterators.transform(files.list(location, new FileSelection(glob.orElse("*"), FileSelection.Depth.SUBFOLDERS)), ListedFile::uri);
        Set<String> kinds = new TreeSet<>();
        // A glob such as 'parcels*' also matches the companions of a Shapefile
        List<String> uris = ImmutableList.copyOf(Iterators.limit(
                Iterators.filter(listed, uri -> {
                    kinds.add("." + Sidecars.extension(uri));
                    return uri.equals(location) || (glob.isPresent() ? !VectorFormats.isCompanion(uri) : !VectorFormats.likely(ImmutableList.of(uri)).isEmpty());
                }),
                MOST_FILES + 1));
        if (uris.size() > MOST_FILES) {
            throw invalid("%s holds more than %s vector files. Read them in parts, with a glob", location, MOST_FILES);
        }
        if (uris.isEmpty()) {
            throw invalid("%s holds no vector file%s%s", location, glob.map(" that matches '%s'"::formatted).orElse(""), kinds.isEmpty() ? "" : ", only " + String.join(", ", Iterables.limit(kinds, 20)));
        }
        if (glob.isPresent() || uris.size() == 1) {
            return uris.stream().sorted().toList();
        }
        List<String> likely = VectorFormats.likely(uris);
        if (likely.size() > 1) {
            throw invalid("%s holds %s vector files, such as %s. Name one, or pass a glob such as '*.%s' to read several as one table", location, likely.size(), likely.getFirst(), Sidecars.extension(likely.getFirst()));
        }
        return likely;
    }

    private static int commonSrid(List<LayerSource> sources)
    {
        Set<Integer> codes = sources.stream().map(source -> requireNonNullElse(Ints.tryParse(source.schema().crs().definition()), Crs.WGS84.srid())).collect(toImmutableSet());
        return codes.size() == 1 ? Iterables.getOnlyElement(codes) : Crs.WGS84.srid();
    }

    private static List<ScanColumn> attributeColumns(List<LayerSource> sources)
    {
        Map<String, Type> types = new LinkedHashMap<>();
        for (LayerSource source : sources) {
            for (int index = 0; index < source.columns().size(); index++) {
                String name = source.columns().get(index);
                types.putIfAbsent(name, null);
                source.schema().attributes().get(index).type().ifPresent(type -> types.merge(name, type, (earlier, own) -> AttributeValues.common(earlier, own)
                        .orElseThrow(() -> invalid("Column %s is %s in %s, but %s in the files before it. Read them apart", name, own, source.name(), earlier))));
            }
        }
        List<ScanColumn> columns = new ArrayList<>();
        types.forEach((name, type) -> columns.add(new ScanColumn(name, requireNonNullElse(type, VARCHAR))));
        return columns;
    }

    private static Optional<String> text(FunctionArguments arguments, String name)
    {
        return arguments.nullable(name, Slice.class).map(Slice::toStringUtf8);
    }

    private static Optional<Integer> code(FunctionArguments arguments, String name)
    {
        return arguments.nullable(name, Long.class).map(code -> {
            if (code <= 0) {
                throw invalid("The argument %s must be an EPSG code, not %s", name.toLowerCase(ENGLISH), code);
            }
            return code.intValue();
        });
    }
}
