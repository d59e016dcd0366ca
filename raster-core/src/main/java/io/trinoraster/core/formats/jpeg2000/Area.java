package io.trinoraster.core.formats.jpeg2000;

import static java.lang.Math.ceilDiv;
import static java.lang.Math.max;
import static java.lang.Math.min;

/**
 * A rectangle on one of the codestream's grids, whose ends are exclusive. It may be empty.
 */
record Area(int x, int y, int endX, int endY)
{
    int width()
    {
        return endX - x;
    }

    int height()
    {
        return endY - y;
    }

    boolean isEmpty()
    {
        return endX <= x || endY <= y;
    }

    Area intersect(Area other)
    {
        return new Area(max(x, other.x), max(y, other.y), min(endX, other.endX), min(endY, other.endY));
    }

    Area grow(int margin)
    {
        return new Area(x - margin, y - margin, endX + margin, endY + margin);
    }

    /**
     * The same place after this many halvings.
     */
    Area reduce(int levels)
    {
        long factor = 1L << levels;
        return new Area((int) ceilDiv(x, factor), (int) ceilDiv(y, factor), (int) ceilDiv(endX, factor), (int) ceilDiv(endY, factor));
    }

    /**
     * The coefficients of a subband that interleave into this area.
     */
    Area of(Subband subband)
    {
        return new Area(x - subband.column(), y - subband.row(), endX - subband.column(), endY - subband.row()).reduce(1);
    }

    /**
     * The columns and rows of the cells that it meets, where cells have these powers of two as their sides and start at 0.
     */
    Area cells(int widthBits, int heightBits)
    {
        return isEmpty() ? new Area(0, 0, 0, 0) : new Area(x >> widthBits, y >> heightBits, (endX - 1 >> widthBits) + 1, (endY - 1 >> heightBits) + 1);
    }

    /**
     * The part that lies in one such cell.
     */
    Area inCell(int column, int row, int widthBits, int heightBits)
    {
        return intersect(new Area(column << widthBits, row << heightBits, column + 1 << widthBits, row + 1 << heightBits));
    }
}
