package plaza.engine.internal.projection;

import plaza.engine.catalog.Field;
import plaza.engine.internal.store.Cluster;
import plaza.engine.internal.wire.CompactFormat;
import plaza.engine.internal.wire.LittleEndian;
import plaza.engine.internal.wire.RecordFormat;
import plaza.engine.internal.wire.RowLayout;

/** One watched cluster as clients see it: each slot's codes, when they changed, and its latest change as a record. */
public final class Block {
    /** How many ticks of changed masks are kept. An older baseline scans the slots instead. */
    private static final int RECENT_TICKS = 32;

    private static final int SLOTS = Cluster.SLOTS;

    private final RecordFormat format;
    private final CompactFormat compactFormat;
    private final int rowWords;
    private final int recordWords;
    final long[] rows;
    private final long[] records;
    private final byte[] recordBytes = new byte[SLOTS];
    private final long[] compactBodies = new long[SLOTS];
    private final long[] stepHistories = new long[SLOTS];
    private final long[] hashes = new long[SLOTS];
    private final long[] recentlyChanged = new long[RECENT_TICKS];
    private final long[] changedTick = new long[SLOTS];
    /** When a field that is not in the slot's record last changed. */
    private final long[] restChangedTick = new long[SLOTS];

    private final long[] fieldChangedTick;
    private final byte[] run;

    private long tick;
    private long changed;
    /** The slots whose latest change is not kept as a plain record: it has a wide field, or nobody was on wire 1. */
    private long unrecorded;

    private int runBytes;
    /** The width of an index in the records, or 0 in a block that has not been projected for its cluster. */
    int indexBits;

    long watchedTick;

    Block(RecordFormat format, CompactFormat compactFormat, boolean hasRun) {
        this.format = format;
        this.compactFormat = compactFormat;
        rowWords = format.maxWords();
        recordWords = recordWords(format);
        rows = new long[SLOTS * rowWords];
        records = new long[SLOTS * recordWords];
        fieldChangedTick = new long[SLOTS * format.maxFields()];
        run = new byte[hasRun ? runCapacity(format) : 0];
    }

    /** A block's memory, with an allowance for the headers of its objects. */
    static long sizeBytes(RecordFormat format, boolean hasRun) {
        long wordsPerSlot = format.maxWords() + recordWords(format) + format.maxFields() + 5L;
        return (SLOTS * wordsPerSlot + RECENT_TICKS) * Long.BYTES + SLOTS + (hasRun ? runCapacity(format) : 0) + 256;
    }

    /** The slots that changed this tick. */
    public long changed() {
        return changed;
    }

    /** The slots that changed after a tick. */
    public long changedSince(long sinceTick) {
        long slots = changed;
        if (tick - sinceTick <= RECENT_TICKS) {
            for (long each = sinceTick + 1; each < tick; each++) {
                slots |= recentlyChanged[(int) each & (RECENT_TICKS - 1)];
            }
            return slots;
        }
        for (int slot = 0; slot < SLOTS; slot++) {
            slots |= (sinceTick - changedTick[slot]) >>> 63 << slot;
        }
        return slots;
    }

    /** Those of these slots in which a private field changed after a tick. */
    public long privatelyChangedSince(Cluster cluster, long slots, long sinceTick) {
        long found = 0;
        for (long rest = slots; rest != 0; rest &= rest - 1) {
            int slot = Long.numberOfTrailingZeros(rest);
            found |= fieldsChangedSince(slot, format.layout(cluster.type(slot)).ownerFields(), sinceTick) != 0
                    ? 1L << slot
                    : 0;
        }
        return found;
    }

    /** Whether each of these slots' latest change can be copied. */
    public boolean hasRecords(long slots) {
        return (slots & unrecorded) == 0;
    }

    /** Copies each of these slots' latest change, and gives the next place. */
    public int copyRecords(long slots, byte[] out, int at) {
        int next = at;
        for (long rest = slots; rest != 0; rest &= rest - 1) {
            next = copyRecord(Long.numberOfTrailingZeros(rest), out, next);
        }
        return next;
    }

    /** Writes the fields of a slot that changed after a tick. Mostly that is its record as it stands. */
    public int writeUpdate(Cluster cluster, int slot, long sinceTick, boolean isOwner, byte[] out, int at) {
        return !isOwner && restChangedTick[slot] <= sinceTick && hasRecords(1L << slot)
                ? copyRecord(slot, out, at)
                : encodeUpdate(cluster, slot, fieldsChangedSince(cluster, slot, sinceTick, isOwner), isOwner, out, at);
    }

    /**
     * The same for a session that is not the owner: by slot, the body of a compact update or {@link CompactFormat#NONE}.
     * A session that is up to date shares this block's array, and any other has the scratch filled for these slots.
     */
    public long[] compactUpdates(Cluster cluster, long slots, long sinceTick, long[] scratch) {
        if (sinceTick == tick - 1) {
            return compactBodies;
        }
        for (long rest = slots; rest != 0; rest &= rest - 1) {
            int slot = Long.numberOfTrailingZeros(rest);
            scratch[slot] = encodeCompact(cluster, slot, sinceTick);
        }
        return scratch;
    }

    public int writeEnter(Cluster cluster, int slot, boolean isOwner, byte[] out, int at) {
        int bit = format.beginEnter(out, at, indexBits, cluster.key(slot), cluster.type(slot), isOwner);
        return writeValues(cluster, slot, format.layout(cluster.type(slot)).fieldsFor(isOwner), out, bit);
    }

    /** Copies the records of all the {@link #changed} slots at once. Only with {@code SharedClusterBlocks}. */
    public int copyRun(byte[] out, int at) {
        System.arraycopy(run, 0, out, at, runBytes);
        return at + runBytes;
    }

    /** These slots' part of the digest of values. */
    public long sumHashes(long slots) {
        long sum = 0;
        for (long rest = slots; rest != 0; rest &= rest - 1) {
            sum += hashes[Long.numberOfTrailingZeros(rest)];
        }
        return sum;
    }

    /** The same for their owner, who has the private fields too. */
    public long sumOwnersHashes(Cluster cluster, long slots) {
        long sum = 0;
        for (long rest = slots; rest != 0; rest &= rest - 1) {
            int slot = Long.numberOfTrailingZeros(rest);
            sum += format.layout(cluster.type(slot)).hash(cluster.key(slot), true, rows, row(slot));
        }
        return sum;
    }

    /** Reads the start of the data that copying records needs, to bring it into the cache. */
    public long touch() {
        return changed + records[0] + recordBytes[0];
    }

    int row(int slot) {
        return slot * rowWords;
    }

    void beginTick(long now) {
        // While the cluster was not watched, nothing overwrote the masks of earlier ticks.
        for (long unwatched = Math.max(tick + 1, now - RECENT_TICKS); unwatched < now; unwatched++) {
            recentlyChanged[(int) unwatched & (RECENT_TICKS - 1)] = 0;
        }
        tick = now;
        changed = 0;
    }

    /** Notes how far a slot has moved on this tick, before its {@link #change}. */
    void move(int slot, long steps) {
        stepHistories[slot] = StepHistory.add(stepHistories[slot], tick - movedTick(slot), steps);
    }

    /** Notes that these fields of a slot have new codes in {@link #rows}. */
    void change(Cluster cluster, int slot, int fields) {
        RowLayout layout = format.layout(cluster.type(slot));
        long rest = 0;
        for (int field = 0, at = slot * format.maxFields(); field < layout.fieldCount(); field++, at++) {
            if ((fields >>> field & 1) != 0) {
                fieldChangedTick[at] = tick;
            } else if (fieldChangedTick[at] > rest) {
                rest = fieldChangedTick[at];
            }
        }
        if ((fields & ~layout.ownerFields()) == 0) {
            return; // Nobody else may learn even that there was a change.
        }
        changed |= 1L << slot;
        changedTick[slot] = tick;
        restChangedTick[slot] = rest;
        hashes[slot] = layout.hash(cluster.key(slot), false, rows, row(slot));
        compactBodies[slot] = encodeCompact(cluster, slot, tick - 1);
        unrecorded |= 1L << slot;
    }

    /** Keeps each of these slots' latest change as a plain record. */
    void encodeRecords(Cluster cluster, long slots, byte[] scratch) {
        for (long rest = slots; rest != 0; rest &= rest - 1) {
            encodeRecord(cluster, Long.numberOfTrailingZeros(rest), scratch);
        }
    }

    void endTick() {
        recentlyChanged[(int) tick & (RECENT_TICKS - 1)] = changed;
        if (run.length > 0 && hasRecords(changed)) {
            runBytes = copyRecords(changed, run, 0);
        }
    }

    private void encodeRecord(Cluster cluster, int slot, byte[] scratch) {
        int fields = fieldsChangedSince(cluster, slot, changedTick[slot] - 1, false);
        if ((fields & format.layout(cluster.type(slot)).wideFields()) != 0) {
            return;
        }
        unrecorded &= ~(1L << slot);
        recordBytes[slot] = (byte) encodeUpdate(cluster, slot, fields, false, scratch, 0);
        for (int word = 0; word < recordWords; word++) {
            records[slot * recordWords + word] = LittleEndian.getLong(scratch, word * Long.BYTES);
        }
    }

    private int copyRecord(int slot, byte[] out, int at) {
        int length = recordBytes[slot] & 0xFF;
        int word = slot * recordWords;
        LittleEndian.putLong(out, at, records[word]);
        for (int done = Long.BYTES; done < length; done += Long.BYTES) {
            LittleEndian.putLong(out, at + done, records[++word]);
        }
        return at + length;
    }

    private int fieldsChangedSince(Cluster cluster, int slot, long sinceTick, boolean isOwner) {
        return fieldsChangedSince(slot, format.layout(cluster.type(slot)).fieldsFor(isOwner), sinceTick);
    }

    private int fieldsChangedSince(int slot, int among, long sinceTick) {
        int fields = 0;
        for (int rest = among; rest != 0; rest &= rest - 1) {
            int field = Integer.numberOfTrailingZeros(rest);
            fields |= fieldChangedTick[slot * format.maxFields() + field] > sinceTick ? 1 << field : 0;
        }
        return fields;
    }

    private long movedTick(int slot) {
        return fieldChangedTick[slot * format.maxFields()];
    }

    private long encodeCompact(Cluster cluster, int slot, long sinceTick) {
        long steps = StepHistory.mostSteps(stepHistories[slot], movedTick(slot) - sinceTick);
        int fields = fieldsChangedSince(cluster, slot, sinceTick, false);
        return compactFormat.body(cluster.type(slot), fields, steps, rows, row(slot));
    }

    private int encodeUpdate(Cluster cluster, int slot, int fields, boolean isOwner, byte[] out, int at) {
        int bit = format.beginUpdate(out, at, indexBits, cluster.key(slot), cluster.type(slot), fields, isOwner);
        return writeValues(cluster, slot, fields, out, bit);
    }

    private int writeValues(Cluster cluster, int slot, int fields, byte[] out, int atBit) {
        RowLayout layout = format.layout(cluster.type(slot));
        int next = RecordFormat.writeNumbers(out, atBit, layout, fields, rows, row(slot));
        for (int rest = fields & layout.wideFields(); rest != 0; rest &= rest - 1) {
            int field = Integer.numberOfTrailingZeros(rest);
            next = layout.field(field).kind() == Field.Kind.TEXT
                    ? RecordFormat.writeText(out, next, cluster.text(slot, field - 1))
                    : RecordFormat.writeInt64(out, next, cluster.code(slot, field - 1));
        }
        return next;
    }

    private static int recordWords(RecordFormat format) {
        return (format.maxPackedUpdateBytes() + Long.BYTES - 1) / Long.BYTES;
    }

    private static int runCapacity(RecordFormat format) {
        return SLOTS * format.maxPackedUpdateBytes() + LittleEndian.SLACK_BYTES;
    }
}
