package plaza.loadgen.client.protocol.websocket;

import java.util.function.Supplier;
import plaza.loadgen.client.bot.Bots;
import plaza.loadgen.client.bot.CallProbe;
import plaza.loadgen.spec.workload.ClientData;
import plaza.loadgen.spec.workload.ProtocolSpec;

/**
 * All that one client gives to its protocol.
 *
 * @param login asked afresh for each connection
 */
public record ProtocolContext(
        int id,
        ProtocolSpec spec,
        Supplier<String> login,
        ClientData data,
        Bots bots,
        CallProbe probe,
        MessageBuffers buffers) {}
