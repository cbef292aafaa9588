package plaza.loadgen.client.bot;

import java.util.random.RandomGenerator;
import plaza.loadgen.client.meter.ClientFigures;
import plaza.loadgen.client.protocol.Protocol;
import plaza.loadgen.spec.workload.ClientValues;

/** All that one client gives to its bot. */
public record BotContext(
        Bots bots,
        CallProbe probe,
        int id,
        ClientFigures figures,
        Protocol protocol,
        RandomGenerator random,
        ClientValues values) {}
