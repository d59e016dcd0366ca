package io.trinoraster.core.algebra;

import com.google.common.base.Ascii;
import io.trinoraster.core.model.RasterException;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

import static java.lang.Math.min;

/**
 * A script's tokens, and the parsers' position among them.
 */
final class Tokens
{
    enum Kind
    {
        NUMBER, NAME, SYMBOL, END
    }

    record Token(Kind kind, String text, Place place)
    {
        double number()
        {
            return switch (Ascii.toLowerCase(text.substring(0, min(2, text.length())))) {
                case "0x" -> new BigInteger(text.substring(2), 16).doubleValue();
                case "0b" -> new BigInteger(text.substring(2), 2).doubleValue();
                default -> Double.parseDouble(text);
            };
        }

        RasterException unexpected(String wanted)
        {
            return place.error("expected %s but found %s", wanted, kind == Kind.END ? "the end" : "'" + text + "'");
        }
    }

    private static final Pattern TOKEN = Pattern.compile(
            "(?<skipped>\\s+|//[^\\r\\n]*|/\\*(?s:.*?)\\*/)" +
                    "|(?<number>0[xX]\\p{XDigit}+|0[bB][01]+|(?:\\d+\\.?\\d*|\\.\\d+)(?:[eE][-+]?\\d+)?)" +
                    "|(?<name>\\p{L}[\\p{L}\\d_.]*)" +
                    "|\\+\\+|--|->|<<|>>|&&|\\|\\||\\^\\||(?!/\\*)[-+*/%<>=!]=?|[\\^&|?:;,$(){}\\[\\]]");

    private final List<Token> tokens = new ArrayList<>();
    private int position;

    Tokens(String script)
    {
        Matcher matcher = TOKEN.matcher(script);
        int line = 1;
        int lineStart = 0;
        int offset = 0;
        while (offset < script.length()) {
            Place place = new Place(line, offset - lineStart + 1);
            if (!matcher.region(offset, script.length()).lookingAt()) {
                if (script.startsWith("/*", offset)) {
                    throw place.error("the comment is never closed");
                }
                throw place.error("unexpected character '%s'", Character.toString(script.codePointAt(offset)));
            }
            if (matcher.start("skipped") < 0) {
                tokens.add(new Token(kindOf(matcher), matcher.group(), place));
            }
            for (; offset < matcher.end(); offset++) {
                if (script.charAt(offset) == '\n') {
                    line++;
                    lineStart = offset + 1;
                }
            }
        }
        tokens.add(new Token(Kind.END, "", new Place(line, offset - lineStart + 1)));
    }

    private static Kind kindOf(Matcher matcher)
    {
        if (matcher.start("number") >= 0) {
            return Kind.NUMBER;
        }
        return matcher.start("name") >= 0 ? Kind.NAME : Kind.SYMBOL;
    }

    Token peek()
    {
        return peek(0);
    }

    Token peek(int ahead)
    {
        return tokens.get(min(position + ahead, tokens.size() - 1));
    }

    Token next()
    {
        Token token = peek();
        position++;
        return token;
    }

    boolean accept(String text)
    {
        if (!peek().text().equals(text)) {
            return false;
        }
        position++;
        return true;
    }

    void expect(String text)
    {
        if (!accept(text)) {
            throw peek().unexpected("'" + text + "'");
        }
    }

    Token expectName()
    {
        if (peek().kind() != Kind.NAME) {
            throw peek().unexpected("a name");
        }
        return next();
    }
}
