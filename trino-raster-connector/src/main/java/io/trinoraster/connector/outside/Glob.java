package io.trinoraster.connector.outside;

import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableList;

import java.util.BitSet;
import java.util.List;

import static io.trinoraster.core.model.RasterException.invalid;

/**
 * A shell pattern: {@code *} and {@code ?} within one name, {@code **} across folders, {@code [a-z]}, {@code [!a]},
 * {@code {a,b}} and a backslash to escape. It tracks all positions at once, so that no pattern takes long.
 */
final class Glob
{
    static final int MAX_LENGTH = 1024;

    private final Step root;

    /**
     * Given the positions in a text where a part of the pattern may start, those where it may end.
     */
    private interface Step
    {
        BitSet advance(String text, BitSet starts);
    }

    Glob(String pattern)
    {
        if (pattern.length() > MAX_LENGTH) {
            throw invalid("A glob has at most %s characters, not %s", MAX_LENGTH, pattern.length());
        }
        root = new Parser(pattern).sequence("");
    }

    boolean matches(String text)
    {
        BitSet start = new BitSet();
        start.set(0);
        return root.advance(text, start).get(text.length());
    }

    private static Step one(CharMatcher matcher)
    {
        return (text, starts) -> {
            BitSet ends = new BitSet();
            for (int start = starts.nextSetBit(0); start >= 0 && start < text.length(); start = starts.nextSetBit(start + 1)) {
                ends.set(start + 1, matcher.matches(text.charAt(start)));
            }
            return ends;
        };
    }

    private static Step many(CharMatcher matcher)
    {
        return (text, starts) -> {
            BitSet ends = (BitSet) starts.clone();
            for (int end = ends.nextSetBit(0); end >= 0 && end < text.length(); end = ends.nextSetBit(end + 1)) {
                if (matcher.matches(text.charAt(end))) {
                    ends.set(end + 1);
                }
            }
            return ends;
        };
    }

    private static Step all(List<Step> steps)
    {
        return (text, starts) -> {
            BitSet positions = starts;
            for (Step step : steps) {
                positions = step.advance(text, positions);
            }
            return positions;
        };
    }

    private static Step any(List<Step> choices)
    {
        return (text, starts) -> {
            BitSet ends = new BitSet();
            choices.forEach(choice -> ends.or(choice.advance(text, starts)));
            return ends;
        };
    }

    private static final class Parser
    {
        private static final CharMatcher IN_NAME = CharMatcher.isNot('/');

        private final String pattern;
        private int position;

        Parser(String pattern)
        {
            this.pattern = pattern;
        }

        Step sequence(String terminators)
        {
            ImmutableList.Builder<Step> steps = ImmutableList.builder();
            while (position < pattern.length() && terminators.indexOf(pattern.charAt(position)) < 0) {
                char character = next();
                steps.add(switch (character) {
                    case '*' -> star();
                    case '?' -> one(IN_NAME);
                    case '[' -> characterClass();
                    case '{' -> choices();
                    case '\\' -> one(CharMatcher.is(next()));
                    default -> one(CharMatcher.is(character));
                });
            }
            return all(steps.build());
        }

        private Step star()
        {
            if (!skip('*')) {
                return many(IN_NAME);
            }
            if (skip('/')) {
                return any(ImmutableList.of(all(ImmutableList.of()), all(ImmutableList.of(many(CharMatcher.any()), one(CharMatcher.is('/'))))));
            }
            return many(CharMatcher.any());
        }

        private Step characterClass()
        {
            boolean negated = skip('!');
            CharMatcher members = CharMatcher.none();
            do {
                char first = next();
                char last = !pattern.startsWith("-]", position) && skip('-') ? next() : first;
                if (last < first) {
                    throw invalid("The glob '%s' has the backward range %s-%s", pattern, first, last);
                }
                members = members.or(CharMatcher.inRange(first, last));
            }
            while (!skip(']'));
            return one(IN_NAME.and(negated ? members.negate() : members));
        }

        private Step choices()
        {
            ImmutableList.Builder<Step> choices = ImmutableList.builder();
            do {
                choices.add(sequence(",}"));
            }
            while (next() == ',');
            return any(choices.build());
        }

        private boolean skip(char expected)
        {
            if (position < pattern.length() && pattern.charAt(position) == expected) {
                position++;
                return true;
            }
            return false;
        }

        private char next()
        {
            if (position == pattern.length()) {
                throw invalid("The glob '%s' ends inside brackets, braces or an escape", pattern);
            }
            return pattern.charAt(position++);
        }
    }
}
