package plaza.bench;

import java.lang.reflect.Field;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;
import plaza.engine.internal.Engine;
import plaza.engine.internal.frame.FrameStage;
import plaza.engine.internal.interest.InterestStage;
import plaza.engine.internal.projection.ProjectionStage;
import plaza.engine.internal.session.Sessions;
import plaza.engine.internal.store.EntityStore;
import plaza.engine.internal.support.workers.StageExecutor;

/** One stage of a {@link BusyTown}'s tick on one thread. The other stages run around it, untimed, as they would. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(1)
@Warmup(iterations = 5, time = 1)
@Measurement(iterations = 5, time = 1)
@SuppressWarnings("NullAway.Init") // JMH fills the fields in, or calls open first.
public class TickBenchmark {
    /** In the order of {@link Engine#tick}. */
    public enum Stage {
        INPUT,
        WORLD,
        COMMIT,
        INTEREST,
        PROJECTION,
        FRAMES,
        SUPERVISION
    }

    @Param
    public Stage stage;

    /** How many times the usual entities and area. */
    @Param("1")
    public int scale;

    private BusyTown town;
    private List<Runnable> stages;
    private long nowNanos;

    @Setup
    public void open() throws IllegalAccessException {
        town = new BusyTown(scale, 1);
        nowNanos = town.harness.prepareTick();
        EntityStore store = part(EntityStore.class);
        Sessions sessions = part(Sessions.class);
        InterestStage interest = part(InterestStage.class);
        ProjectionStage projection = part(ProjectionStage.class);
        FrameStage frames = part(FrameStage.class);
        stages = List.of(
                () -> {
                    store.beginTick();
                    sessions.readInput(store.tick(), nowNanos);
                },
                () -> town.world.tick(sessions.scene()),
                store::commit,
                () -> interest.run(sessions.activeViews(), Long.MAX_VALUE, StageExecutor.ALONE),
                () -> projection.run(interest.watched(), sessions.hasWireOne(), StageExecutor.ALONE),
                () -> frames.run(sessions.recipients(), StageExecutor.ALONE),
                () -> {
                    store.endTick();
                    sessions.supervise();
                });
    }

    @Setup(Level.Invocation)
    public void runEarlierStages() {
        stages.subList(0, stage.ordinal()).forEach(Runnable::run);
    }

    @Benchmark
    public void tick() {
        stages.get(stage.ordinal()).run();
    }

    @TearDown(Level.Invocation)
    public void runLaterStages() {
        stages.subList(stage.ordinal() + 1, stages.size()).forEach(Runnable::run);
        nowNanos += town.engine.catalog().schema().tickPeriodNanos();
        town.harness.runClientsUntil(nowNanos);
    }

    @TearDown
    public void close() {
        town.close();
    }

    /** Borrowed from a real engine, so that each stage is wired exactly as the product wires it. */
    private <T> T part(Class<T> type) throws IllegalAccessException {
        for (Field field : Engine.class.getDeclaredFields()) {
            if (field.getType() == type) {
                field.setAccessible(true);
                return type.cast(field.get(town.engine));
            }
        }
        throw new IllegalStateException("The engine has no " + type.getSimpleName() + ".");
    }
}
