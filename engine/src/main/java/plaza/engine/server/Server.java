package plaza.engine.server;

import io.netty.util.NetUtil;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.security.SecureRandom;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;
import plaza.engine.api.World;
import plaza.engine.capture.CaptureSettings;
import plaza.engine.capture.CaptureWriter;
import plaza.engine.capture.Facts;
import plaza.engine.core.Engine;
import plaza.engine.core.Surroundings;
import plaza.engine.text.Faults;
import plaza.engine.text.InputException;
import plaza.engine.text.PlainText;
import plaza.engine.transport.Access;
import plaza.engine.transport.Listener;
import plaza.engine.transport.Service;
import plaza.engine.wire.Hello;

/** A running server, for WebSocket, TCP, UDP and HTTP on one port. It keeps the JVM alive until it is closed. */
public final class Server implements AutoCloseable {
    private final Listener listener;
    private final Engine engine;
    private final Ticker ticker;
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
        listener = new Listener(Runtime.getRuntime().availableProcessors(), plan.warnings);
        engine = newEngine(plan, listener);
        capture = newCapture(plan, engine, listener);
        ticker = new Ticker(engine, this::clockNanos, failure -> {
            listener.stopAccepting();
            plan.warnings.accept("The tick threw " + Faults.describe(failure) + ", and the server has stopped.");
        });
        routes = new Routes(engine, ticker, this::clockNanos);
        Service service = new Service(
                capture == null ? engine::accept : new Tap(engine::accept, capture, this::clockNanos),
                routes.byPath(),
                new Access(plan.token, Set.copyOf(plan.origins), plan.tls),
                this::clockNanos,
                Math.max(Hello.MAX_BYTES, engine.catalog().clientMessageBytes()));
        try {
            address = listener.bind(wanted, service);
        } catch (IOException e) {
            engine.close();
            listener.close();
            throw new InputException(
                    "Cannot listen on port %s of %s: %s. Choose another port or host, or port 0 for any free one."
                            .formatted(plan.port, plan.host, e.getMessage()),
                    e);
        }
        if (plan.token.isEmpty() && !address.getAddress().isLoopbackAddress()) {
            plan.warnings.accept("Listening on " + plan.host
                    + " with no token, so anybody who reaches it can join and read its statistics.");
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

    /** Completes when the server stops ticking: exceptionally, with what was thrown, if the world's tick threw. */
    public CompletionStage<@Nullable Void> stopped() {
        return ticker.ended().minimalCompletionStage();
    }

    /** Why the recording ended early, if it did. The server goes on without it, after a warning. */
    public Optional<String> captureFailure() {
        return capture == null ? Optional.empty() : capture.failure();
    }

    /** Closes every session with code 1001, and returns when the sockets are shut. */
    @Override
    public synchronized void close() {
        if (!isClosed) {
            isClosed = true;
            listener.stopAccepting();
            ticker.stop();
            boolean hasFailed =
                    ticker.ended().handle((nothing, failure) -> failure != null).join();
            listener.close();
            engine.close();
            if (capture != null) {
                String elapsed = Long.toString(clockNanos());
                capture.finish(
                        hasFailed
                                ? Map.of(Facts.ELAPSED_NANOS, elapsed, Facts.INTERRUPTED, "true")
                                : Map.of(Facts.ELAPSED_NANOS, elapsed));
            }
        }
    }

    private long clockNanos() {
        return isClockRunning ? System.nanoTime() - originNanos : 0;
    }

    private static @Nullable CaptureWriter newCapture(ServerBuilder plan, Engine engine, Listener listener) {
        if (plan.capture == null) {
            return null;
        }
        CaptureSettings settings = new CaptureSettings(
                        plan.capture.file(), plan.capture.sample(), Map.of(Facts.SOURCE, Facts.SERVE))
                .withFacts(Facts.ofServer("class:" + plan.world.getClass().getName(), plan.settings, plan.options))
                .withFacts(plan.capture.facts());
        try {
            return new CaptureWriter(settings, CaptureWriter.WhenBehind.GIVE_UP, plan.warnings);
        } catch (InputException e) {
            engine.close();
            listener.close();
            throw e;
        }
    }

    private static Engine newEngine(ServerBuilder plan, Listener listener) {
        try {
            return new Engine(
                    plan.world,
                    plan.settings,
                    plan.options,
                    new Surroundings(System::nanoTime, new SecureRandom(), plan.warnings, listener::flush, plan.token));
        } catch (RuntimeException e) {
            listener.close();
            throw e;
        }
    }
}
