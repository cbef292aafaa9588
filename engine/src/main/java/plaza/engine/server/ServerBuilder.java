package plaza.engine.server;

import static java.util.Objects.requireNonNull;

import io.netty.handler.ssl.SslContext;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import plaza.engine.api.World;
import plaza.engine.api.WorldSettings;
import plaza.engine.capture.CaptureSettings;
import plaza.engine.internal.support.text.Faults;
import plaza.engine.internal.support.text.PlainText;
import plaza.engine.internal.transport.ServerCertificate;
import plaza.engine.options.EngineOptions;
import plaza.engine.text.InputException;

/** Says how a {@link Server} is to run. Get one from {@link Server#of}. */
public final class ServerBuilder {
    final World world;
    WorldSettings settings = WorldSettings.defaults();
    EngineOptions options = EngineOptions.defaults();
    String host = "127.0.0.1";
    int port = 7700;
    String token = "";
    final Set<String> origins = new HashSet<>();

    @Nullable
    SslContext tls;

    boolean isTlsOnly;
    boolean showsClientMap;

    Consumer<String> warnings = ServerBuilder::log;

    @Nullable
    CaptureSettings capture;

    Consumer<IOException> onCaptureReaderLeft = cause -> {};

    ServerBuilder(World world) {
        this.world = world;
    }

    /** Sets what is passed to {@link World#declare}. */
    public ServerBuilder settings(WorldSettings value) {
        settings = value;
        return this;
    }

    /** Sets the engine's options. */
    public ServerBuilder options(EngineOptions value) {
        options = value;
        return this;
    }

    /** Sets the address to listen on, in place of 127.0.0.1. */
    public ServerBuilder host(String value) {
        host = value;
        return this;
    }

    /** Sets the port for every transport, in place of 7700. With 0, a free one is picked. */
    public ServerBuilder port(int value) {
        if (value < 0 || value > 65_535) {
            throw new InputException("There is no port " + value + ". Give 1 to 65535, or 0 for any free port.");
        }
        port = value;
        return this;
    }

    /** Requires this token of every session, and of every HTTP route but {@code /healthz} and {@code /readyz}. */
    public ServerBuilder token(String value) {
        token = requireNonNull(value, "The token is null. Give one, or an empty string for an open server.");
        return this;
    }

    /** Lets browser pages of another origin connect, such as {@code https://game.example}, or of any with {@code *}. */
    public ServerBuilder allowOrigin(String origin) {
        if (!origin.matches("\\*|[a-zA-Z][a-zA-Z0-9+.-]*://[^/\\s]+/?")) {
            throw new InputException(
                    PlainText.quoted(origin) + " is not an origin. Give one such as https://game.example, or *.");
        }
        origins.add(origin.replaceFirst("/$", ""));
        return this;
    }

    /**
     * Also serves {@code wss://} and {@code https://}, with a certificate chain and its unencrypted key in PEM files, which
     * may be one file. The key is PKCS#8, PKCS#1 or SEC1. Throws {@link InputException} if it is not the certificate's.
     */
    public ServerBuilder tls(Path certificateChain, Path privateKey) {
        tls = ServerCertificate.load(certificateChain, privateKey);
        return this;
    }

    /** Refuses {@code ws://}, {@code http://} and {@code tcp://}, and does not listen for UDP. It needs {@link #tls}. */
    public ServerBuilder tlsOnly() {
        isTlsOnly = true;
        return this;
    }

    /** Lets the viewer show roughly where all the clients are. Any player can then find that out, so it is for load tests. */
    public ServerBuilder showClientMap() {
        showsClientMap = true;
        return this;
    }

    /** Sends warnings here, from any thread. Without a handler, or if it throws, the {@code plaza} logger gets them. */
    public ServerBuilder warnings(Consumer<String> value) {
        warnings = warning -> {
            try {
                value.accept(warning);
            } catch (Exception e) { // Other JVM languages throw checked ones undeclared.
                log(warning + " (The handler of warnings threw " + Faults.describe(e) + ".)");
            }
        };
        return this;
    }

    /** Records each session's messages and its {@link plaza.engine.api.Session#label label}. See {@link Server#captureFailure}. */
    public ServerBuilder capture(CaptureSettings value) {
        capture = value;
        return this;
    }

    /**
     * Sets what happens when the capture goes to a pipe whose reader has left.
     *
     * @hidden
     */
    @SuppressWarnings("InvalidBlockTag") // Error Prone does not know the standard tag that hides a member.
    public ServerBuilder onCaptureReaderLeft(Consumer<IOException> action) {
        onCaptureReaderLeft = action;
        return this;
    }

    /** Starts the world, listens, and returns. Throws {@link InputException} if the address or an option will not do. */
    public Server start() {
        return new Server(this);
    }

    private static void log(String warning) {
        System.getLogger("plaza").log(System.Logger.Level.WARNING, warning);
    }
}
