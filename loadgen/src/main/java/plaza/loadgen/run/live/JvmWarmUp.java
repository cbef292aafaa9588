package plaza.loadgen.run.live;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.BooleanSupplier;
import okhttp3.Dns;
import plaza.engine.internal.endpoint.Target;
import plaza.engine.internal.endpoint.Transport;
import plaza.engine.internal.endpoint.Trust;
import plaza.engine.text.InputException;
import plaza.loadgen.client.ClientHooks;
import plaza.loadgen.run.Supervisor;
import plaza.loadgen.spec.ScenarioFiles;
import plaza.loadgen.spec.server.ServerSpec;
import plaza.loadgen.spec.workload.Stages;
import plaza.loadgen.spec.workload.Workload;

/**
 * Has the JVMs compile their code before a run's clock starts. Cold code falls behind a load that it would later carry
 * with ease, and the run's first seconds would measure the compiler. The load goes to a scratch server, so the real one
 * sees only the plan.
 */
public final class JvmWarmUp {
    /** Even cold code keeps up with fewer clients than this. */
    static final int FEWEST_CLIENTS = 200;

    /**
     * Enough clients to make the code hot, and few enough to leave the compilers some CPU. Leaving takes new branches,
     * which throws compiled code away, so a second round has it compiled again.
     */
    private static final List<Stages> ROUNDS = List.of(
            Stages.of(300, Duration.ofSeconds(1), Duration.ofSeconds(2)),
            Stages.of(300, Duration.ofSeconds(1), Duration.ofSeconds(1)));

    /** With less time than this before an agreed start, a warm-up could make the run late. */
    private static final Duration TIME_NEEDED = Duration.ofSeconds(15);

    /** Loads the classes that the first clients of another protocol would otherwise wait for. It is stopped once it has. */
    private static final List<Stages> FIRST_USE = List.of(Stages.of(1, Duration.ZERO, Duration.ofSeconds(10)));

    private static final String ECHO_SCENARIO = """
            protocol: json
            cohorts:
              echoed:
                steps:
                  - {http: {url: /login, body: {id: "${client}"}}, save: {id: id}}
                  - {every: 50ms, send: {type: move, seq: "${seq}", to: [0.5, true]}, await: {type: move, seq: "${seq}"}}
            """;

    private JvmWarmUp() {}

    /** Warms this JVM and that of the child, which is the plan's server. */
    public static void ofBothSides(ChildServer child, LivePlan plan, Supervisor supervisor) {
        SocketChoice sockets = SocketChoice.of(plan, ClientHooks.NONE);
        if (isWorthwhile(plan)) {
            supervisor.onStatus("warming up the server and the generator for about 6 s, before the clock starts");
            child.withScratchServer(scratch -> load(scratch, plan, sockets, supervisor));
        }
    }

    /** Warms this JVM alone, for a plan whose servers are running already. */
    public static void ofGenerator(String mainClass, LivePlan plan, Supervisor supervisor) {
        SocketChoice sockets = SocketChoice.of(plan, ClientHooks.NONE);
        if (!plan.workload().protocol().isPlaza()) {
            ofMessages(plan, sockets, supervisor);
        } else if (isWorthwhile(plan)) {
            supervisor.onStatus(
                    "warming up the generator on a server of its own for about 7 s, before the clock starts");
            try (ChildServer scratch = ChildServer.start(mainClass, ServerSpec.defaults(), "", warning -> {})) {
                load(scratch.target(), plan, sockets, supervisor);
            } catch (InputException trouble) {
                warnOfCold(trouble, supervisor);
            }
        }
    }

    static boolean isWorthwhile(LivePlan plan) {
        Instant startAt = plan.generator().startAt();
        return plan.clientIds().length >= FEWEST_CLIENTS
                && (startAt == null || Instant.now().plus(TIME_NEEDED).isBefore(startAt));
    }

    private static void ofMessages(LivePlan plan, SocketChoice sockets, Supervisor supervisor) {
        boolean isWorthwhile = isWorthwhile(plan);
        if (isWorthwhile) {
            supervisor.onStatus(
                    "warming up the generator on a server of its own for about 5 s, before the clock starts");
        }
        try (EchoServer echo = new EchoServer()) {
            run(
                    ScenarioFiles.parse(ECHO_SCENARIO).workload(),
                    isWorthwhile ? ROUNDS : FIRST_USE,
                    echo.start(),
                    sockets,
                    () -> supervisor.wantsStop() || (!isWorthwhile && echo.hasEchoedTwice()));
        } catch (InputException trouble) {
            warnOfCold(trouble, supervisor);
        }
    }

    private static void load(Target scratch, LivePlan plan, SocketChoice sockets, Supervisor supervisor) {
        Transport transport = plan.targets().get(0).transport();
        try {
            run(
                    Workload.defaults().withProtocol(plan.workload().protocol()),
                    ROUNDS,
                    scratch.over(transport == Transport.WSS ? Transport.WS : transport),
                    sockets,
                    supervisor::wantsStop);
        } catch (InputException trouble) {
            warnOfCold(trouble, supervisor);
        }
    }

    /** Takes the sockets of the real run, whose code is what has to be compiled. */
    private static void run(
            Workload workload, List<Stages> rounds, Target scratch, SocketChoice sockets, BooleanSupplier wantsStop) {
        Supervisor silent = new Supervisor() {
            @Override
            public boolean wantsStop() {
                return wantsStop.getAsBoolean();
            }
        };
        for (Stages round : rounds) {
            LiveRun.run(
                    new LivePlan(workload.withStages(round), List.of(scratch), "", Trust.usual(), null),
                    ClientHooks.NONE,
                    silent,
                    Dns.SYSTEM,
                    sockets);
        }
        // Otherwise the real run would pause to collect what these clients have left.
        System.gc();
    }

    private static void warnOfCold(InputException trouble, Supervisor supervisor) {
        supervisor.onWarning("The warm-up failed, so the run starts cold. " + trouble.getMessage());
    }
}
