package plaza.engine.client;

import java.time.Duration;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import plaza.engine.catalog.Schema;
import plaza.engine.internal.wire.Features;
import plaza.engine.internal.wire.Hello;

/** Who a client is and how it plays frames out. Start from {@link #defaults} and change what differs. */
public final class ClientSettings {
    private String name = "";
    private String token = "";
    private String login = "";
    private @Nullable Duration playoutDelay;
    private int maxQueued = 256;
    private Duration lostAhead = Duration.ofSeconds(3);
    private Duration silenceLimit = Duration.ofSeconds(15);
    private @Nullable Long seed;
    private long features = Features.KNOWN;

    private ClientSettings() {}

    /** No name or credentials, a playout delay of two ticks, at most 256 frames queued, and 3 s to lose the timeline. */
    public static ClientSettings defaults() {
        return new ClientSettings();
    }

    /** With the name that the application sees. */
    public ClientSettings withName(String value) {
        return copy(copy -> copy.name = value);
    }

    /** With the server's access token. */
    public ClientSettings withToken(String value) {
        return copy(copy -> copy.token = value);
    }

    /** With a credential for the application's admission hook. */
    public ClientSettings withLogin(String value) {
        return copy(copy -> copy.login = value);
    }

    /** With another wait between a frame's arrival by the fastest path and its instant. */
    public ClientSettings withPlayoutDelay(Duration value) {
        return copy(copy -> copy.playoutDelay = value);
    }

    /** With another bound on the frames that wait. */
    public ClientSettings withMaxQueued(int value) {
        return copy(copy -> copy.maxQueued = value);
    }

    /** With another distance ahead of the drawn instant at which the timeline is lost. */
    public ClientSettings withLostAhead(Duration value) {
        return copy(copy -> copy.lostAhead = value);
    }

    /** With another time than 15 s after which a silent server, which answers pings every second, counts as gone. */
    public ClientSettings withSilenceLimit(Duration value) {
        return copy(copy -> copy.silenceLimit = value);
    }

    /** With the seed of the jitter in reconnecting. Clients that share one come back all at once, so by default each draws its own. */
    public ClientSettings withSeed(long value) {
        return copy(copy -> copy.seed = value);
    }

    /** With 1, asks for frames as release 1.0 sends them. With 2, the default, offers to take compact updates. */
    public ClientSettings withWire(int value) {
        if (value != 1 && value != 2) {
            throw new IllegalArgumentException("The wire is 1 or 2, not " + value);
        }
        return copy(copy -> copy.features = Features.offeredFor(value));
    }

    /**
     * Offers no feature at all, to test what a client of release 1.0 gets.
     *
     * @hidden
     */
    @SuppressWarnings("InvalidBlockTag") // Error Prone does not know the standard tag that hides a member.
    public ClientSettings withoutFeatures() {
        return copy(copy -> copy.features = Features.NONE);
    }

    Hello hello(long clientMicros, String resumeToken) {
        return new Hello(clientMicros, name, token, login, resumeToken, features);
    }

    long playoutDelayNanos(Schema schema) {
        return playoutDelay == null ? 2 * schema.tickPeriodNanos() : playoutDelay.toNanos();
    }

    int maxQueued() {
        return maxQueued;
    }

    long lostAheadNanos() {
        return lostAhead.toNanos();
    }

    long silenceLimitNanos() {
        return silenceLimit.toNanos();
    }

    SplittableRandom newJitter() {
        return seed == null ? new SplittableRandom() : new SplittableRandom(seed);
    }

    private ClientSettings copy(Consumer<ClientSettings> change) {
        ClientSettings copy = new ClientSettings();
        copy.name = name;
        copy.token = token;
        copy.login = login;
        copy.playoutDelay = playoutDelay;
        copy.maxQueued = maxQueued;
        copy.lostAhead = lostAhead;
        copy.silenceLimit = silenceLimit;
        copy.seed = seed;
        copy.features = features;
        change.accept(copy);
        return copy;
    }
}
