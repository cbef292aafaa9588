package plaza.engine.rules;

import plaza.engine.internal.support.collections.LongRing;

/** The frames that a baseline remembers, oldest first, as rows of a few longs. */
final class FrameHistory {
    private static final int SEQUENCE = 0;
    private static final int STAMP = 1;
    private static final int DIGEST = 2;
    /** The count of changes up to and including this frame's, doubled, plus one for a spare frame. */
    private static final int CHANGES = 3;

    private static final int COLUMNS = 4;

    private final LongRing rows = new LongRing();
    private final int length;
    private int counted;

    FrameHistory(int length) {
        this.length = length;
    }

    /** Remembers a frame. A spare one takes no other's place. */
    void add(long sequence, long stamp, long digest, long changes, boolean isSpare) {
        if (!isSpare) {
            while (counted == length) {
                counted -= 1 - (int) (rows.get(CHANGES) & 1);
                rows.dropFirst(COLUMNS);
            }
            counted++;
        }
        rows.add(sequence);
        rows.add(stamp);
        rows.add(digest);
        rows.add(changes << 1 | (isSpare ? 1 : 0));
    }

    int size() {
        return rows.size() / COLUMNS;
    }

    /** The row of a sequence, or -1. Acks name recent frames, so the search starts there. */
    int find(long sequence) {
        int row = size() - 1;
        while (row >= 0 && sequence(row) > sequence) {
            row--;
        }
        return row >= 0 && sequence(row) == sequence ? row : -1;
    }

    long sequence(int row) {
        return rows.get(row * COLUMNS + SEQUENCE);
    }

    long stamp(int row) {
        return rows.get(row * COLUMNS + STAMP);
    }

    long digest(int row) {
        return rows.get(row * COLUMNS + DIGEST);
    }

    long changes(int row) {
        return rows.get(row * COLUMNS + CHANGES) >>> 1;
    }

    void clear() {
        rows.clear();
        counted = 0;
    }
}
