package plaza.engine.internal.frame;

import plaza.engine.internal.interest.ClusterVisibility;
import plaza.engine.internal.interest.View;
import plaza.engine.internal.stats.Counters;
import plaza.engine.internal.stats.Stat;
import plaza.engine.internal.wire.ByteWriter;
import plaza.engine.internal.wire.Datagrams;
import plaza.engine.internal.wire.FrameHeader;
import plaza.engine.internal.wire.Runs;
import plaza.engine.rules.AckWindow;
import plaza.engine.rules.DeltaBaseline;
import plaza.engine.rules.FullCause;

/** One worker's share of the frame stage. It assembles one frame at a time. */
public final class FrameAssembler {
    /** On UDP one lost datagram loses its frame, so neither new enters nor events may take more than two. */
    private static final int TWO_DATAGRAMS_BODY_BYTES = 2 * Datagrams.PART_PAYLOAD_BYTES - FrameHeader.MAX_BYTES;

    /** Beyond a second, how old the last complete frame that was acknowledged may be before tiers are set aside. */
    private static final int MOST_TIER_LAG_TICKS = 8;

    private final FrameSources sources;
    private final FrameLimits limits;
    private final Counters counters;
    private final FrameHeader header = new FrameHeader();
    private final ByteWriter headerBytes = new ByteWriter();
    private final ByteWriter eventBytes = new ByteWriter();
    private final FrameBody body;
    private final OwnedSlots owned;
    private final UnackedKeyWriter unackedKeys;
    private final OwedUpdates owedUpdates;
    private final CompactRun compact;
    private final UpdateWriter updates;
    private final EnterWriter enters;

    FrameAssembler(FrameSources sources, FrameLimits limits, Counters counters) {
        this.sources = sources;
        this.limits = limits;
        this.counters = counters;

        body = new FrameBody(limits.frameBytes());
        owned = new OwnedSlots(sources);
        RecordWriter records = new RecordWriter(sources.projection().blocks(), owned, body);
        unackedKeys = new UnackedKeyWriter(sources.store(), records, sources.format(), limits, body, counters);
        owedUpdates = new OwedUpdates(sources, records, body, counters);
        compact = new CompactRun(body);
        updates = new UpdateWriter(sources, unackedKeys, owned, records, compact, body, counters);
        enters = new EnterWriter(records, sources.format(), body, counters);
    }

    /** This worker's counters. */
    public Counters counters() {
        return counters;
    }

    /** The next frame's header, in which the session fills in its time, echo, stall, rate class, last command and status. */
    public FrameHeader header() {
        return header;
    }

    /** Whether a frame would tell the client anything about the world. */
    public boolean hasNews(Replica replica) {
        DeltaBaseline baseline = replica.baseline;
        View view = replica.view;
        return view.waitingCount() > 0
                || !view.departures().isEmpty()
                || replica.hasOwedSlots
                || sources.store().tick() >= replica.valueDigestDueTick
                || baseline.baselineSequence() == AckWindow.NONE
                || baseline.plannedKeysAtMost() > 0
                || updates.hasChanges(replica)
                || hasEvents(replica)
                || baseline.rebuildCause() != null;
    }

    /**
     * Assembles a frame, and counts it as sent.
     *
     * @param isSpare whether it is an extra for a lagging session, which must not make the baseline stale
     */
    public OutboundMessage assemble(Replica replica, boolean isReliable, boolean isSpare) {
        rebuildIfDue(replica);
        owned.load(replica);
        DeltaBaseline baseline = replica.baseline;
        boolean isFull = baseline.baselineSequence() == AckWindow.NONE;
        long tick = sources.store().tick();
        body.length = 0;

        unackedKeys.write(replica);
        // A key must leave before it can enter again, so nothing enters while leaves wait.
        boolean owesLeaves = !replica.view.departures().isEmpty();
        int waiting = replica.view.waitingCount();
        int mostEnters = owesLeaves
                ? 0
                : Math.min(
                        waiting,
                        Math.min(limits.enterBudget() - unackedKeys.enterCount(), unackedKeys.roomForEnters()));
        double dueMetres = dueMetres(replica, tick);
        boolean owesUpdates = !isFull && writeUpdates(replica, tick, dueMetres, mostEnters);
        boolean withholds = !isFull && updates.hasWithheld();
        int admitted = mostEnters > 0 ? writeEnters(replica, tick, mostEnters, isReliable) : 0;

        describe(replica, false);
        header.fullCause = isFull ? replica.epochCause : null;
        header.baselineSequence = baseline.baselineSequence();
        header.entersOwed = waiting - admitted;
        header.owesRecords = owesLeaves || owesUpdates;
        header.withholdsFar = withholds;
        if (!header.owesRecords && tick >= replica.valueDigestDueTick) {
            addValueDigest(replica, tick);
        }
        if (hasEvents(replica)) {
            addEvents(replica, isReliable);
        }
        baseline.sent(header.sequence, withholds ? replica.valuesTick() : tick, isSpare);
        if (replica.isCompact) {
            replica.tierSchedule.sent(replica.view.tiers(), tick, withholds ? dueMetres : TierSchedule.EVERYTHING);
        }

        writeHeader(replica, isReliable);
        OutboundMessage frame = sources.pool().take(headerBytes.length() + body.length);
        frame.fill(headerBytes, body);
        return counted(frame);
    }

    /** An empty frame that tells a parked client so. */
    public OutboundMessage assembleParked(Replica replica) {
        describe(replica, true);
        header.write(headerBytes.clear());
        return counted(OutboundMessage.of(headerBytes.toArray()));
    }

    /** Counts a frame that the pool had no room for. */
    public void refuseForPool() {
        sources.pool().refuse();
    }

    private void rebuildIfDue(Replica replica) {
        FullCause cause = replica.baseline.rebuildCause();
        if (cause == null) {
            return;
        }
        replica.baseline.rebuild();
        replica.view.forgetKnown();
        if (sources.format().hasOwnerFields()) {
            replica.holdings.trackTransfers();
        }
        replica.epochCause = cause;
        replica.valueDigestDueTick = 0;
        counters.add(Stat.REBUILDS_DRIFT, cause == FullCause.DRIFT ? 1 : 0);
        counters.add(Stat.REBUILDS_STALE, cause == FullCause.STALE ? 1 : 0);
        counters.add(Stat.REBUILDS_RESUME, cause == FullCause.RESUME ? 1 : 0);
    }

    /** The distance within which this frame has updates. */
    private double dueMetres(Replica replica, long tick) {
        // A digest of values needs them all. And on UDP, acks that keep missing the complete frames must find one.
        boolean mustBeComplete = !replica.isCompact
                || tick >= replica.valueDigestDueTick
                || tick - replica.valuesTick()
                        > sources.format().catalog().schema().tickRateHz() + MOST_TIER_LAG_TICKS;
        return mustBeComplete ? TierSchedule.EVERYTHING : replica.tierSchedule.dueMetres(replica.view.tiers(), tick);
    }

    /** Writes the updates, keeping back up to half the body for enters. Says whether any are still owed. */
    private boolean writeUpdates(Replica replica, long tick, double dueMetres, int enters) {
        int reserved = Math.min(Math.max(0, enters) * sources.format().maxEnterBytes(), limits.bodyBytes() / 2);
        int limitBytes = limits.bodyBytes() - Runs.HEADER_BYTES - reserved;
        compact.open(sources.store().keys().indexBits());
        body.openRun();
        if (replica.hasOwedSlots) {
            owedUpdates.write(replica, limitBytes);
        }
        int leftOut = updates.write(replica, tick, dueMetres, limitBytes);
        counters.add(Stat.UPDATES_SENT, body.closeRun(Runs.UPDATES) + compact.close());
        return (leftOut > 0 || replica.hasOwedSlots) && owedUpdates.settle(replica, leftOut);
    }

    private int writeEnters(Replica replica, long tick, int most, boolean isReliable) {
        int limitBytes = isReliable ? limits.bodyBytes() : Math.min(limits.bodyBytes(), TWO_DATAGRAMS_BODY_BYTES);
        return enters.write(replica, tick, unackedKeys.enterCount() == 0 ? 1 : 0, most, limitBytes);
    }

    /** Fills in the header as for a frame with no records, and takes its sequence. */
    private void describe(Replica replica, boolean isParked) {
        header.sequence = replica.nextSequence++;
        header.baselineSequence = header.sequence;
        header.epoch = replica.baseline.epoch();
        header.tick = sources.store().tick();
        header.keyDigest = replica.baseline.digest();
        header.indexBits = sources.store().keys().indexBits();
        header.isParked = isParked;
        header.fullCause = null;
        header.entersOwed = 0;
        header.owesRecords = false;
        header.withholdsFar = false;
        header.hasValueDigest = false;
        header.notices.clearEvents();
    }

    private void writeHeader(Replica replica, boolean isReliable) {
        if (replica.isCompact && isReliable) {
            header.writeAfter(replica.previousFrame, headerBytes.clear());
            replica.previousFrame.set(header);
        } else {
            header.write(headerBytes.clear());
        }
    }

    private boolean hasEvents(Replica replica) {
        return limits.hasEvents() && replica.events.dueCount() > 0;
    }

    private void addEvents(Replica replica, boolean isReliable) {
        int limitBytes = isReliable ? limits.eventBytes() : Math.min(limits.eventBytes(), TWO_DATAGRAMS_BODY_BYTES);
        counters.add(Stat.EVENTS_SENT, replica.events.write(header, isReliable, limitBytes, eventBytes));
    }

    private void addValueDigest(Replica replica, long tick) {
        header.hasValueDigest = true;
        ClusterVisibility visibility = replica.view.visibility();
        header.valueDigest = owned.digestCorrection(visibility);
        for (int watch = 0; watch < visibility.count(); watch++) {
            if (visibility.known(watch) != 0) {
                header.valueDigest += sources.projection()
                        .blocks()
                        .of(visibility.clusterId(watch))
                        .sumHashes(visibility.known(watch));
            }
        }
        replica.valueDigestDueTick = tick + sources.format().catalog().schema().tickRateHz();
    }

    private OutboundMessage counted(OutboundMessage frame) {
        counters.add(Stat.FRAMES_SENT);
        counters.add(Stat.BYTES_SENT, frame.length());
        return header.hasEcho ? frame.carrying(header.echo) : frame;
    }
}
