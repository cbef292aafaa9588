package plaza.engine.internal.stats;

import java.util.Locale;

/** Everything that the engine counts. The lower-case name is the key in {@code /stats}. */
public enum Stat {
    FRAMES_SENT("Frames handed to a transport, parked ones included."),
    BYTES_SENT("Bytes of those frames, without the transport's own framing."),
    ENTERS_SENT("Enter records sent, repeats included."),
    LEAVES_SENT("Leave records sent, repeats included."),
    UPDATES_SENT("Update records sent."),
    EVENTS_QUEUED("Events given to sessions, once for each that gets one."),
    EVENTS_SENT("Events sent, repeats included."),
    EVENTS_OVERFLOWED("Events pushed out of a session's full queue before they were acknowledged."),
    SKIPPED_LAG("Frames denied because the session's acks were too far behind."),
    SKIPPED_SOCKET("Frames denied because two earlier ones still awaited the socket."),
    SKIPPED_POOL("Frames denied because the frame pool had no room."),
    STALLS("Runs of denied frames that began."),
    RATE_DROPS("Times that a session went to a slower rate class."),
    RATE_RESTORES("Times that a session went back to a faster rate class."),
    REBUILDS_DRIFT("Views rebuilt because a client's digest was wrong."),
    REBUILDS_STALE("Views rebuilt because the baseline fell out of history."),
    REBUILDS_RESUME("Views rebuilt after parking or a resume."),
    SESSIONS_JOINED("New sessions admitted."),
    SESSIONS_RESUMED("Sessions taken up again with a resume token."),
    SESSIONS_REFUSED("Clients turned away at HELLO."),
    LOGINS_DEFERRED("Logins whose answer the application put off."),
    LOGINS_TIMED_OUT("Those that got no answer in time."),
    SESSIONS_PARKED("Times that a session was parked."),
    PROBES_SENT("Probes sent to silent or stalled sessions, or to time a round trip."),
    COMMANDS_APPLIED("Commands given to the application, less the reliable ones."),
    RELIABLE_COMMANDS_APPLIED("Reliable commands given to the application."),
    COMMANDS_RATE_LIMITED("Commands dropped by a session's token bucket."),
    COMMANDS_RING_FULL("Commands dropped because a session's ingress ring was full."),
    COMMANDS_SKIPPED("Commands that a later one showed to be lost, dropped or overtaken."),
    PINGS_RATE_LIMITED("Pings left unanswered by a session's token bucket."),
    OBSERVERS_REFUSED("Observers beyond ObserversPerSession."),
    VALUES_CLAMPED("Writes by the application that were outside their field's range or limit."),
    VIEWS_MISSING("Ticks of a session to which the world had given no observer."),
    VIEWS_CAPPED("Ticks of a session whose view was cut to KnownEntitiesPerSession."),
    VIEWS_NARROWED("Ticks in which every view's reach was cut to fit the state pool."),
    BLOCKS_EVICTED("Idle state blocks freed early to make room."),
    BLOCKS_EXPIRED("State blocks freed after IdleBlockTicks."),
    TICKS_COLLAPSED("Ticks run on one thread because of CollapseBelowWorkUnits."),
    TICKS_STAGED("Ticks offered to the workers."),
    BROAD_QUERIES_DIRECT("Broad queries that a session made for itself."),
    BROAD_QUERIES_SHARED("Broad queries answered from a cell group's (CellKeyedInterest)."),
    INTEREST_GROUPS_CUT("Cell groups cut up between workers (InterestGroupCap)."),
    INTEREST_FULL_WALKS("Views derived afresh."),
    INTEREST_INCREMENTAL_WALKS("Views derived from the last tick's (IncrementalInterest)."),
    INTEREST_BROAD_NANOS("Time in broad queries (MeasureInterestPhases)."),
    INTEREST_NARROW_NANOS("Time in the narrow filter (MeasureInterestPhases)."),
    INTEREST_ASSEMBLY_NANOS("Time following moves and assembling views (MeasureInterestPhases)."),
    SLOTS_COMPARED("Slots that projection compared."),
    SLOTS_GATED("Slots that projection passed over as unwritten (GateProjectionOnChanges)."),
    FRAME_CHUNKS_DYNAMIC("Chunks of sessions taken from the shared cursor (DynamicFrameScheduling)."),
    FRAME_CHUNKS_FIXED("Fixed slices of sessions (DynamicFrameScheduling off)."),
    CLUSTERS_PREFETCHED("Blocks touched a step early (GatherPrefetch)."),
    CLUSTERS_SKIPPED("Clusters passed over as unchanged (SparseTopology)."),
    SHARED_RUNS_COPIED("Clusters whose records were copied whole (SharedClusterBlocks)."),
    SHARED_RUNS_REFUSED("Clusters for which a session could not share (SharedClusterBlocks)."),
    SHARED_RUNS_VERIFIED("Shared runs checked slot by slot (VerifySharedRuns)."),
    OWED_SLOTS_CARRIED("Updates left out of a frame and owed to a later one."),
    OWED_VIEW_WALKS("Whole views owed after a frame left something out (OwedSlotCarry off)."),
    OWED_SLICES_CUT("Frames that read only a slice of what was owed (OwedSliceMultiplier).");

    private final String help;

    Stat(String help) {
        this.help = help;
    }

    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }

    public String help() {
        return help;
    }
}
