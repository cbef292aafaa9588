package plaza.engine.server;

import io.netty.util.NetUtil;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;
import plaza.engine.api.World;
import plaza.engine.capture.CaptureSettings;
import plaza.engine.internal.Engine;
import plaza.engine.internal.EngineEnvironment;
import plaza.engine.internal.capture.CaptureMetadata;
import plaza.engine.internal.capture.CaptureWriter;
import plaza.engine.internal.support.text.Faults;
import plaza.engine.internal.support.text.PlainText;
import plaza.engine.internal.transport.Access;
import plaza.engine.internal.transport.Listener;
import plaza.engine.internal.transport.Origins;
import plaza.engine.internal.transport.Service;
import plaza.engine.internal.watchdog.Watchdog;
import plaza.engine.internal.watchdog.WorldCall;
import plaza.engine.internal.watchdog.WorldException;
import plaza.engine.internal.wire.Hello;
import plaza.engine.text.InputException;

/** A running server, for WebSocket, TCP, UDP and HTTP on one port. It keeps the JVM alive until it is closed. */
public final class Server implements AutoCloseable {
    private static final long DRAIN_GLANCE_MILLIS = 50;

    private final Listener listener;
    private final Engine engine;
    private final TickLoop ticker;
    private final Routes routes;
    private final InetSocketAddress address;
    private final boolean hasTls;
    private final @Nullable CaptureWriter capture;
    private long originNanos;
    private volatile boolean isClockRunning;
    private boolean isClosed;

    Server(ServerBuilder plan) {
        InetSocketAddress wanted = new InetSocketAddress(plan.host, plan.port);
        if (wanted.isUnresolved()) {
            throw new InputException(
                    "There is no address for the host " + PlainText.quoted(plan.host) + ". Check its spelling.");
        }
        hasTls = plan.tls != null;
        if (plan.isTlsOnly && !hasTls) {
            throw new InputException(
                    "A server that takes only TLS needs a certificate. Give the builder one with tls().");
        }
        listener = new Listener(Runtime.getRuntime().availableProcessors(), plan.warnings);
        Watchdog watchdog = new Watchdog(plan.warnings);
        try {
            watchdog.enter();
            engine = new Engine(
                    plan.world,
                    plan.settings,
                    plan.options,
                    new EngineEnvironment(
                            System::nanoTime, new SecureRandom(), plan.warnings, listener::flush, plan.token));
            watchdog.exit();
        } catch (Throwable e) {
            watchdog.close();
            listener.close();
            throw e;
        }
        ticker = new TickLoop(engine, watchdog, this::clockNanos, failure -> {
            listener.stopAccepting();
            plan.warnings.accept(describe(failure) + " The server has stopped.");
        });
        routes = new Routes(engine, ticker, this::clockNanos, plan.showsClientMap);
        try {
            capture = newCapture(plan);
            address = bind(plan, wanted);
        } catch (RuntimeException e) {
            watchdog.close();
            engine.close();
            listener.close();
            throw e;
        }
        if (plan.token.isEmpty() && !address.getAddress().isLoopbackAddress()) {
            plan.warnings.accept("Listening on " + plan.host
                    + " with no token, so anybody who reaches it can join and read its statistics.");
        }
        if (hasTls && !plan.isTlsOnly) {
            plan.warnings.accept(
                    "ws://, http://, tcp:// and udp:// are open too, and are not encrypted. Close them with --tls-only, or tlsOnly() on the builder.");
        }
        // The clock stands at 0 until now, so that the first tick is not late for the time that starting took.
        originNanos = System.nanoTime();
        isClockRunning = true;
        if (capture != null) {
            capture.begin();
        }
        ticker.start();
    }

    /** Starts to describe a server for this world. */
    public static ServerBuilder of(World world) {
        return new ServerBuilder(world);
    }

    /** The port that it listens on. */
    public int port() {
        return address.getPort();
    }

    /** Where a WebSocket client connects. */
    public String url() {
        return (hasTls ? "wss://" : "ws://")
                + NetUtil.toSocketAddressString(NetUtil.toAddressString(address.getAddress()), port()) + "/";
    }

    /** The JSON that {@code /stats} gives, less its list of closed sessions. */
    public String statsJson() {
        return routes.stats(Long.MAX_VALUE).toString();
    }

    /** Completes when the server stops ticking: exceptionally, with what was thrown, if the world's tick threw, or if {@link #close} left it stuck. */
    public CompletionStage<@Nullable Void> stopped() {
        return ticker.ended().minimalCompletionStage();
    }

    /** Why the recording ended early, if it did. The server goes on without it, after a warning. */
    public Optional<String> captureFailure() {
        return capture == null ? Optional.empty() : capture.failure();
    }

    /**
     * Admits nobody new and fails {@code /readyz}, waits up to {@code timeout} for every session to leave, and then closes
     * the server. Meanwhile the world runs on, and a client that drops can still resume. Says whether all left in time.
     */
    public boolean drain(Duration timeout) {
        ticker.requireAnotherThread("drain");
        engine.drain();
        long beganNanos = System.nanoTime();
        boolean isEmpty;
        do {
            isEmpty = ticker.snapshot(Long.MAX_VALUE).sessions().isEmpty();
        } while (!isEmpty
                && Duration.ofNanos(System.nanoTime() - beganNanos).compareTo(timeout) < 0
                && !ticker.endsWithin(DRAIN_GLANCE_MILLIS));
        close();
        return isEmpty;
    }

    /** Closes every session with code 1001, and returns when the sockets are shut. A world that is stuck is left behind. */
    @Override
    public void close() {
        shutDown(false);
    }

    /** As {@link #close}, for a run that was meant to go on. Its capture says that it was cut short. */
    public void closeAsInterrupted() {
        shutDown(true);
    }

    private synchronized void shutDown(boolean isInterrupted) {
        if (!isClosed) {
            isClosed = true;
            listener.stopAccepting();
            ticker.stop();
            listener.close();
            engine.close();
            if (capture != null) {
                String elapsed = Long.toString(clockNanos());
                capture.finish(
                        isInterrupted || ticker.ended().isCompletedExceptionally()
                                ? Map.of(CaptureMetadata.ELAPSED_NANOS, elapsed, CaptureMetadata.INTERRUPTED, "true")
                                : Map.of(CaptureMetadata.ELAPSED_NANOS, elapsed));
            }
        }
    }

    private InetSocketAddress bind(ServerBuilder plan, InetSocketAddress wanted) {
        Service service = new Service(
                capture == null ? engine::accept : new SessionRecorder(engine::accept, capture, this::clockNanos),
                routes.byPath(),
                new Access(plan.token, new Origins(plan.origins), plan.tls, plan.isTlsOnly),
                this::clockNanos,
                Math.max(Hello.MAX_BYTES, engine.catalog().clientMessageBytes()));
        try {
            return listener.bind(wanted, service);
        } catch (IOException e) {
            throw new InputException(
                    "Cannot listen on port %s of %s: %s. Choose another port or host, or port 0 for any free one."
                            .formatted(plan.port, plan.host, e.getMessage()),
                    e);
        }
    }

    private long clockNanos() {
        return isClockRunning ? System.nanoTime() - originNanos : 0;
    }

    private static @Nullable CaptureWriter newCapture(ServerBuilder plan) {
        if (plan.capture == null) {
            return null;
        }
        CaptureSettings settings = new CaptureSettings(
                        plan.capture.file(),
                        plan.capture.sample(),
                        Map.of(CaptureMetadata.SOURCE, CaptureMetadata.SERVE))
                .withFacts(CaptureMetadata.ofServer(
                        "class:" + plan.world.getClass().getName(), plan.settings, plan.options))
                .withFacts(plan.capture.facts());
        return new CaptureWriter(settings, CaptureWriter.WhenBehind.GIVE_UP, plan.warnings, plan.onCaptureReaderLeft);
    }

    /** The stack is left to whoever waits on {@link #stopped}. */
    private static String describe(Throwable failure) {
        Throwable fault =
                failure instanceof WorldException && failure.getCause() != null ? failure.getCause() : failure;
        return WorldCall.ofAny(fault.getStackTrace())
                .map(call -> WorldException.describe(call.world(), fault))
                .orElse("The tick threw " + Faults.describe(fault) + ".");
    }
}
