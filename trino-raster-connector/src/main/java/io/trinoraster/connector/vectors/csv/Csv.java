package io.trinoraster.connector.vectors.csv;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.google.common.collect.ImmutableList;
import io.trinoraster.connector.vectors.Attribute;
import io.trinoraster.connector.vectors.Features;
import io.trinoraster.connector.vectors.LayerCrs;
import io.trinoraster.connector.vectors.LayerSchema;
import io.trinoraster.connector.vectors.VectorFile;
import io.trinoraster.connector.vectors.VectorLayer;
import org.locationtech.jts.geom.Geometry;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import static io.trino.spi.type.VarcharType.VARCHAR;
import static io.trinoraster.core.model.RasterException.invalid;
import static java.lang.Math.abs;
import static java.lang.Math.max;
import static java.util.Objects.requireNonNullElse;

/**
 * Delimited text. Its header is the first row that names geometry columns, under whichever separator gives such a row.
 */
public record Csv(VectorFile file)
        implements VectorLayer
{
    private static final String SEPARATORS = ",;\t|";
    private static final Pattern TOTAL = Pattern.compile("(grand )?total:?|sum:?", Pattern.CASE_INSENSITIVE);
    private static final int MOST_TITLE_ROWS = 20;

    private record Table(CsvRows rows, List<String> header, CsvGeometry geometry)
    {
        /**
         * The positions of the attributes. Coordinates stay among them, as in GDAL.
         */
        int[] attributes()
        {
            return IntStream.range(0, header.size()).filter(index -> geometry.form() != CsvGeometry.Form.SHAPE || index != geometry.first()).toArray();
        }

        List<String> next()
                throws IOException
        {
            List<String> row = rows.next();
            // Files that were joined end to end repeat their header
            while (header.equals(row)) {
                row = rows.next();
            }
            if (row != null && row.size() != header.size() && (row.size() < header.size() || row.subList(header.size(), row.size()).stream().anyMatch(cell -> !cell.isEmpty()))) {
                throw invalid("Line %s has %s cells, but the header has %s. Put quotes around cells that hold the separator, and remove notes and totals", rows.line(), row.size(), header.size());
            }
            return row;
        }
    }

    @Override
    public String name()
    {
        return file.baseName();
    }

    @Override
    public LayerSchema describe()
            throws IOException
    {
        Table table = open();
        int[] positions = table.attributes();
        List<CsvColumn> columns = Stream.generate(CsvColumn::new).limit(positions.length).toList();
        int srid = 0;
        long count = 0;
        double sumOfX = 0;
        for (List<String> row = table.next(); row != null; row = table.next()) {
            for (int index = 0; index < positions.length; index++) {
                columns.get(index).add(row.get(positions[index]));
            }
            int own = table.geometry().srid(row);
            if (own != 0 && srid != 0 && own != srid) {
                throw invalid("Line %s has SRID %s, but those before it have %s", table.rows().line(), own, srid);
            }
            double x = table.geometry().x(row);
            // A spreadsheet's total would pass for a place
            if (count > 1 && TOTAL.matcher(row.getFirst()).matches() && (row.get(table.geometry().first()).isEmpty() || abs(x - sumOfX) < 1e-6 * abs(x))) {
                throw invalid("Line %s is a total, not a feature. Remove it", table.rows().line());
            }
            sumOfX += x;
            srid = max(srid, own);
            count++;
        }
        List<Attribute> attributes = IntStream.range(0, positions.length).mapToObj(index -> new Attribute(table.header().get(positions[index]), columns.get(index).type(columns))).toList();
        LayerCrs crs = srid != 0 ? LayerCrs.ofCode(srid) : file.beside("prj").map(projection -> LayerCrs.read(projection.unbuffered())).orElse(LayerCrs.ASSUMED_LON_LAT);
        return new LayerSchema(attributes, crs, count);
    }

    @Override
    public Features read(LayerSchema schema)
            throws IOException
    {
        Table table = open();
        int[] positions = table.attributes();
        return new Features()
        {
            private List<String> row;

            @Override
            public boolean next()
                    throws IOException
            {
                row = table.next();
                return row != null;
            }

            @Override
            public Object value(int index)
            {
                String cell = row.get(positions[index]);
                if (schema.attributes().get(index).type().orElse(VARCHAR).equals(VARCHAR)) {
                    return cell.isEmpty() ? null : cell;
                }
                return CsvColumn.isMissing(cell) ? null : CsvColumn.plain(cell);
            }

            @Override
            public Geometry geometry()
            {
                return table.geometry().read(row);
            }
        };
    }

    private Table open()
            throws IOException
    {
        for (int titleRows = 0; titleRows <= MOST_TITLE_ROWS; titleRows++) {
            for (char separator : SEPARATORS.toCharArray()) {
                Optional<Table> table = open(separator, titleRows);
                if (table.isPresent()) {
                    return table.orElseThrow();
                }
            }
        }
        throw invalid("%s has no header that names its geometry. Call the columns wkt, or longitude and latitude, or x and y, and separate them by commas, semicolons or tabs", file.name());
    }

    private Optional<Table> open(char separator, int titleRows)
            throws IOException
    {
        CsvRows rows = new CsvRows(file, separator);
        try {
            for (int row = 0; row < titleRows; row++) {
                rows.next();
            }
            List<String> header = new ArrayList<>(requireNonNullElse(rows.next(), ImmutableList.of()));
            while (!header.isEmpty() && header.getLast().isEmpty()) {
                header.removeLast();
            }
            return CsvGeometry.find(header).map(geometry -> new Table(rows, header, geometry));
        }
        catch (JsonProcessingException _) {
            // Quotes that make no sense under this separator
            return Optional.empty();
        }
    }
}
