package plaza.engine.internal.projection;

import java.util.List;
import java.util.function.ToLongFunction;
import plaza.engine.catalog.Field;
import plaza.engine.internal.stats.Counters;
import plaza.engine.internal.stats.Stat;
import plaza.engine.internal.store.Cluster;
import plaza.engine.internal.support.collections.Bits;
import plaza.engine.internal.wire.CompactFormat;
import plaza.engine.internal.wire.LittleEndian;
import plaza.engine.internal.wire.RecordFormat;
import plaza.engine.internal.wire.RowLayout;
import plaza.engine.options.EngineOptions;

/** One worker's share of the projection stage. */
final class Projector {
    final Bits changedClusters = new Bits();

    private final RecordFormat format;
    private final CompactFormat compactFormat;
    private final Field xAxis;
    private final Field yAxis;
    private final Counters counters;
    /** {@code GateProjectionOnChanges}: which of a cluster's slots are worth comparing. */
    private final ToLongFunction<Cluster> suspects;

    private final byte[] scratch;

    Projector(RecordFormat format, EngineOptions options, Counters counters) {
        this.format = format;
        this.counters = counters;
        compactFormat = new CompactFormat(format);
        xAxis = format.catalog().schema().space().x();
        yAxis = format.catalog().schema().space().y();
        suspects = options.get(EngineOptions.GATE_PROJECTION_ON_CHANGES) ? Cluster::written : Cluster::occupied;
        scratch = new byte[format.maxPackedUpdateBytes() + 2 * LittleEndian.SLACK_BYTES];
    }

    void project(Cluster cluster, Block block, long tick, int indexBits, boolean keepsRecords) {
        // A newcomer changes in every field, so a client that knew it in another cluster misses nothing.
        long newcomers = block.indexBits == 0 ? cluster.occupied() : cluster.unprojected();
        if (block.indexBits != indexBits) {
            block.indexBits = indexBits;
            block.encodeRecords(cluster, cluster.occupied() & ~newcomers, scratch);
        }
        long compared = newcomers | suspects.applyAsLong(cluster);
        block.beginTick(tick);
        for (long rest = compared; rest != 0; rest &= rest - 1) {
            int slot = Long.numberOfTrailingZeros(rest);
            RowLayout layout = format.layout(cluster.type(slot));
            boolean isNewcomer = (newcomers >>> slot & 1) != 0;
            long before = layout.get(block.rows, block.row(slot), 0);
            int fields = quantise(cluster, slot, layout, block) | (isNewcomer ? layout.allFields() : 0);
            if ((fields & 1) != 0) {
                long after = layout.get(block.rows, block.row(slot), 0);
                block.move(slot, isNewcomer ? StepHistory.FAR : compactFormat.steps(before, after));
            }
            if (fields != 0) {
                block.change(cluster, slot, fields);
            }
        }
        if (keepsRecords) {
            block.encodeRecords(cluster, block.changed(), scratch);
        }
        block.endTick();
        cluster.markProjected();
        if (block.changed() != 0) {
            changedClusters.set(cluster.id());
        }
        counters.add(Stat.SLOTS_COMPARED, Long.bitCount(compared));
        counters.add(Stat.SLOTS_GATED, Long.bitCount(cluster.occupied() & ~compared));
    }

    /** Stores a slot's codes, and gives a mask of the fields whose code is new. */
    private int quantise(Cluster cluster, int slot, RowLayout layout, Block block) {
        int row = block.row(slot);
        long position = xAxis.encode(cluster.x(slot)) | yAxis.encode(cluster.y(slot)) << xAxis.bits();
        int changed = store(layout, block.rows, row, 0, position);
        List<Field> fields = layout.type().fields();
        for (int i = 0; i < fields.size(); i++) {
            Field field = fields.get(i);
            long code = field.hasRange() ? field.encode(cluster.value(slot, i)) : cluster.code(slot, i);
            changed |= store(layout, block.rows, row, i + 1, code);
        }
        return changed;
    }

    private static int store(RowLayout layout, long[] rows, int row, int field, long code) {
        if (layout.get(rows, row, field) == code) {
            return 0;
        }
        layout.set(rows, row, field, code);
        return 1 << field;
    }
}
