package io.trinoraster.core.algebra;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import io.trinoraster.core.algebra.Statement.Branch;
import io.trinoraster.core.algebra.Statement.Sequence;
import io.trinoraster.core.algebra.Tokens.Token;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Set;

import static io.trinoraster.core.model.RasterException.invalid;

/**
 * Parses a Jiffle script's blocks and statements.
 */
final class ScriptParser
{
    static final int MAX_LENGTH = 65_536;

    private static final Set<String> HEADER_BLOCKS = ImmutableSet.of("options", "images", "init");

    private final Tokens tokens;
    private final Symbols symbols;
    private final ExpressionParser expressions;
    private final List<Statement> init = new ArrayList<>();
    private OptionalDouble outside = OptionalDouble.empty();
    private int openLoops;

    private ScriptParser(String text, InputNames inputs)
    {
        tokens = new Tokens(text);
        symbols = new Symbols(inputs);
        expressions = new ExpressionParser(tokens, symbols);
    }

    static Script parse(String text, InputNames inputs)
    {
        if (text.length() > MAX_LENGTH) {
            throw invalid("A script has at most %s characters, not %s", MAX_LENGTH, text.length());
        }
        return new ScriptParser(text, inputs).script();
    }

    private Script script()
    {
        while (HEADER_BLOCKS.contains(tokens.peek().text())) {
            headerBlock(tokens.next().text());
        }
        Script.Slots lasting = symbols.slots();
        expressions.startBody();
        ImmutableList.Builder<Statement> body = ImmutableList.builder();
        while (tokens.peek().kind() != Tokens.Kind.END) {
            body.add(statement());
        }
        if (!expressions.writesOutput()) {
            throw tokens.peek().place().error("it ends without assigning to 'out'");
        }
        return new Script(new Sequence(ImmutableList.copyOf(init)), new Sequence(body.build()), outside, lasting, symbols.slots(), symbols.reassigned(), expressions.bandsRead(), expressions.inputsUsed());
    }

    private void headerBlock(String kind)
    {
        tokens.expect("{");
        while (!tokens.accept("}")) {
            switch (kind) {
                case "options" -> option();
                case "images" -> image();
                default -> init.add(evaluation());
            }
            tokens.expect(";");
        }
    }

    private void option()
    {
        tokens.expect("outside");
        tokens.expect("=");
        Token start = tokens.peek();
        if (!(expressions.number() instanceof Expression.Constant(double value))) {
            throw start.unexpected("a constant");
        }
        outside = OptionalDouble.of(value);
    }

    private void image()
    {
        Token name = tokens.expectName();
        boolean input = symbols.inputs().contains(name.text());
        if (!input && !name.text().equals(Symbols.OUTPUT)) {
            throw name.unexpected(String.join(", ", symbols.inputs()) + " or out");
        }
        tokens.expect("=");
        tokens.expect(input ? "read" : "write");
    }

    private Statement statement()
    {
        expressions.descend();
        Statement statement = switch (tokens.peek().text()) {
            case "{" -> block();
            case "if" -> branch();
            case "while", "until" -> whileLoop();
            case "foreach" -> foreachLoop();
            default -> {
                Statement simple = simpleStatement();
                tokens.expect(";");
                yield simple;
            }
        };
        expressions.ascend();
        return statement;
    }

    private Statement block()
    {
        tokens.expect("{");
        symbols.enterScope();
        ImmutableList.Builder<Statement> statements = ImmutableList.builder();
        while (!tokens.accept("}")) {
            if (tokens.peek().kind() == Tokens.Kind.END) {
                throw tokens.peek().unexpected("'}'");
            }
            statements.add(statement());
        }
        symbols.leaveScope();
        return new Sequence(statements.build());
    }

    private Statement branch()
    {
        tokens.expect("if");
        return new Branch(condition(), statement(), tokens.accept("else") ? statement() : Sequence.EMPTY);
    }

    private Statement whileLoop()
    {
        Token keyword = tokens.next();
        Expression condition = condition();
        if (keyword.text().equals("until")) {
            condition = Expression.of(Operation.NOT, Expression.of(Operation.IS_TRUE, condition));
        }
        return new Statement.WhileLoop(condition, loopBody(), keyword.place());
    }

    private Statement foreachLoop()
    {
        Place place = tokens.next().place();
        tokens.expect("(");
        Token variable = tokens.expectName();
        tokens.expect("in");
        Term source = expressions.term();
        symbols.enterScope();
        Statement loop = switch (source) {
            case Expression first -> {
                tokens.expect(":");
                Expression last = expressions.number();
                tokens.expect(")");
                yield new Statement.RangeLoop(symbols.declareLoopVariable(variable), first, last, loopBody(), place);
            }
            case ListExpression list -> {
                tokens.expect(")");
                yield new Statement.ListLoop(symbols.declareLoopVariable(variable), symbols.copyOf(list, place), loopBody(), place);
            }
        };
        symbols.leaveScope();
        return loop;
    }

    private Statement loopBody()
    {
        openLoops++;
        Statement body = statement();
        openLoops--;
        return body;
    }

    private Expression condition()
    {
        tokens.expect("(");
        Expression condition = expressions.number();
        tokens.expect(")");
        return condition;
    }

    private Statement simpleStatement()
    {
        Token start = tokens.peek();
        if (start.text().equals(";")) {
            return Sequence.EMPTY;
        }
        if (tokens.accept("break") || tokens.accept("breakif")) {
            if (openLoops == 0) {
                throw start.place().error("'%s' stands outside any loop", start.text());
            }
            return start.text().equals("break") ? new Statement.Break() : new Branch(condition(), new Statement.Break(), Sequence.EMPTY);
        }
        if (tokens.peek(1).text().equals("<<")) {
            if (!(symbols.resolve(tokens.expectName()) instanceof ListExpression)) {
                throw start.unexpected("a list");
            }
            tokens.next();
            checkAppendsOnce();
            return new Statement.Append(symbols.assignList(start), expressions.number(), start.place());
        }
        return evaluation();
    }

    // In list << a << b, the second operator would be a shift
    private void checkAppendsOnce()
    {
        int parentheses = 0;
        for (int ahead = 0; tokens.peek(ahead).kind() != Tokens.Kind.END && !tokens.peek(ahead).text().equals(";"); ahead++) {
            String text = tokens.peek(ahead).text();
            if (text.equals("(") || text.equals(")")) {
                parentheses += text.equals("(") ? 1 : -1;
            }
            else if (text.equals("<<") && parentheses == 0) {
                throw tokens.peek(ahead).place().error("a statement appends one value; put a shift in parentheses");
            }
        }
    }

    private Statement evaluation()
    {
        return new Statement.Evaluate(expressions.term());
    }
}
