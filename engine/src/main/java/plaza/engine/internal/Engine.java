package plaza.engine.internal;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;
import plaza.engine.api.World;
import plaza.engine.api.WorldSettings;
import plaza.engine.catalog.Catalog;
import plaza.engine.catalog.Schema;
import plaza.engine.internal.frame.FramePool;
import plaza.engine.internal.frame.FrameSources;
import plaza.engine.internal.frame.FrameStage;
import plaza.engine.internal.interest.FollowingObservers;
import plaza.engine.internal.interest.InterestStage;
import plaza.engine.internal.interest.View;
import plaza.engine.internal.projection.BlockPool;
import plaza.engine.internal.projection.ProjectionStage;
import plaza.engine.internal.session.ClosedLog;
import plaza.engine.internal.session.Inbox;
import plaza.engine.internal.session.Link;
import plaza.engine.internal.session.SessionContext;
import plaza.engine.internal.session.SessionPolicy;
import plaza.engine.internal.session.Sessions;
import plaza.engine.internal.stats.Activity;
import plaza.engine.internal.stats.Budget;
import plaza.engine.internal.stats.Counters;
import plaza.engine.internal.stats.SessionSurvey;
import plaza.engine.internal.stats.Snapshot;
import plaza.engine.internal.stats.Stat;
import plaza.engine.internal.store.EntityStore;
import plaza.engine.internal.support.workers.StageExecutor;
import plaza.engine.internal.support.workers.Workers;
import plaza.engine.internal.wire.Close;
import plaza.engine.internal.wire.RecordFormat;
import plaza.engine.options.EngineOptions;

/**
 * Runs a world and replicates it. Times are nanoseconds on the driver's clock, which starts at about 0.
 *
 * <p>Any thread may call {@link #accept}, {@link #drain}, {@link #isDraining} and {@link #isRepeatable}. The driver must not overlap the other methods.
 */
public final class Engine implements AutoCloseable {
    private final World world;
    private final EngineOptions options;
    private final EngineEnvironment environment;
    private final Catalog catalog;
    /** One for each worker. The first is the tick thread's. */
    private final List<Counters> counters;

    private final TickSchedule schedule;
    private final EntityStore store;
    private final FollowingObservers followers = new FollowingObservers();
    private final Sessions sessions;
    private final InterestStage interest;
    private final BlockPool blocks;
    private final ProjectionStage projection;
    private final FramePool framePool;
    private final FrameStage frames;
    private final Workers workers;

    /** These wait for the tick thread, since a handler that asks for statistics on a worker would wait for ever. */
    private final Queue<String> workersWarnings = new ConcurrentLinkedQueue<>();

    private final long collapseBelowWorkUnits;

    /** Declares and starts the world. */
    public Engine(World world, WorldSettings settings, EngineOptions options, EngineEnvironment environment) {
        this.world = world;
        this.options = options.validate();
        this.environment = environment;
        catalog = WorldDeclaration.catalogOf(world, settings, options);
        counters = Stream.generate(Counters::new)
                .limit(options.get(EngineOptions.WORKERS))
                .toList();
        collapseBelowWorkUnits = options.get(EngineOptions.COLLAPSE_BELOW_WORK_UNITS);

        Schema schema = catalog.schema();
        RecordFormat format = new RecordFormat(catalog);
        SessionPolicy policy = SessionPolicy.of(options, schema.tickRateHz());
        Counters own = counters.get(0);
        schedule = new TickSchedule(schema.tickPeriodNanos());
        store = new EntityStore(schema, world.cellMetres(schema.space()), policy.quarantineTicks(), own);
        sessions = new Sessions(new SessionContext(
                world,
                store,
                followers,
                format,
                options,
                policy,
                own,
                environment.accessToken(),
                environment.secrets(),
                environment.warnings(),
                environment.logins()));
        interest = new InterestStage(store, schema.space(), options, environment.stopwatchNanos(), counters);
        blocks = new BlockPool(format, options, environment.warnings(), own);
        projection = new ProjectionStage(store, blocks, format, options, counters);
        framePool = new FramePool(options, workersWarnings::add);
        frames = new FrameStage(
                new FrameSources(store, projection, format, options, framePool), counters, environment.flush());

        world.start(sessions.scene());
        WorldDeclaration.requireRead(settings, schema);
        store.commit();
        store.endTick();
        workers = new Workers(counters.size());
    }

    public Catalog catalog() {
        return catalog;
    }

    public EngineOptions options() {
        return options;
    }

    /** Takes a new connection, and gives the place for its messages. */
    public Inbox accept(Link link) {
        return sessions.accept(link);
    }

    /** When the driver should next call {@link #tick}. */
    public long nextTickNanos() {
        return schedule.dueNanos();
    }

    /** Runs the tick that is due. */
    public void tick(long nowNanos) {
        long began = environment.stopwatchNanos().getAsLong();
        store.beginTick();
        sessions.readInput(store.tick(), schedule.dueNanos());
        world.tick(sessions.scene());
        store.commit();
        followers.catchUp(store);
        sessions.deliverEvents();

        StageExecutor executor = chooseExecutor();
        interest.run(sessions.activeViews(), blocks.capacity(), executor);
        if (interest.isNarrowed()) {
            blocks.budget().refuse();
        }
        projection.run(interest.watched(), sessions.hasWireOne(), executor);
        frames.run(sessions.recipients(), executor);

        store.endTick();
        sessions.supervise();
        environment.flush().run();
        while (!workersWarnings.isEmpty()) {
            environment.warnings().accept(workersWarnings.remove());
        }
        if (sessions.recipients().isEmpty()) {
            framePool.dropSpares();
        }
        schedule.ran(nowNanos, environment.stopwatchNanos().getAsLong() - began);
    }

    /** The figures so far, with the notes on closed sessions that came after {@code closedAfter} of them. */
    public Snapshot snapshot(long closedAfter) {
        Map<Stat, Long> totals = new EnumMap<>(Stat.class);
        for (Stat stat : Stat.values()) {
            totals.put(stat, total(stat));
        }
        Map<String, Budget.Usage> pools = new TreeMap<>(Map.of(
                "frame",
                framePool.usage(),
                "ingress",
                sessions.ingressUsage(),
                "state",
                blocks.budget().usage()));
        ClosedLog closed = sessions.closedLog();
        return new Snapshot(
                store.tick(),
                schedule.overruns(),
                schedule.missed(),
                schedule.tickMicros(),
                schedule.latenessMicros(),
                store.entityCount(),
                sessions.roomCount(),
                workUnits(),
                sessions.census(interest.isNarrowed()),
                totals,
                sessions.worldCounters(),
                closed.byCode(),
                pools,
                sessions.stalled(),
                closed.notesAfter(closedAfter),
                closed.noteCount());
    }

    /** The load so far, with the times of the ticks after one, and the view of the session that has a key. */
    public Activity activity(long afterTick, String sessionKey) {
        View view = sessions.viewOf(sessionKey);
        return new Activity(
                schedule.ticksRun(),
                schedule.tickMicrosAfter(afterTick),
                total(Stat.BYTES_SENT),
                total(Stat.STALLS),
                view == null ? null : new Activity.OwnView(view.outlines(), interest.isNarrowed() || view.isCapped()));
    }

    public SessionSurvey surveySessions() {
        return sessions.survey();
    }

    /** Admits no new session from now on. Those that it has may still resume. */
    public void drain() {
        sessions.drain();
    }

    public boolean isDraining() {
        return sessions.isDraining();
    }

    /** Whether the same inputs would give this run again. They would not once another thread has answered a login. */
    public boolean isRepeatable() {
        return !sessions.hasAnotherThreadDecided();
    }

    /** Closes every session. */
    public void closeSessions(Close close) {
        sessions.closeAll(close);
        environment.flush().run();
    }

    /** Stops the workers. */
    @Override
    public void close() {
        workers.close();
    }

    private long total(Stat stat) {
        return counters.stream().mapToLong(each -> each.get(stat)).sum();
    }

    private long workUnits() {
        return (long) sessions.recipients().size() * interest.watchedCount();
    }

    /** {@code CollapseBelowWorkUnits}: a small tick is done before sleeping workers would have woken. */
    private StageExecutor chooseExecutor() {
        boolean collapses = workUnits() < collapseBelowWorkUnits;
        counters.get(0).add(collapses ? Stat.TICKS_COLLAPSED : Stat.TICKS_STAGED);
        return collapses ? StageExecutor.ALONE : workers;
    }
}
