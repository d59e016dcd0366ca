package io.trinoraster.pushdown;

import java.util.Arrays;

/**
 * SQL's LIKE without an escape character.
 */
final class LikePattern
{
    private final int[] pattern;

    LikePattern(String pattern)
    {
        this.pattern = pattern.codePoints().toArray();
    }

    boolean matches(String text)
    {
        int index = 0;
        int offset = 0;
        // After a mismatch only the latest % needs to swallow more
        int afterWildcard = -1;
        int swallowed = 0;
        while (offset < text.length()) {
            int character = text.codePointAt(offset);
            if (index < pattern.length && pattern[index] == '%') {
                index++;
                afterWildcard = index;
                swallowed = offset;
            }
            else if (index < pattern.length && (pattern[index] == '_' || pattern[index] == character)) {
                index++;
                offset += Character.charCount(character);
            }
            else if (afterWildcard >= 0) {
                swallowed = text.offsetByCodePoints(swallowed, 1);
                index = afterWildcard;
                offset = swallowed;
            }
            else {
                return false;
            }
        }
        return Arrays.stream(pattern, index, pattern.length).allMatch(character -> character == '%');
    }
}
