package io.trinoraster.core.formats.ascii;

import io.trinoraster.core.io.ByteSource;
import io.trinoraster.core.io.NumberText;
import io.trinoraster.core.model.Cancellation;

import java.util.OptionalDouble;

import static java.lang.Math.min;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

/**
 * The words of a text file, which white space separates.
 */
final class Tokens
{
    private static final int BUFFER_BYTES = 256 * 1024;
    // Longer than any number; the rest of a longer word becomes the next
    private static final int MAX_LENGTH = 512;
    // Up to here a decimal is the quotient of two exact doubles, and so is rounded correctly
    private static final int EXACT_DIGITS = 15;
    private static final double[] POWERS_OF_TEN = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};

    private final ByteSource source;
    private final byte[] buffer;
    private final byte[] word = new byte[MAX_LENGTH];
    private long filePosition;
    private int position;
    private int limit;
    private int length;
    private boolean whole;
    private double lastPlace;

    Tokens(ByteSource source)
    {
        this.source = source;
        buffer = new byte[(int) min(BUFFER_BYTES, source.length())];
    }

    /**
     * Moves to the next word, if there is one.
     */
    boolean advance()
    {
        length = 0;
        while (length < MAX_LENGTH && (position < limit || refill())) {
            byte next = buffer[position++];
            // A byte-order mark and the end-of-file mark of DOS count as white space too
            if (next > ' ') {
                word[length++] = next;
            }
            else if (length > 0) {
                break;
            }
        }
        return length > 0;
    }

    private boolean refill()
    {
        Cancellation.poll();
        position = 0;
        limit = (int) min(buffer.length, source.length() - filePosition);
        if (limit > 0) {
            source.read(filePosition, buffer, 0, limit);
            filePosition += limit;
        }
        return limit > 0;
    }

    String text()
    {
        return new String(word, 0, length, ISO_8859_1);
    }

    /**
     * The word as a number, with a decimal point or comma. GRASS's marks for a missing value are NaN.
     */
    OptionalDouble number()
    {
        long digits = 0;
        int count = 0;
        int point = -1;
        int index = word[0] == '-' || word[0] == '+' ? 1 : 0;
        for (; index < length; index++) {
            if (word[index] >= '0' && word[index] <= '9') {
                digits = 10 * digits + word[index] - '0';
                count++;
            }
            else if ((word[index] == '.' || word[index] == ',') && point < 0) {
                point = count;
            }
            else {
                break;
            }
        }
        int decimals = point < 0 ? 0 : count - point;
        whole = point < 0 && index == length && count > 0;
        if (index == length && count > 0 && count <= EXACT_DIGITS) {
            lastPlace = 1 / POWERS_OF_TEN[decimals];
            return OptionalDouble.of((word[0] == '-' ? -digits : digits) / POWERS_OF_TEN[decimals]);
        }
        String text = text();
        boolean hasExponent = count > 0 && index < length && (word[index] == 'e' || word[index] == 'E');
        lastPlace = Math.pow(10, (hasExponent ? NumberText.parse(text.substring(index + 1)).orElse(0) : 0) - decimals);
        return text.equals("*") || text.equalsIgnoreCase("null") ? OptionalDouble.of(Double.NaN) : NumberText.parse(text);
    }

    /**
     * Whether the last number was written without a point or an exponent.
     */
    boolean wasWhole()
    {
        return whole;
    }

    /**
     * What 1 in the last digit of the last number is worth.
     */
    double lastPlace()
    {
        return lastPlace;
    }
}
