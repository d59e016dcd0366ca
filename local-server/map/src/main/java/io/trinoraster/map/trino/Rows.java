package io.trinoraster.map.trino;

import io.trino.jdbc.RowField;

import java.util.ArrayList;
import java.util.List;

/**
 * @param updateCount the rows that a statement changed, or -1
 * @param cut whether there were more rows than these
 */
public record Rows(List<Column> columns, List<Row> rows, long updateCount, boolean cut)
{
    public Row first()
    {
        return rows.getFirst();
    }

    /**
     * Fields count from 0.
     */
    public record Row(List<Object> values)
    {
        public Object get(int field)
        {
            return field < values.size() ? values.get(field) : null;
        }

        public String text(int field)
        {
            return (String) get(field);
        }

        /**
         * NaN for NULL.
         */
        public double number(int field)
        {
            return get(field) instanceof Number number ? number.doubleValue() : Double.NaN;
        }

        /**
         * Empty for NULL.
         */
        public List<?> list(int field)
        {
            return get(field) instanceof List<?> list ? list : List.of();
        }

        /**
         * The parts of an array or a row. Those of NULL are all NULL.
         */
        public Row row(int field)
        {
            return new Row(new ArrayList<>(get(field) instanceof io.trino.jdbc.Row row ? row.getFields().stream().map(RowField::getValue).toList() : list(field)));
        }
    }
}
