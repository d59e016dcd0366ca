package io.trinoraster.connector.vectors.geopackage;

import io.trinoraster.connector.vectors.VectorFile;

import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

import static io.trinoraster.core.model.RasterException.invalid;
import static java.lang.Math.min;
import static java.lang.Math.toIntExact;
import static java.nio.ByteOrder.BIG_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

/**
 * Walks the tables of an SQLite database, as https://www.sqlite.org/fileformat2.html lays them out.
 * SQLite itself would need a local copy of the whole file, and would parse users' bytes in native code.
 */
final class SqliteFile
{
    static final long SCHEMA_PAGE = 1;
    private static final int HEADER_BYTES = 100;
    private static final int SMALLEST_USABLE_BYTES = 480;
    private static final int INTERIOR = 5;
    private static final int LEAF = 13;
    private static final int DEEPEST = 40;

    private final VectorFile file;
    private final int pageBytes;
    private final int usableBytes;
    private final Charset charset;

    SqliteFile(VectorFile file)
    {
        this.file = file;
        ByteBuffer header = file.read(0, HEADER_BYTES).order(BIG_ENDIAN);
        pageBytes = header.getChar(16) == 1 ? 1 << 16 : header.getChar(16);
        usableBytes = pageBytes - Byte.toUnsignedInt(header.get(20));
        if (Integer.bitCount(pageBytes) != 1 || usableBytes < SMALLEST_USABLE_BYTES) {
            throw file.damaged("its page size is " + pageBytes);
        }
        boolean countIsCurrent = header.getInt(24) == header.getInt(92);
        if (countIsCurrent && Integer.toUnsignedLong(header.getInt(28)) * pageBytes > file.length()) {
            throw file.cut();
        }
        charset = switch (header.getInt(56)) {
            case 2 -> UTF_16LE;
            case 3 -> UTF_16BE;
            default -> UTF_8;
        };
        boolean writesAhead = header.get(18) == 2;
        if (writesAhead && file.withSuffix("-wal").filter(log -> log.length() > 0).isPresent()) {
            throw invalid("The latest changes to %s are still in %s-wal. Close the program that edits it, or open and close it once in QGIS", file.name(), file.name());
        }
    }

    Rows rows(long rootPage)
    {
        return new Rows(rootPage);
    }

    /**
     * Takes the leftmost path down for a sample of how widely the tree branches.
     */
    long estimateRows(long rootPage)
    {
        Rows rows = rows(rootPage);
        if (!rows.next()) {
            return 0;
        }
        return (long) rows.path.stream().mapToDouble(node -> node.cells + (node.isLeaf ? 0 : 1)).reduce(1, (first, second) -> first * second);
    }

    private static long readVarint(ByteBuffer bytes)
    {
        long value = 0;
        for (int index = 0; index < 8; index++) {
            byte next = bytes.get();
            value = value << 7 | (next & 0x7F);
            if (next >= 0) {
                return value;
            }
        }
        return value << 8 | Byte.toUnsignedInt(bytes.get());
    }

    private final class Node
    {
        private final ByteBuffer page;
        private final int header;
        private final boolean isLeaf;
        private final int cells;
        private int nextCell;

        Node(ByteBuffer page, int header)
        {
            this.page = page;
            this.header = header;
            if (page.get(header) != LEAF && page.get(header) != INTERIOR) {
                throw file.damaged("a page of a table is of another kind");
            }
            isLeaf = page.get(header) == LEAF;
            cells = page.getChar(header + 3);
        }

        ByteBuffer cell(int index)
        {
            return page.position(page.getChar(header + (isLeaf ? 8 : 12) + 2 * index));
        }

        long child(int index)
        {
            return Integer.toUnsignedLong(index == cells ? page.getInt(header + 8) : cell(index).getInt());
        }
    }

    final class Rows
    {
        private final Deque<Node> path = new ArrayDeque<>();
        // A table uses no page twice, so this ends any loop
        private long pagesLeft = file.length() / pageBytes;
        private boolean started;
        private long rowId;
        private long payloadBytes;

        private Rows(long rootPage)
        {
            descend(rootPage);
        }

        boolean next()
        {
            while (!path.isEmpty()) {
                Node node = path.peek();
                if (node.isLeaf && node.nextCell < node.cells) {
                    ByteBuffer cell = node.cell(node.nextCell++);
                    payloadBytes = readVarint(cell);
                    long previous = rowId;
                    rowId = readVarint(cell);
                    if (started && rowId <= previous) {
                        throw file.damaged("the rows of a table are out of order");
                    }
                    started = true;
                    return true;
                }
                if (!node.isLeaf && node.nextCell <= node.cells) {
                    descend(node.child(node.nextCell++));
                }
                else {
                    path.pop();
                }
            }
            return false;
        }

        long rowId()
        {
            return rowId;
        }

        /**
         * Null, Long, Double, String or byte[] for each stored column. Call it at most once for a row.
         */
        List<Object> values()
        {
            ByteBuffer types = payload();
            ByteBuffer body = types.duplicate().position(toIntExact(readVarint(types)));
            types.limit(body.position());
            List<Object> values = new ArrayList<>();
            while (types.hasRemaining()) {
                values.add(readValue(readVarint(types), body));
            }
            return values;
        }

        private Object readValue(long type, ByteBuffer body)
        {
            return switch (toIntExact(type)) {
                case 0 -> null;
                case 1 -> (long) body.get();
                case 2 -> (long) body.getShort();
                case 3 -> (long) body.getShort() << 8 | Byte.toUnsignedInt(body.get());
                case 4 -> (long) body.getInt();
                case 5 -> (long) body.getInt() << 16 | body.getChar();
                case 6 -> body.getLong();
                case 7 -> body.getDouble();
                case 8 -> 0L;
                case 9 -> 1L;
                default -> {
                    if (type < 12 || (type - 12) / 2 > body.remaining()) {
                        throw file.damaged("a value is longer than its row");
                    }
                    byte[] bytes = new byte[(int) (type - 12) / 2];
                    body.get(bytes);
                    yield type % 2 == 0 ? bytes : new String(bytes, charset);
                }
            };
        }

        private ByteBuffer payload()
        {
            ByteBuffer cell = path.element().page;
            int mostInCell = usableBytes - 35;
            if (payloadBytes < 0 || payloadBytes > file.length()) {
                throw file.damaged("a row is longer than the file");
            }
            if (payloadBytes <= mostInCell) {
                return cell.slice(cell.position(), (int) payloadBytes);
            }
            file.checkFeatureSize(payloadBytes);
            int leastInCell = (usableBytes - 12) * 32 / 255 - 23;
            int remainder = (int) (leastInCell + (payloadBytes - leastInCell) % (usableBytes - Integer.BYTES));
            int inCell = remainder <= mostInCell ? remainder : leastInCell;
            ByteBuffer payload = ByteBuffer.allocate((int) payloadBytes).put(cell.slice(cell.position(), inCell));
            int next = cell.getInt(cell.position() + inCell);
            while (payload.hasRemaining()) {
                ByteBuffer overflow = page(Integer.toUnsignedLong(next));
                next = overflow.getInt();
                payload.put(overflow.slice(Integer.BYTES, min(payload.remaining(), usableBytes - Integer.BYTES)));
            }
            return payload.flip();
        }

        private void descend(long page)
        {
            if (path.size() == DEEPEST) {
                throw file.damaged("the pages of a table form a loop");
            }
            path.push(new Node(page(page), page == SCHEMA_PAGE ? HEADER_BYTES : 0));
        }

        private ByteBuffer page(long number)
        {
            if (pagesLeft-- == 0) {
                throw file.cut();
            }
            return file.read((number - 1) * pageBytes, pageBytes).order(BIG_ENDIAN);
        }
    }
}
