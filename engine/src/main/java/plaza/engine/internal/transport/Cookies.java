package plaza.engine.internal.transport;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/** Gives each address a connection id that only it can know, and remembers nothing but which ids are used up. */
final class Cookies {
    /** A cookie opens a connection for one or two of these. */
    private static final long PERIOD_NANOS = 16_000_000_000L;

    /** What a cookie is made from. */
    record Recipe(String address, long period) {}

    private final KeyedHash hash;
    /**
     * How many cookies are used up for each recipe that is still good. Each changes the next, or a late copy of a HELLO
     * would open a second session that its client takes for the first.
     */
    private final Map<Recipe, Integer> usedUp = new HashMap<>();

    private long period;

    Cookies(RandomGenerator secrets) {
        byte[] secret = new byte[32];
        secrets.nextBytes(secret);
        hash = new KeyedHash(secret);
    }

    void advanceTo(long nowNanos) {
        if (nowNanos / PERIOD_NANOS != period) {
            period = nowNanos / PERIOD_NANOS;
            usedUp.keySet().removeIf(recipe -> recipe.period() < period - 1);
        }
    }

    long current(Object address) {
        return cookie(new Recipe(address.toString(), period), 0);
    }

    /** The cookie that will be current once the present one is used up. */
    long next(Object address) {
        return cookie(new Recipe(address.toString(), period), 1);
    }

    /** What the id was made from, if it is a cookie that this address may still use. */
    Optional<Recipe> recipeOf(long id, Object address) {
        return Stream.of(new Recipe(address.toString(), period), new Recipe(address.toString(), period - 1))
                .filter(recipe -> cookie(recipe, 0) == id)
                .findFirst();
    }

    void useUp(Recipe recipe) {
        usedUp.merge(recipe, 1, Integer::sum);
    }

    /** The secret that goes out once with a cookie, whereas the cookie itself is on every datagram. */
    long keyOf(long id) {
        return hash.of("key " + id);
    }

    /** It differs for each address and each move, so a copy of its answer is of no use elsewhere or later. */
    long challenge(long id, int moves, Object address) {
        return hash.of("challenge " + id + " " + moves + " " + address);
    }

    private long cookie(Recipe recipe, int turnsAhead) {
        return hash.of(recipe.period() + " " + (usedUp.getOrDefault(recipe, 0) + turnsAhead) + " " + recipe.address());
    }
}
