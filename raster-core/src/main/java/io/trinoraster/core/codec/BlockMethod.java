package io.trinoraster.core.codec;

/**
 * How a block holds its samples. The ordinal is the stored number.
 */
enum BlockMethod
{
    CONSTANT,
    PLAIN,
    ZSTANDARD,
    PACKED_DIFFERENCES,
    BYTE_PLANES;

    /**
     * Set beside the method's number when a validity mask comes first.
     */
    static final int MASK_FLAG = 0x80;
}
