package plaza.engine.internal.capture;

import java.util.LinkedHashMap;
import java.util.Map;
import plaza.engine.api.WorldSettings;
import plaza.engine.internal.wire.ByteReader;
import plaza.engine.internal.wire.ByteWriter;
import plaza.engine.internal.wire.WireException;
import plaza.engine.options.EngineOptions;

/** The names in a capture's header and trailer, which are both maps of text. */
public final class CaptureMetadata {
    /** One of {@link #SERVE}, {@link #LOADGEN} and {@link #SIMULATE}. */
    public static final String SOURCE = "source";

    public static final String SERVE = "serve";
    public static final String LOADGEN = "loadgen";
    public static final String SIMULATE = "simulate";

    public static final String VERSION = "plaza_version";
    public static final String STARTED_AT = "started_at";
    /** What the clients spoke, unless that was plaza's own protocol. It makes a capture one of format 2. */
    public static final String PROTOCOL = "protocol";
    /** The share of the clients that was recorded, if it is not all. */
    public static final String SAMPLE = "sample";
    /** The world as {@code --world} names it. It is missing if the recorder did not start the server. */
    public static final String WORLD = "world";

    public static final String SEED = "seed";
    public static final String ENTITIES = "entities";
    public static final String TICK_RATE_HZ = "tick_rate_hz";
    public static final String RADIUS_METRES = "radius_metres";
    /** Starts the name of each engine option. */
    public static final String OPTION = "option.";

    /** Starts the name of each fact that is the application's own. */
    public static final String NOTE = "note.";

    public static final String ELAPSED_NANOS = "elapsed_nanos";
    /** Present if the run was cut short. */
    public static final String INTERRUPTED = "interrupted";
    /** Present if the recording was given up because the disk could not keep up. */
    public static final String OVERFLOWED = "overflowed";

    /** A run has a few hundred at most. Without a bound, a small block could unpack to millions. */
    static final int MAX_COUNT = 10_000;

    private CaptureMetadata() {}

    /** What it takes to run this server again. The settings count as read from here on. */
    public static Map<String, String> ofServer(String world, WorldSettings settings, EngineOptions options) {
        Map<String, String> facts = new LinkedHashMap<>();
        facts.put(WORLD, world);
        facts.put(SEED, Long.toString(settings.seed()));
        putIfSet(facts, ENTITIES, settings.entitiesOr(-1));
        putIfSet(facts, TICK_RATE_HZ, settings.tickRateHzOr(-1));
        putIfSet(facts, RADIUS_METRES, settings.radiusMetresOr(-1));
        options.asText().forEach((name, value) -> facts.put(OPTION + name, value));
        return facts;
    }

    /** The facts whose names start with a prefix, without it. */
    public static Map<String, String> under(String prefix, Map<String, String> facts) {
        Map<String, String> found = new LinkedHashMap<>();
        for (Map.Entry<String, String> fact : facts.entrySet()) {
            if (fact.getKey().startsWith(prefix)) {
                found.put(fact.getKey().substring(prefix.length()), fact.getValue());
            }
        }
        return found;
    }

    static ByteWriter write(Map<String, String> facts) {
        ByteWriter out = new ByteWriter();
        facts.forEach((name, value) -> out.text(name).text(value));
        return out;
    }

    static void read(ByteReader in, Map<String, String> into) {
        while (in.remaining() > 0) {
            into.put(in.text(), in.text());
            if (into.size() > MAX_COUNT) {
                throw new WireException("it has more than " + MAX_COUNT + " facts");
            }
        }
    }

    private static void putIfSet(Map<String, String> facts, String name, Number value) {
        if (value.doubleValue() >= 0) {
            facts.put(name, value.toString());
        }
    }
}
