package plaza.loadgen.client.protocol.websocket;

import plaza.loadgen.client.bot.Bots;
import plaza.loadgen.client.bot.CallProbe;
import plaza.loadgen.spec.workload.ClientData;
import plaza.loadgen.spec.workload.ClientValues;
import plaza.loadgen.spec.workload.ProtocolSpec;

/**
 * All that one client gives to its protocol.
 *
 * @param login until a step gives it another
 */
public record ProtocolContext(
        int id,
        ProtocolSpec spec,
        String login,
        ClientData data,
        ClientValues values,
        Bots bots,
        CallProbe probe,
        MessageBuffers buffers) {}
