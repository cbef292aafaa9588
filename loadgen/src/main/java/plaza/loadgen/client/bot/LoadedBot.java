package plaza.loadgen.client.bot;

import plaza.loadgen.spec.workload.BotSpec;

/** A bot that is ready for a run, with the way to make an instance for each client. */
record LoadedBot(ClientCode code, BotSpec.Factory factory) {}
