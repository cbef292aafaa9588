package plaza.engine.internal.session;

import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import plaza.engine.api.World;
import plaza.engine.catalog.Catalog;
import plaza.engine.internal.interest.FollowingObservers;
import plaza.engine.internal.stats.Counters;
import plaza.engine.internal.store.EntityStore;
import plaza.engine.internal.wire.RecordFormat;
import plaza.engine.options.EngineOptions;

/**
 * What all sessions share.
 *
 * @param counters the tick thread's
 * @param accessToken what every HELLO must carry, or an empty string
 * @param secrets the source of resume tokens
 */
public record SessionContext(
        World world,
        EntityStore store,
        FollowingObservers followers,
        RecordFormat format,
        EngineOptions options,
        SessionPolicy policy,
        Counters counters,
        String accessToken,
        RandomGenerator secrets,
        Consumer<String> warnings,
        LoginScheduler logins) {

    Catalog catalog() {
        return format.catalog();
    }

    @Override
    public String toString() {
        return "SessionContext";
    }
}
