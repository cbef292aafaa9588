package plaza.loadgen.capture;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import plaza.engine.catalog.Field;
import plaza.engine.catalog.Space;
import plaza.engine.internal.capture.CaptureEvent;
import plaza.engine.internal.support.text.Names;
import plaza.engine.internal.wire.ByteReader;
import plaza.engine.internal.wire.CompactReader;
import plaza.engine.internal.wire.FrameHeader;
import plaza.engine.internal.wire.LittleEndian;
import plaza.engine.internal.wire.RecordFormat;
import plaza.engine.internal.wire.RowLayout;
import plaza.engine.internal.wire.Runs;
import plaza.engine.internal.wire.Utf8;
import plaza.engine.internal.wire.WireException;
import plaza.engine.rules.Keys;

/** Steps through a recorded frame's records, for those who show them. */
public final class FrameRecords {
    /** By the kind of run. */
    public static final List<String> KINDS = List.of("leave", "enter", "update");

    private final FrameHeader header = new FrameHeader();
    private final RecordFormat format;
    private final byte[] bytes;
    private final int endBit;
    private final long[] codes;
    private final String[] texts;
    private final CompactReader compact;
    private @Nullable KnownPositions positions;
    private boolean isCompact;

    /** Whether the record's position, if it has one, is known in full. */
    private boolean hasWholePosition;

    private int bit;
    private int kind;
    private int leftInRun;
    private int entity;
    private int generation;
    private int type;
    private int fields;
    private boolean isOwner;

    public FrameRecords(CaptureEvent frame, RecordFormat format) {
        this.format = format;
        ByteReader in = frame.readFrame(header);
        bytes = frame.bytes();
        bit = in.position() * Byte.SIZE;
        endBit = (frame.offset() + frame.length()) * Byte.SIZE;
        codes = new long[format.maxFields()];
        texts = new String[format.maxFields()];
        compact = new CompactReader(format);
    }

    /** Completes compact updates from the earlier frames of the connection, all of whose records must be read in this way. */
    public FrameRecords following(KnownPositions known) {
        positions = known.advanceTo(header) ? known : null;
        return this;
    }

    /** The header's parts that are the same whenever the frame is sent: all but its echo, stamp and stall's length. */
    public Map<String, Object> describeHeader() {
        Map<String, Object> parts = new LinkedHashMap<>();
        parts.put("tick", header.tick);
        parts.put("sequence", header.sequence);
        parts.put("epoch", header.epoch);
        parts.put("baseline", header.baselineSequence);
        if (header.fullCause != null) {
            parts.put("full", Names.of(header.fullCause));
        }
        if (header.isParked) {
            parts.put("parked", true);
        }
        parts.put("key_digest", ValueText.hex(header.keyDigest));
        if (header.hasValueDigest) {
            parts.put("value_digest", ValueText.hex(header.valueDigest));
        }
        if (header.stallNumber > 0) {
            parts.put("stall", header.stallNumber);
        }
        parts.put("rate_class", header.rateClass);
        parts.put("enters_owed", header.entersOwed);
        parts.put("owes_records", header.owesRecords);
        if (header.withholdsFar) {
            parts.put("withholds_far", true);
        }
        parts.put("last_command", header.lastCommand);
        parts.put("index_bits", header.indexBits);
        if (header.notices.hasStatus && header.notices.avatar != Keys.NONE) {
            parts.put("avatar", Keys.index(header.notices.avatar));
        }
        if (header.notices.hasStatus) {
            parts.put("last_reliable_command", header.notices.lastReliableCommand);
        }
        return parts;
    }

    public FrameHeader header() {
        return header;
    }

    /** Moves to the next record, if there is one. */
    public boolean next() {
        while (leftInRun == 0) {
            if (bit == endBit) {
                return false;
            }
            int run = (int) take(Runs.HEADER_BYTES * Byte.SIZE);
            isCompact = (run & 3) == Runs.COMPACT_UPDATES;
            kind = isCompact ? Runs.UPDATES : run & 3;
            leftInRun = run >>> 2;
            if (isCompact) {
                compact.open(bytes, bit / Byte.SIZE, endBit / Byte.SIZE, header.indexBits);
                bit += Byte.SIZE;
            }
        }
        leftInRun--;
        if (isCompact) {
            readCompactUpdate();
        } else {
            readRecord();
        }
        bit = LittleEndian.bytesFor(bit) * Byte.SIZE;
        if (positions != null && kind == Runs.LEAVES) {
            positions.remove(entity);
        } else if (positions != null && (fields & 1) != 0 && hasWholePosition) {
            positions.put(entity, type, codes[0]);
        }
        return true;
    }

    /** The record's place in {@link #KINDS}. */
    public int kind() {
        return kind;
    }

    /** The entity's index, which is all that an update says of it. */
    public int entity() {
        return entity;
    }

    /** Adds all else that the record says. */
    public void describe(Map<String, Object> into) {
        if (kind != Runs.UPDATES) {
            into.put("generation", generation);
        }
        if (kind == Runs.LEAVES) {
            return;
        }
        if (type != CompactReader.ANY_TYPE) {
            into.put("type", format.layout(type).type().name());
            if (format.layout(type).ownerBits() > 0) {
                into.put("is_owner", isOwner);
            }
        }
        if ((fields & 1) != 0 && !hasWholePosition) {
            into.put("low_bits", compact.lowBits());
            into.put("low_x", compact.lowX());
            into.put("low_y", compact.lowY());
        } else if ((fields & 1) != 0) {
            Space space = format.catalog().schema().space();
            into.put("x", ValueText.of(space.x(), codes[0] & ((1L << space.x().bits()) - 1)));
            into.put("y", ValueText.of(space.y(), codes[0] >>> space.x().bits()));
        }
        for (int rest = fields & ~1; rest != 0; rest &= rest - 1) {
            int place = Integer.numberOfTrailingZeros(rest);
            Field field = format.layout(type).field(place);
            into.put(
                    ValueText.nameOf(field),
                    field.kind() == Field.Kind.TEXT ? texts[place] : ValueText.of(field, codes[place]));
        }
    }

    private void readCompactUpdate() {
        compact.next();
        bit = compact.end() * Byte.SIZE;
        entity = compact.index();
        fields = compact.fields();
        isOwner = false;
        KnownPositions.Entry known = positions == null ? null : positions.get(entity);
        type = known != null && compact.type() == CompactReader.ANY_TYPE ? known.type() : compact.type();
        hasWholePosition = known != null;
        codes[0] = known != null && compact.lowBits() > 0 ? compact.moved(known.position()) : 0;
        for (int rest = fields & ~1; rest != 0; rest &= rest - 1) {
            int place = Integer.numberOfTrailingZeros(rest);
            codes[place] = compact.code(place);
        }
    }

    private void readRecord() {
        hasWholePosition = true;
        generation = kind == Runs.UPDATES ? 0 : (int) take(Keys.GENERATION_BITS);
        entity = (int) take(header.indexBits);
        if (kind == Runs.LEAVES) {
            return;
        }
        type = (int) take(format.typeBits());
        if (type >= format.typeCount()) {
            throw new WireException("entity type " + type + " is not in the catalog");
        }
        RowLayout layout = format.layout(type);
        int mask = kind == Runs.UPDATES ? (int) take(layout.fieldCount()) : 0;
        isOwner = take(layout.ownerBits()) != 0;
        fields = kind == Runs.UPDATES ? mask : layout.fieldsFor(isOwner);
        for (int rest = fields & ~layout.wideFields(); rest != 0; rest &= rest - 1) {
            int place = Integer.numberOfTrailingZeros(rest);
            codes[place] = take(layout.bits(place));
        }
        if ((fields & layout.wideFields()) != 0) {
            readWideFields(layout);
        }
    }

    private void readWideFields(RowLayout layout) {
        int first = LittleEndian.bytesFor(bit);
        ByteReader in = new ByteReader().wrap(bytes, first, endBit / Byte.SIZE - first);
        for (int rest = fields & layout.wideFields(); rest != 0; rest &= rest - 1) {
            int place = Integer.numberOfTrailingZeros(rest);
            if (layout.field(place).kind() == Field.Kind.TEXT) {
                texts[place] = in.utf8(Utf8.readLength(in, layout.field(place)));
            } else {
                codes[place] = in.u64();
            }
        }
        bit = in.position() * Byte.SIZE;
    }

    private long take(int bits) {
        if (bit + bits > endBit) {
            throw new WireException("a frame is cut short");
        }
        bit += bits;
        return LittleEndian.getBits(bytes, bit - bits, bits);
    }
}
