package io.trinoraster.core.algebra;

/**
 * The operations that give an int for ints, without a branch. Each stands in for the {@link Operation} whose method has its name.
 */
final class WholeNumbers
{
    private WholeNumbers() {}

    static int isTrue(int value)
    {
        return (value | -value) >>> (Integer.SIZE - 1);
    }

    static int not(int value)
    {
        return 1 - isTrue(value);
    }

    static int greater(int left, int right)
    {
        return (int) (((long) right - left) >>> (Long.SIZE - 1));
    }

    static int less(int left, int right)
    {
        return greater(right, left);
    }

    static int atLeast(int left, int right)
    {
        return 1 - greater(right, left);
    }

    static int atMost(int left, int right)
    {
        return 1 - greater(left, right);
    }

    static int equal(int left, int right)
    {
        return not(left ^ right);
    }

    static int notEqual(int left, int right)
    {
        return isTrue(left ^ right);
    }

    static int and(int left, int right)
    {
        return isTrue(left) & isTrue(right);
    }

    static int or(int left, int right)
    {
        return isTrue(left | right);
    }

    static int xor(int left, int right)
    {
        return isTrue(left) ^ isTrue(right);
    }

    static int min(int left, int right)
    {
        return Math.min(left, right);
    }

    static int max(int left, int right)
    {
        return Math.max(left, right);
    }

    static int select(int condition, int whenTrue, int whenFalse)
    {
        return whenFalse ^ ((whenTrue ^ whenFalse) & -isTrue(condition));
    }

    static int bitAnd(int left, int right)
    {
        return left & right;
    }

    static int bitOr(int left, int right)
    {
        return left | right;
    }

    /**
     * Only for a shift that is not negative.
     */
    static int shiftRight(int left, int right)
    {
        return left >> Math.min(right, Integer.SIZE - 1);
    }
}
