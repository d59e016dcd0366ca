package io.trinoraster.core.algebra;

import com.google.common.collect.ImmutableList;
import io.trinoraster.core.algebra.Expression.Coordinate;
import io.trinoraster.core.algebra.Expression.Dimension;
import io.trinoraster.core.algebra.Expression.Position;
import io.trinoraster.core.algebra.PixelReads.Feed;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.trinoraster.core.algebra.Code.PIXEL;
import static io.trinoraster.core.algebra.Code.call;
import static io.trinoraster.core.algebra.Code.index;
import static io.trinoraster.core.algebra.Code.number;
import static io.trinoraster.core.algebra.Code.object;
import static io.trinoraster.core.model.PixelType.FLOAT32;
import static java.lang.Double.NaN;
import static java.lang.Double.isNaN;

/**
 * Translates terms into {@link Code}. It folds constants, and computes in ints where that gives the digits of doubles.
 */
final class TermCompiler
{
    private static final int MAX_NEIGHBOURS = 1024;

    /**
     * The part of a {@link Kernel} that is being translated.
     */
    enum Part
    {
        INIT, VALID_PIXEL, ANY_PIXEL
    }

    private final Script script;
    private final Program.Signature signature;
    private final Variables variables;
    private final Map<Feed, Integer> bands = new LinkedHashMap<>();
    private final Map<Feed, Integer> neighbours = new LinkedHashMap<>();
    private Part part = Part.INIT;
    private boolean positional;
    private boolean deferrable = true;
    private boolean writesInts;
    private boolean checksResults;
    private int count;

    TermCompiler(Script script, Program.Signature signature, Variables variables)
    {
        this.script = script;
        this.signature = signature;
        this.variables = variables;
        writesInts = signature.resultType().isInteger();
    }

    void start(Part next)
    {
        part = next;
    }

    int termsTranslated()
    {
        return count;
    }

    void forbidDeferring()
    {
        deferrable = false;
    }

    /**
     * What ends a pixel, after the script's last statement.
     */
    Code checkResults()
    {
        checksResults |= !variables.areResultsAssigned(signature.resultBands());
        deferrable &= !checksResults;
        return Code.decidedLater(() -> checksResults, call(ScriptResults.class, "checkAssigned", PIXEL), Code.NOTHING);
    }

    Program finish(Code init, Code validPixel, Code anyPixel)
    {
        Code isNoData = bands.keySet().stream().map(this::isNoData).reduce((left, right) -> Code.branch(left, index(1), right)).orElse(index(0));
        return new Program(script, KernelWriter.write(init, validPixel, isNoData, anyPixel), ImmutableList.copyOf(bands.keySet()), ImmutableList.copyOf(neighbours.keySet()), positional, writesInts, deferrable);
    }

    Code translate(Term term)
    {
        count++;
        return switch (term) {
            case Expression.Constant(double value) -> number(value);
            case Expression.Variable(int slot) -> variables.readNumber(slot);
            case Expression.Assignment(int slot, Expression value) -> {
                noteAssigned(new Expression.Variable(slot));
                yield variables.assignNumber(slot, translate(value));
            }
            case Expression.Postfix(Expression.Assignment assignment) -> call(Arithmetic.class, "first", variables.readNumber(assignment.slot()), translate(assignment));
            case Expression.Computed(Operation operation, List<Expression> operands) -> apply(operation, translateAll(operands).toArray(Code[]::new));
            case Expression.Choice choice -> choice(choice);
            case Expression.Read read -> read(read);
            case Expression.Write write -> write(write);
            case Position position -> position(position);
            case Dimension dimension -> dimension(dimension);
            case Expression.BandCount(int raster) -> number(signature.inputs().get(raster).bandCount());
            case Expression.RandomFraction _ -> undeferred(call(Arithmetic.class, "random"));
            case Expression.Element(ListExpression list, Expression position) -> element(translate(position), translate(list));
            case Expression.Statistic(ListStatistic statistic, ListExpression.Copy list) -> call(ScriptState.class, "statistic", object(statistic), copy(list, translate(list.source())));
            case ListExpression.ListVariable(int slot) -> variables.readList(slot);
            case ListExpression.Joined joined -> join(joined);
            case ListExpression.Copy(int slot, ListExpression source, Place place) -> {
                noteAssigned(new ListExpression.ListVariable(slot));
                yield variables.assignList(slot, translate(source), place);
            }
        };
    }

    private List<Code> translateAll(List<? extends Term> all)
    {
        // No stream, whose frames would fill the stack in a deeply nested script
        List<Code> codes = new ArrayList<>();
        for (Term term : all) {
            codes.add(translate(term));
        }
        return codes;
    }

    // To assign a variable of the init block is to carry state to the next pixel
    private void noteAssigned(Term variable)
    {
        deferrable &= part == Part.INIT || !variables.isLasting(variable);
    }

    private Code undeferred(Code code)
    {
        deferrable = false;
        return code;
    }

    Code apply(Operation operation, Code... arguments)
    {
        List<Code> operands = ImmutableList.copyOf(arguments);
        if (operands.stream().allMatch(operand -> operand.number().isPresent())) {
            return number(operation.apply(operands.stream().mapToDouble(operand -> operand.number().orElseThrow()).toArray()));
        }
        double last = operands.getLast().number().orElse(NaN);
        if (operation == Operation.POWER && last == 2) {
            return apply(Operation.SQUARE, operands.getFirst());
        }
        if (operands.stream().allMatch(Code::isWhole) && operation.onWholeNumbers().isPresent() && (operation != Operation.SHIFT_RIGHT || last >= 0)) {
            return call(operation.onWholeNumbers().orElseThrow(), operands);
        }
        return call(operation.onDoubles(), operands);
    }

    private Code choice(Expression.Choice choice)
    {
        Code condition = translate(choice.condition());
        if (condition.number().isPresent()) {
            double known = condition.number().orElseThrow();
            return isNaN(known) ? condition : translate(Arithmetic.isTrue(known) ? choice.whenTrue() : choice.whenFalse());
        }
        List<Code> sides = variables.either(() -> translate(choice.whenTrue()), () -> translate(choice.whenFalse()));
        Class<?> type = condition.isWhole() && sides.stream().allMatch(Code::isWhole) ? int.class : double.class;
        Code whenTrue = sides.getFirst().as(type);
        Code whenFalse = sides.getLast().as(type);
        if (!whenTrue.plain() || !whenFalse.plain()) {
            return condition.isWhole() ? Code.branch(condition, whenTrue, whenFalse) : Code.branchUnlessNull(condition, whenTrue, whenFalse);
        }
        if (condition.isWhole() && isNull(whenTrue)) {
            return call(Arithmetic.class, "nullIf", condition, whenFalse);
        }
        if (condition.isWhole() && isNull(whenFalse)) {
            return call(Arithmetic.class, "nullIf", apply(Operation.NOT, condition), whenTrue);
        }
        return call(type == int.class ? WholeNumbers.class : Arithmetic.class, condition.isWhole() ? "select" : "choose", condition, whenTrue, whenFalse);
    }

    private static boolean isNull(Code value)
    {
        return isNaN(value.number().orElse(0.0));
    }

    private Code read(Expression.Read read)
    {
        Code band = translate(read.band());
        Code column = translate(read.column().value());
        Code row = translate(read.row().value());
        Optional<Integer> known = existingBand(band, signature.inputs().get(read.raster()).bandCount());
        if (known.isPresent() && isShift(read.column(), column) && isShift(read.row(), row)) {
            Feed feed = new Feed(read.raster(), known.orElseThrow(), column.number().orElseThrow().intValue(), row.number().orElseThrow().intValue());
            if (feed.columnShift() == 0 && feed.rowShift() == 0) {
                bands.putIfAbsent(feed, bands.size());
                return part == Part.VALID_PIXEL ? sample(feed) : value(feed);
            }
            if (script.outside().isPresent() && (neighbours.containsKey(feed) || neighbours.size() < MAX_NEIGHBOURS)) {
                neighbours.putIfAbsent(feed, neighbours.size());
                return undeferred(call(PixelReads.class, "neighbour", index(neighbours.get(feed)), PIXEL).asPlain());
            }
        }
        return undeferred(call(PixelReads.class, "anywhere", index(read.raster()), band, absolute(read.column(), column, Position.COLUMN), absolute(read.row(), row, Position.ROW), object(read.place())));
    }

    private static Optional<Integer> existingBand(Code band, int count)
    {
        return band.number().filter(value -> value > -1 && value < count).map(Double::intValue);
    }

    private static boolean isShift(Coordinate coordinate, Code value)
    {
        return !coordinate.absolute() && value.number().filter(shift -> shift == shift.intValue()).isPresent();
    }

    private Code absolute(Coordinate coordinate, Code value, Position axis)
    {
        return coordinate.absolute() ? value : apply(Operation.ADD, position(axis), value);
    }

    private Code sample(Feed feed)
    {
        return call(PixelReads.class, signature.inputs().get(feed.raster()).type().plainName(), index(bands.get(feed)), PIXEL).asPlain();
    }

    private Code isNoData(Feed feed)
    {
        return call(PixelReads.class, sample(feed).isWhole() ? "isWholeNoData" : "isNoData", index(bands.get(feed)), sample(feed));
    }

    private Code value(Feed feed)
    {
        return call(PixelReads.class, "unlessInvalid", index(bands.get(feed)), PIXEL, sample(feed)).asPlain();
    }

    private Code write(Expression.Write write)
    {
        Code asked = translate(write.band());
        Code value = translate(write.value());
        Optional<Integer> known = existingBand(asked, signature.resultBands());
        known.ifPresent(variables::assignResult);
        Code band = known.map(Code::index).orElseGet(() -> undeferred(call(ScriptResults.class, "checkBand", asked, object(write.place()))));
        Code noted = Code.decidedLater(() -> checksResults, call(ScriptResults.class, "noteAssigned", band), band);
        Code asDouble = call(ScriptResults.class, signature.direct() && signature.resultType() == FLOAT32 ? "writeFloat" : "writeDouble", noted, PIXEL, value);
        writesInts &= part != Part.VALID_PIXEL || value.isWhole();
        if (part != Part.VALID_PIXEL || !writesInts) {
            return asDouble;
        }
        String method = switch (signature.resultType().bytes()) {
            case Byte.BYTES -> "writeByte";
            case Short.BYTES -> "writeShort";
            default -> "writeInt";
        };
        return Code.decidedLater(() -> !writesInts, asDouble, call(ScriptResults.class, method, noted, PIXEL, value));
    }

    private Code position(Position position)
    {
        positional = true;
        return undeferred(switch (position) {
            case COLUMN -> call(PixelReads.class, "column", PIXEL);
            case ROW -> call(PixelReads.class, "row");
            case WORLD_X -> call(PixelReads.class, "worldX", PIXEL);
            case WORLD_Y -> call(PixelReads.class, "worldY", PIXEL);
        });
    }

    private Code dimension(Dimension dimension)
    {
        return undeferred(call(PixelReads.class, switch (dimension) {
            case WIDTH -> "width";
            case HEIGHT -> "height";
            case SIZE -> "size";
        }));
    }

    private static Code element(Code position, Code list)
    {
        if (position.number().isPresent() && list.constant().isPresent()) {
            return number(ScriptState.element(position.number().orElseThrow(), (NumberList) list.constant().orElseThrow()));
        }
        return call(ScriptState.class, "element", position, list);
    }

    static Code copy(ListExpression.Copy copy, Code source)
    {
        return call(ScriptState.class, "copy", index(copy.slot()), source, object(copy.place()));
    }

    private Code join(ListExpression.Joined joined)
    {
        List<Code> parts = translateAll(joined.parts());
        if (parts.stream().allMatch(value -> value.number().isPresent())) {
            NumberList table = new NumberList();
            parts.forEach(value -> table.add(value.number().orElseThrow(), joined.place()));
            return object(table);
        }
        // Only a list of lists can outgrow the limit
        deferrable &= parts.stream().noneMatch(value -> value.type() == NumberList.class);
        Code slot = index(joined.slot());
        Code appends = Code.sequence(parts.stream()
                .map(value -> call(ScriptState.class, value.type() == NumberList.class ? "appendAll" : "append", slot, value, object(joined.place())))
                .collect(toImmutableList()));
        return call(ScriptState.class, "clear", slot).then(appends).then(call(ScriptState.class, "list", slot));
    }
}
