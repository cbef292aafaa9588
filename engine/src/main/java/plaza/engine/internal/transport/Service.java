package plaza.engine.internal.transport;

import java.util.Map;
import java.util.function.LongSupplier;

/**
 * What a listener serves.
 *
 * @param clockNanos the engine's clock
 * @param maxMessageBytes the most that any client may send in one message
 */
public record Service(
        Acceptor acceptor, Map<String, Route> routes, Access access, LongSupplier clockNanos, int maxMessageBytes) {}
