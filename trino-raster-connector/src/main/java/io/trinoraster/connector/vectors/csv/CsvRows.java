package io.trinoraster.connector.vectors.csv;

import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.dataformat.csv.CsvFactory;
import com.fasterxml.jackson.dataformat.csv.CsvParser;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import io.trinoraster.connector.vectors.FeatureStream;
import io.trinoraster.connector.vectors.VectorFile;

import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.List;

/**
 * The rows of delimited text that hold anything.
 */
final class CsvRows
{
    private static final CsvFactory FACTORY = CsvFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder().maxStringLength(Integer.MAX_VALUE).build())
            .build();

    private final FeatureStream stream;
    private final CsvParser parser;
    private int line;

    CsvRows(VectorFile file, char separator)
            throws IOException
    {
        stream = new FeatureStream(file);
        parser = file.encoding().isPresent() ? FACTORY.createParser(new InputStreamReader(stream, file.encoding().orElseThrow().newDecoder())) : FACTORY.createParser(stream);
        parser.setSchema(CsvSchema.emptySchema().withColumnSeparator(separator));
    }

    /**
     * Null at the end.
     */
    List<String> next()
            throws IOException
    {
        while (parser.nextToken() != null) {
            stream.startFeature();
            line = parser.currentLocation().getLineNr();
            List<String> cells = new ArrayList<>();
            boolean blank = true;
            while (parser.nextToken() == JsonToken.VALUE_STRING) {
                cells.add(parser.getText().strip());
                blank &= cells.getLast().isEmpty();
            }
            if (!blank) {
                return cells;
            }
        }
        return null;
    }

    int line()
    {
        return line;
    }
}
