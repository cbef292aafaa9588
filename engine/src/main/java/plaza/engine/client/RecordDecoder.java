package plaza.engine.client;

import plaza.engine.catalog.Field;
import plaza.engine.internal.wire.ByteReader;
import plaza.engine.internal.wire.CompactReader;
import plaza.engine.internal.wire.LittleEndian;
import plaza.engine.internal.wire.RecordFormat;
import plaza.engine.internal.wire.RowLayout;
import plaza.engine.internal.wire.Runs;
import plaza.engine.internal.wire.Utf8;
import plaza.engine.internal.wire.WireException;
import plaza.engine.rules.Keys;

/** Applies a frame's runs of records to a mirror. Places in the frame are counted in bits. */
final class RecordDecoder {
    private static final int ONLY_POSITION = 1;

    private RecordDecoder() {}

    static void apply(Frame frame, RecordFormat format, Mirror mirror) {
        frame.enters = 0;
        frame.leaves = 0;
        frame.updates = 0;
        frame.unknownUpdates = 0;
        for (int at = frame.bodyOffset; at < frame.length; ) {
            require(frame, (at + Runs.HEADER_BYTES) * 8);
            int count = Runs.count(frame.bytes, at);
            int first = at + Runs.HEADER_BYTES;
            at = switch (Runs.kind(frame.bytes, at)) {
                case Runs.LEAVES -> leaves(frame, first, count, mirror);
                case Runs.ENTERS -> enters(frame, first, count, format, mirror);
                case Runs.UPDATES -> updates(frame, first, count, format, mirror);
                default -> compactUpdates(frame, first, count, mirror);
            };
        }
    }

    private static int leaves(Frame frame, int first, int count, Mirror mirror) {
        int keyBits = frame.header.indexBits + Keys.GENERATION_BITS;
        int at = first;
        for (int i = 0; i < count; i++, at += LittleEndian.bytesFor(keyBits)) {
            mirror.remove(read(frame, at * 8, keyBits));
        }
        frame.leaves += count;
        return at;
    }

    private static int enters(Frame frame, int first, int count, RecordFormat format, Mirror mirror) {
        int keyBits = frame.header.indexBits + Keys.GENERATION_BITS;
        // The count and the header are only the server's word, so the frame's own size bounds what they reserve.
        mirror.expect(Math.min(count + Math.min(count, frame.header.entersOwed), frame.length - first));
        int at = first;
        for (int i = 0; i < count; i++) {
            long keyAndType = read(frame, at * 8, keyBits + format.typeBits());
            int type = (int) (keyAndType >>> keyBits);
            RowLayout layout = layoutOf(format, type);
            long key = keyAndType & ((1L << keyBits) - 1);
            int bit = at * 8 + keyBits + format.typeBits();
            boolean isOwned = layout.ownerBits() > 0 && read(frame, bit, 1) != 0;
            int fields = layout.fieldsFor(isOwned);
            at = numbers(frame, bit + layout.ownerBits(), layout, fields, mirror.incoming, 0);
            if ((fields & layout.wideFields()) != 0) {
                at = wideValues(frame, at, layout, fields, mirror, Keys.index(key), mirror.incoming, 0);
            }
            mirror.put(key, type, isOwned);
        }
        frame.enters += count;
        return at;
    }

    private static int updates(Frame frame, int first, int count, RecordFormat format, Mirror mirror) {
        int indexBits = frame.header.indexBits;
        int idBits = indexBits + format.typeBits();
        mirror.active.warmFor(count);
        int unknown = 0;
        int at = first;
        for (int left = count; left > 0; ) {
            // A record starts on a byte, so its index, type, mask and flag, at most 63 bits, are in its first word.
            require(frame, at * 8 + idBits);
            long head = LittleEndian.getLong(frame.bytes, at);
            int id = (int) head & ((1 << idBits) - 1);
            RowLayout layout = layoutOf(format, id >>> indexBits);
            int row = mirror.rowToUpdate(id & ((1 << indexBits) - 1), id >>> indexBits);
            int fields = (int) (head >>> idBits) & layout.allFields();
            unknown += row >>> 31;
            int start = at;
            int maskEnd = idBits + layout.fieldCount();
            boolean isOwned = (head >>> maskEnd & layout.ownerBits()) != 0;
            if (layout.ownerBits() > 0 && row >= 0) {
                mirror.setOwned(row, isOwned);
            }
            int place = row < 0 ? -1 : row + 1;
            at = numbers(frame, at * 8 + maskEnd + layout.ownerBits(), layout, fields, mirror.active.rows, place);
            if ((fields & layout.wideFields()) != 0) {
                at = wideValues(
                        frame, at, layout, fields, mirror, id & ((1 << indexBits) - 1), mirror.active.rows, place);
            }
            left--;
            int recordBytes = at - start;
            if (fields == ONLY_POSITION && !isOwned && recordBytes <= Long.BYTES) {
                int most = Math.min(left, (frame.length - at) / recordBytes);
                int moved = moreMoves(frame, start, recordBytes, most, format, mirror.active);
                at += moved * recordBytes;
                left -= moved;
            }
        }
        require(frame, at * 8);
        frame.updates += count - unknown;
        frame.unknownUpdates += unknown;
        return at;
    }

    private static int compactUpdates(Frame frame, int first, int count, Mirror mirror) {
        CompactReader in = mirror.compactReader;
        in.open(frame.bytes, first, frame.length, frame.header.indexBits);
        mirror.active.warmFor(count);
        int unknown = 0;
        for (int left = count; left > 0; ) {
            in.next();
            left--;
            int row = in.type() == CompactReader.ANY_TYPE
                    ? mirror.rowToUpdate(in.index())
                    : mirror.rowToUpdate(in.index(), in.type());
            if (row < 0) {
                unknown++;
            } else {
                in.applyTo(mirror.active.rows, row + 1);
            }
            left -= in.applyMoves(left, mirror.active.rows, mirror.activeCodesAt);
        }
        frame.updates += count - unknown;
        frame.unknownUpdates += unknown;
        return in.end();
    }

    /**
     * Most updates only move an entity that has moved before. This applies the records after one such move for as long
     * as they have its type and mask, and so its length, and says how many that was.
     */
    private static int moreMoves(
            Frame frame, int modelAt, int recordBytes, int most, RecordFormat format, RowTable active) {
        byte[] bytes = frame.bytes;
        long[] rows = active.rows;
        long model = LittleEndian.getLong(bytes, modelAt);
        int indexBits = frame.header.indexBits;
        int indexMask = (1 << indexBits) - 1;
        int type = (int) (model >>> indexBits) & ((1 << format.typeBits()) - 1);
        int positionBit = indexBits
                + format.typeBits()
                + format.layout(type).fieldCount()
                + format.layout(type).ownerBits();
        long shapeMask = ((1L << positionBit) - 1) ^ indexMask;
        long positionMask = (1L << format.layout(type).bits(0)) - 1;
        for (int moved = 0; moved < most; moved++) {
            long record = LittleEndian.getLong(bytes, modelAt + (moved + 1) * recordBytes);
            int row = active.find((int) record & indexMask);
            if (((record ^ model) & shapeMask) != 0 || row < 0 || active.typeAndOwnedAt(row) != type) {
                return moved;
            }
            rows[row + 1] = (rows[row + 1] & ~positionMask) | (record >>> positionBit & positionMask);
        }
        return most;
    }

    /** Reads the numbers among these fields into the codes at a place, or past them if that is negative, and gives the next byte. */
    private static int numbers(Frame frame, int firstBit, RowLayout layout, int fields, long[] rows, int place) {
        int bit = firstBit;
        for (int rest = fields & ~layout.wideFields(); rest != 0; rest &= rest - 1) {
            int field = Integer.numberOfTrailingZeros(rest);
            long code = read(frame, bit, layout.bits(field));
            bit += layout.bits(field);
            if (place >= 0) {
                layout.set(rows, place, field, code);
            }
        }
        return LittleEndian.bytesFor(bit);
    }

    /** Likewise for the texts and 64-bit integers of the entity with this index, which start on a byte. */
    private static int wideValues(
            Frame frame, int first, RowLayout layout, int fields, Mirror mirror, int index, long[] rows, int place) {
        require(frame, first * 8);
        ByteReader in = mirror.texts().reader.wrap(frame.bytes, first, frame.length - first);
        for (int rest = fields & layout.wideFields(); rest != 0; rest &= rest - 1) {
            int field = Integer.numberOfTrailingZeros(rest);
            boolean isText = layout.field(field).kind() == Field.Kind.TEXT;
            int length = isText ? Utf8.readLength(in, layout.field(field)) : Long.BYTES;
            int at = in.skip(length);
            if (place >= 0) {
                long code = isText ? Utf8.code(frame.bytes, at, length) : LittleEndian.getLong(frame.bytes, at);
                layout.set(rows, place, field, code);
                if (isText) {
                    mirror.texts().put(index, field, code, frame.bytes, at, length);
                }
            }
        }
        return in.position();
    }

    private static RowLayout layoutOf(RecordFormat format, int type) {
        if (type >= format.typeCount()) {
            throw new WireException("entity type " + type + " is not in the catalog");
        }
        return format.layout(type);
    }

    private static long read(Frame frame, int atBit, int bits) {
        require(frame, atBit + bits);
        return LittleEndian.getBits(frame.bytes, atBit, bits);
    }

    private static void require(Frame frame, int endBit) {
        if (endBit > frame.length * 8) {
            throw new WireException("a frame is cut short");
        }
    }
}
