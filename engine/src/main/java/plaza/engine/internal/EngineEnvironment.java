package plaza.engine.internal;

import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.random.RandomGenerator;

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
        String accessToken) {
    @Override
    public String toString() {
        return "EngineEnvironment";
    }
}
