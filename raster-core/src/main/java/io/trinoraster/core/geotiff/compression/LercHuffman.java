package io.trinoraster.core.geotiff.compression;

import java.io.IOException;
import java.nio.ByteBuffer;

/**
 * LERC's Huffman coding of bytes: a table of codes and then the symbols, both highest bit first in words of 32 bits.
 */
final class LercHuffman
{
    private static final int SYMBOLS = 256;

    private final ByteBuffer input;
    // Two children for each node: the position of a node, the complement of a symbol, or 0 for none
    private final int[] tree = new int[2 * SYMBOLS * Integer.SIZE];
    private int word;
    private int bitsLeft;

    LercHuffman(ByteBuffer input)
            throws IOException
    {
        this.input = input;
        int version = input.getInt();
        int size = input.getInt();
        int first = input.getInt();
        int end = input.getInt();
        int[] lengths = new int[SYMBOLS];
        if (version < 2 || size < 1 || size > SYMBOLS || first < 0 || LercBits.read(input, lengths) != end - first) {
            throw new IOException("its Huffman table is not valid");
        }
        int free = 2;
        for (int i = 0; i < end - first; i++) {
            if (lengths[i] == 0) {
                continue;
            }
            int node = 0;
            for (int bit = 1; bit < lengths[i]; bit++) {
                int child = node + readBit();
                if (tree[child] == 0) {
                    tree[child] = free;
                    free += 2;
                }
                node = tree[child];
            }
            // The range of symbols may wrap around
            tree[node + readBit()] = ~((first + i) % size);
        }
        bitsLeft = 0;
    }

    int readSymbol()
            throws IOException
    {
        int node = 0;
        do {
            node = tree[node + readBit()];
        }
        while (node > 0);
        if (node == 0) {
            throw new IOException("a Huffman code has no symbol");
        }
        return ~node;
    }

    private int readBit()
    {
        if (bitsLeft == 0) {
            word = input.getInt();
            bitsLeft = Integer.SIZE;
        }
        bitsLeft--;
        return word >>> bitsLeft & 1;
    }
}
