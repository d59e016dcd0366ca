package io.trinoraster.connector.vectors.csv;

import com.google.common.collect.ImmutableSet;
import com.google.common.primitives.Longs;
import io.trino.spi.type.Type;
import io.trinoraster.connector.vectors.AttributeValues;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.BooleanType.BOOLEAN;
import static io.trino.spi.type.DoubleType.DOUBLE;
import static io.trino.spi.type.VarcharType.VARCHAR;

/**
 * Finds the type of a column from its cells. Whatever is in doubt stays text.
 */
final class CsvColumn
{
    // A leading zero marks a code, such as a postal one
    private static final Pattern NUMBER = Pattern.compile("-?(?:(?:0|[1-9]\\d*+)([.,]\\d*+)?|(\\.\\d++))([eE][-+]?\\d++)?");
    private static final Pattern THOUSANDS = Pattern.compile("-?[1-9]\\d{0,2}[.,]\\d{3}");
    private static final Set<String> MISSING = ImmutableSet.of("", "NA", "N/A", "n/a", "#N/A", "NULL", "null", "NaN", "nan", "None", "\\N");

    private Type type;
    private boolean hasMarkers;
    private boolean hasPoints;
    private boolean hasCommas;
    private boolean hasSureDecimalPoint;
    private boolean hasSureDecimalComma;

    /**
     * In a column that is not text.
     */
    static boolean isMissing(String cell)
    {
        return MISSING.contains(cell);
    }

    static boolean mayGroupThousands(String cell)
    {
        return cell.indexOf(',') >= 0 && THOUSANDS.matcher(cell).matches();
    }

    /**
     * A cell that is not text, as Java parses it.
     */
    static String plain(String cell)
    {
        return cell.replace(',', '.').replace('\u2212', '-');
    }

    void add(String cell)
    {
        if (isMissing(cell)) {
            hasMarkers |= !cell.isEmpty();
        }
        else if (!VARCHAR.equals(type)) {
            Type own = typeOf(cell.replace('\u2212', '-'));
            type = type == null ? own : AttributeValues.common(type, own).orElseThrow();
        }
    }

    boolean hasDecimalCommas()
    {
        return hasSureDecimalComma && DOUBLE.equals(type);
    }

    /**
     * Beside columns with decimal commas, 1.234 may be a thousand and more.
     */
    Optional<Type> type(List<CsvColumn> table)
    {
        boolean pointsInDoubt = hasPoints && (hasCommas || (!hasSureDecimalPoint && table.stream().anyMatch(CsvColumn::hasDecimalCommas)));
        if (pointsInDoubt || (hasCommas && !hasSureDecimalComma) || (type == null && hasMarkers)) {
            return Optional.of(VARCHAR);
        }
        return Optional.ofNullable(type);
    }

    private Type typeOf(String cell)
    {
        Matcher number = NUMBER.matcher(cell);
        if (!number.matches()) {
            return cell.equalsIgnoreCase("true") || cell.equalsIgnoreCase("false") ? BOOLEAN : AttributeValues.typeOfText(cell);
        }
        if (number.group(1) == null && number.group(2) == null && number.group(3) == null) {
            return Longs.tryParse(cell) == null ? VARCHAR : BIGINT;
        }
        boolean comma = cell.indexOf(',') >= 0;
        hasPoints |= cell.indexOf('.') >= 0;
        hasSureDecimalPoint = hasSureDecimalPoint || (cell.indexOf('.') >= 0 && !THOUSANDS.matcher(cell).matches());
        hasCommas |= comma;
        hasSureDecimalComma |= comma && !mayGroupThousands(cell);
        return DOUBLE;
    }
}
