package plaza.engine.internal.session;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import plaza.engine.internal.frame.FrameAssembler;
import plaza.engine.internal.frame.OutboundMessage;
import plaza.engine.internal.frame.Recipient;
import plaza.engine.internal.frame.Replica;
import plaza.engine.internal.stats.Counters;
import plaza.engine.internal.stats.SessionNote;
import plaza.engine.internal.stats.Stat;
import plaza.engine.internal.store.EntityStore;
import plaza.engine.internal.wire.Close;
import plaza.engine.internal.wire.Echo;
import plaza.engine.internal.wire.Features;
import plaza.engine.internal.wire.FrameHeader;
import plaza.engine.internal.wire.Probe;
import plaza.engine.internal.wire.RecordFormat;
import plaza.engine.internal.wire.Welcome;
import plaza.engine.internal.wire.WireException;
import plaza.engine.options.EngineOptions;
import plaza.engine.rules.AckWindow;
import plaza.engine.rules.DeltaBaseline;
import plaza.engine.rules.FullCause;
import plaza.engine.rules.Recovery;

/** An admitted connection: what it is sent on each tick, and when it is parked or closed. */
final class SessionConnection implements Recipient {
    /** A third frame would only be older by the time it went. The next one that does go carries everything. */
    private static final int MAX_FRAMES_AWAITING = 2;
    /** Pongs and probes to a socket that takes nothing stop here. */
    private static final int MAX_NOTICES_AWAITING = 8;

    final long id;
    final AppSession session;
    final Link link;
    final ConnectionInbox inbox;
    final Pacer pacer;
    final boolean isResumed;
    boolean isClosed;

    private final SessionPolicy policy;
    private final TickTime now;
    private final boolean isReliable;
    private final Replica replica;
    private final Liveness liveness;
    private final RoundTripTimer roundTrips;
    private final StatusReport status;
    private final boolean readsNotices;
    private final boolean isExtended;
    private final long features;
    private final EntityStore store;
    private final AtomicInteger framesAwaiting = new AtomicInteger();
    private final AtomicInteger noticesAwaiting = new AtomicInteger();
    private @Nullable OutboundMessage frame;
    private long newestAck = AckWindow.NONE;

    private final Echo echo = new Echo();
    private boolean owesEcho;
    private long lastCommand;
    private long lastCommandReported;
    private long commandsApplied;
    private boolean hasDroppedCommands;

    /** The last stall that ended, which every frame reports until one of them is known to have arrived. */
    private long endedStallNumber;

    private long endedStallMicros;
    private long endedStallSequence;

    SessionConnection(long id, Applicant applicant, boolean isResumed, SessionContext context, TickTime now) {
        this.id = id;
        this.session = applicant.session();
        this.link = applicant.pending().link();
        this.inbox = applicant.pending().inbox();
        this.isResumed = isResumed;
        this.policy = context.policy();
        this.now = now;
        isReliable = link.isReliable();
        pacer = new Pacer(policy, now);
        liveness = new Liveness(policy, now, isReliable);
        roundTrips = new RoundTripTimer(now, policy.tickRateHz());
        status = new StatusReport(session);
        readsNotices = (applicant.features() & Features.EXTENDED) != 0;
        isExtended = context.format().features() != Features.NONE;
        store = context.store();
        Recovery recovery = context.options().get(EngineOptions.RECOVERY);
        // Where frames can be lost, only this policy knows which values the client may hold.
        long safe = isReliable || recovery == Recovery.PROVEN ? Features.COMPACT : Features.NONE;
        features = context.format().features() | (applicant.features() & safe);
        session.events.rewind();
        replica = new Replica(
                session.view,
                session.holdings,
                session.events,
                new DeltaBaseline(recovery, policy.history(), isReliable),
                (features & Features.COMPACT) != 0);
        if (isResumed) {
            replica.baseline().reset(FullCause.RESUME);
        }
    }

    /** Answers a HELLO. On UDP a client repeats that until one answer arrives. */
    void welcome(Echo hello, RecordFormat format) {
        owesEcho = false;
        status.update(replica.nextSequence());
        notice(OutboundMessage.of(
                        new Welcome(hello, id, isResumed, session.resumeToken, session.avatar(), format, features)
                                .toBytes())
                .carrying(hello));
    }

    /** Takes in everything in the input but its commands. */
    void hear(PendingInput input) {
        liveness.heard(input.probeReply);
        hasDroppedCommands |= input.commandsRateLimited + input.commandsRingFull > 0;
        if (input.hasEcho) {
            owesEcho = true;
            input.echoInto(echo);
        }
        if (input.probeReply != 0) {
            timeRoundTrip(input);
        }
        if (input.eventsReceived > 0) {
            session.events.acknowledge(input.eventsReceived);
        }
        if (!input.hasAck) {
            return;
        }
        long framesAfter = replica.nextSequence() - 1 - input.newest;
        if (framesAfter < 0) {
            throw new WireException(
                    Close.PROTOCOL_ERROR, "an ack names frame " + input.newest + ", which has not been sent");
        }
        if (pacer.isParked() && (input.newest > newestAck || framesAfter == 0)) {
            pacer.unpark();
        }
        newestAck = input.newest;
        pacer.acknowledge(framesAfter);
        replica.baseline().ack(input.newest, input.mask, input.digest);
    }

    /** Says whether a command is new. A datagram can be repeated or overtaken. */
    boolean acceptCommand(long commandId, Counters counters) {
        if (commandId <= lastCommand) {
            return false;
        }
        counters.add(Stat.COMMANDS_SKIPPED, commandId - lastCommand - 1);
        counters.add(Stat.COMMANDS_APPLIED);
        lastCommand = commandId;
        commandsApplied++;
        return true;
    }

    /** Says whether a reliable command is the next of its session. */
    boolean acceptReliableCommand(long commandId, Counters counters) {
        if (commandId != session.lastReliableCommand + 1) {
            return false;
        }
        session.lastReliableCommand = commandId;
        counters.add(Stat.RELIABLE_COMMANDS_APPLIED);
        return true;
    }

    boolean hasLostCommands() {
        return hasDroppedCommands || commandsApplied < lastCommand;
    }

    @Override
    public Replica replica() {
        return replica;
    }

    @Override
    public long warm() {
        return replica.warm() + (pacer.isLagging() ? 1 : 0) + framesAwaiting.get();
    }

    @Override
    public void serve(FrameAssembler assembler, boolean poolHasRoom) {
        if (!pacer.isDue()) {
            return;
        }
        boolean socketHasRoom = framesAwaiting.get() < MAX_FRAMES_AWAITING;
        if (pacer.isParked()) {
            if (socketHasRoom) {
                describe(assembler.header());
                frame = assembler.assembleParked(replica).countedIn(framesAwaiting);
                pacer.sentSpare();
            }
        } else if (hasSomethingToSay(assembler)) {
            if (socketHasRoom && poolHasRoom && !pacer.isLagging()) {
                sendReal(assembler);
            } else {
                deny(assembler, socketHasRoom, poolHasRoom);
            }
        }
    }

    @Override
    public void handOver() {
        if (frame != null) {
            link.send(frame);
            frame = null;
        }
    }

    /** Sends what is due besides a frame, and applies the policy. Gives the close that the session has earned, if any. */
    @Nullable
    Close supervise(boolean timesRoundTrips, Counters counters) {
        if (session.refusal != null) {
            return new Close(Close.POLICY, session.refusal);
        }
        long runTicks = pacer.runTicks();
        if (runTicks >= policy.stallTicks()) {
            if (!policy.parks() || !liveness.isLinkClear(runTicks)) {
                return new Close(Close.TRY_AGAIN_LATER, "no frame could be sent for CloseStalledAfter");
            }
            pacer.park();
            replica.park();
            counters.add(Stat.SESSIONS_PARKED);
        }
        if (pacer.isParkedTooLong()) {
            return new Close(Close.TRY_AGAIN_LATER, "parked for CloseParkedAfter");
        }
        if (liveness.isSilent()) {
            return new Close(Close.SILENT, "nothing was heard from the client, despite probes");
        }
        if (owesEcho) {
            owesEcho = false;
            notice(OutboundMessage.of(echo.toPong()).carrying(echo));
        }
        probeIfDue(runTicks, timesRoundTrips, counters);
        return null;
    }

    SessionNote note(@Nullable Close close) {
        return new SessionNote(id, session.label(), pacer.stallNumber(), pacer.stallMicros(), commandsApplied, close);
    }

    private boolean hasSomethingToSay(FrameAssembler assembler) {
        // A last frame that was lost would otherwise age into a lag that the client has no way to clear.
        boolean mayBeLost = !isReliable && pacer.hasUnacked() && pacer.ticksSinceFrame() >= policy.pingTicks();
        return pacer.isStalled()
                || lastCommand != lastCommandReported
                || mayBeLost
                || assembler.hasNews(replica)
                || (reportsStatus() && status.hasNews());
    }

    private void sendReal(FrameAssembler assembler) {
        if (pacer.isStalled()) {
            endedStallNumber = pacer.stallNumber();
            endedStallMicros = pacer.stallMicros();
            endedStallSequence = replica.nextSequence();
        }
        pacer.sentReal(assembler.counters());
        describe(assembler.header());
        frame = assembler.assemble(replica, isReliable, false).countedIn(framesAwaiting);
    }

    private void deny(FrameAssembler assembler, boolean socketHasRoom, boolean poolHasRoom) {
        Stat cause = pacer.isLagging() ? Stat.SKIPPED_LAG : socketHasRoom ? Stat.SKIPPED_POOL : Stat.SKIPPED_SOCKET;
        assembler.counters().add(cause);
        pacer.deny(assembler.counters());
        if (cause == Stat.SKIPPED_POOL) {
            assembler.refuseForPool();
        }
        // Every frame that the lag waits on may have been lost, and then only a new one can draw an ack.
        if (!isReliable && socketHasRoom && poolHasRoom && pacer.ticksSinceFrame() >= policy.pingTicks()) {
            describe(assembler.header());
            frame = assembler.assemble(replica, false, true).countedIn(framesAwaiting);
            pacer.sentSpare();
        }
    }

    private void describe(FrameHeader header) {
        header.scheduledMicros = now.scheduledMicros;
        header.rateClass = pacer.rateClass();
        header.lastCommand = lastCommand;
        lastCommandReported = lastCommand;
        boolean stallIsKnown =
                isReliable ? replica.nextSequence() > endedStallSequence : newestAck >= endedStallSequence;
        header.stallNumber = stallIsKnown ? 0 : endedStallNumber;
        header.stallMicros = endedStallMicros;
        header.notices.hasStatus = false;
        if (reportsStatus()) {
            status.describe(header.notices, replica.nextSequence(), newestAck);
        }
        header.hasEcho = owesEcho;
        if (owesEcho) {
            header.echo.clientMicros = echo.clientMicros;
            header.echo.receivedMicros = echo.receivedMicros;
            owesEcho = false;
        }
    }

    /** On wire 1, a world of release 1.0 keeps that release's bytes. With rooms, an avatar is bound to change. */
    private boolean reportsStatus() {
        return isExtended || (readsNotices && (replica.isCompact() || store.hasHadRooms()));
    }

    private void timeRoundTrip(PendingInput input) {
        Duration measured = roundTrips.stop(input);
        if (measured != null) {
            session.roundTrip = measured;
        }
    }

    private void probeIfDue(long runTicks, boolean timesRoundTrips, Counters counters) {
        // Where no older client's bytes are at stake, the first round trip is ready before the application asks.
        boolean isTimed = (timesRoundTrips || (isExtended && session.roundTrip == null)) && roundTrips.isDue();
        if (liveness.takeProbe(runTicks, isTimed)) {
            OutboundMessage probe = OutboundMessage.of(Probe.ask(now.tick));
            notice(isTimed ? roundTrips.start(probe) : probe);
            counters.add(Stat.PROBES_SENT);
        }
    }

    private void notice(OutboundMessage message) {
        if (noticesAwaiting.get() < MAX_NOTICES_AWAITING) {
            link.send(message.countedIn(noticesAwaiting));
        }
    }
}
