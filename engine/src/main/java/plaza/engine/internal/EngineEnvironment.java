package plaza.engine.internal;

import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.random.RandomGenerator;
import plaza.engine.internal.session.LoginScheduler;

/**
 * What a driver lends the engine.
 *
 * @param stopwatchNanos times the engine's own work, and has no effect on what it sends
 * @param secrets the source of resume tokens
 * @param flush called when messages have been handed to links, so that a transport can wake each loop once
 * @param accessToken what every HELLO must carry, or an empty string
 */
public record EngineEnvironment(
        LongSupplier stopwatchNanos,
        RandomGenerator secrets,
        Consumer<String> warnings,
        Runnable flush,
        String accessToken,
        LoginScheduler logins) {
    /** An environment in which the answer to a login takes effect as soon as it can. */
    public EngineEnvironment(
            LongSupplier stopwatchNanos,
            RandomGenerator secrets,
            Consumer<String> warnings,
            Runnable flush,
            String accessToken) {
        this(stopwatchNanos, secrets, warnings, flush, accessToken, LoginScheduler.PROMPT);
    }

    @Override
    public String toString() {
        return "EngineEnvironment";
    }
}
