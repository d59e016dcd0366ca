package io.trinoraster.unity.delta;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.CharMatcher;
import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableMap;
import com.google.common.primitives.Bytes;
import io.trino.spi.predicate.Domain;
import io.trino.spi.predicate.Range;
import io.trino.spi.predicate.TupleDomain;
import io.trino.spi.predicate.ValueSet;
import io.trino.spi.type.TimestampType;
import io.trino.spi.type.TimestampWithTimeZoneType;
import io.trino.spi.type.Type;
import io.trino.spi.type.TypeUtils;
import io.trino.spi.type.VarcharType;
import io.trinoraster.unity.parquet.DeltaValues;

import java.time.DateTimeException;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.airlift.slice.Slices.wrappedBuffer;
import static java.nio.charset.StandardCharsets.UTF_8;

/**
 * Decides from partition values and statistics whether a file may hold a matching row. Whatever is in doubt keeps the file.
 */
final class FileFilter
{
    // What may end a cut string without being part of it: U+FFFD as a mark, and half a surrogate pair, which Java encodes as ?
    private static final CharMatcher CUT_END = CharMatcher.anyOf("\uFFFD?").or(CharMatcher.inRange(Character.MIN_SURROGATE, Character.MAX_SURROGATE));

    private final boolean none;
    private final List<Condition> conditions;

    FileFilter(TupleDomain<DeltaColumn> predicate)
    {
        none = predicate.isNone();
        conditions = predicate.getDomains().orElse(ImmutableMap.of()).entrySet().stream()
                .filter(entry -> entry.getKey().role() == DeltaColumn.Role.PARTITION || entry.getKey().hasStatistics())
                .map(entry -> new Condition(entry.getKey().physicalName(), entry.getKey().role(), entry.getValue()))
                .collect(toImmutableList());
    }

    boolean mayMatch(DataFile file)
    {
        Supplier<JsonNode> statistics = Suppliers.memoize(file::parseStatistics);
        return !none && conditions.stream().allMatch(condition -> switch (condition.role()) {
            case PARTITION -> condition.matchesValue(file.partitionValues().get(condition.name()));
            case DATA -> condition.matchesStatistics(statistics.get());
        });
    }

    private record Condition(String name, DeltaColumn.Role role, Domain domain)
    {
        boolean matchesValue(String text)
        {
            if (text == null) {
                return domain.isNullAllowed();
            }
            Object value = DeltaValues.parse(domain.getType(), text);
            return TypeUtils.isFloatingPointNaN(domain.getType(), value) || domain.includesNullableValue(value);
        }

        boolean matchesStatistics(JsonNode statistics)
        {
            JsonNode nulls = statistics.path("nullCount").path(name);
            JsonNode rows = statistics.path("numRecords");
            if (domain.isNullAllowed() && !(nulls.isIntegralNumber() && nulls.asLong() == 0)) {
                return true;
            }
            if (domain.getValues().isNone() || (nulls.isIntegralNumber() && rows.isIntegralNumber() && nulls.asLong() == rows.asLong())) {
                return false;
            }
            Type type = domain.getType();
            Range from = bound(statistics.path("minValues").path(name), this::lowest).map(low -> Range.greaterThanOrEqual(type, low)).orElse(Range.all(type));
            Range upTo = bound(statistics.path("maxValues").path(name), this::highest).map(high -> Range.lessThanOrEqual(type, high)).orElse(Range.all(type));
            return from.intersect(upTo).map(range -> domain.getValues().overlaps(ValueSet.ofRanges(range))).orElse(true);
        }

        private Optional<Object> bound(JsonNode node, Function<String, Object> parser)
        {
            if (!node.isValueNode() || node.isNull()) {
                return Optional.empty();
            }
            try {
                return Optional.of(parser.apply(node.asText())).filter(value -> !TypeUtils.isFloatingPointNaN(domain.getType(), value));
            }
            catch (IllegalArgumentException | ArithmeticException | DateTimeException _) {
                return Optional.empty();
            }
        }

        private Object lowest(String text)
        {
            return DeltaValues.parse(domain.getType(), text);
        }

        // Writers cut timestamps to milliseconds and strings to a prefix
        private Object highest(String text)
        {
            Type type = domain.getType();
            return switch (type) {
                case TimestampType _, TimestampWithTimeZoneType _ -> DeltaValues.timestamp(type, DeltaValues.instant(text, ZoneOffset.UTC).plusNanos(999_000));
                case VarcharType _ -> wrappedBuffer(Bytes.concat(CUT_END.trimTrailingFrom(text).getBytes(UTF_8), new byte[] {(byte) 0xFF}));
                default -> DeltaValues.parse(type, text);
            };
        }
    }
}
