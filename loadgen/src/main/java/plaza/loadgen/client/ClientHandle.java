package plaza.loadgen.client;

import plaza.engine.client.Client;
import plaza.loadgen.spec.workload.Impairment;

/** One client, for whoever steers a run by hand. It is valid only during {@link ClientGroup#forEachClient}. */
public final class ClientHandle {
    private final SyntheticClient bot;
    private final long nowNanos;

    ClientHandle(SyntheticClient bot, long nowNanos) {
        this.bot = bot;
        this.nowNanos = nowNanos;
    }

    public int id() {
        return bot.id;
    }

    public String cohort() {
        return bot.ledger.cohort();
    }

    /** For reading its state and mirror. */
    public Client client() {
        return bot.client;
    }

    public void setPaused(boolean isPaused) {
        bot.link.poll(nowNanos);
        bot.setPaused(isPaused, nowNanos);
    }

    /** Replaces all that its link does. */
    public void impair(Impairment impairment) {
        bot.link.impair(impairment);
    }

    /** Has it leave for good. */
    public void dismiss() {
        bot.finish(nowNanos);
    }
}
