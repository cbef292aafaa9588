package plaza.loadgen.run;

import plaza.engine.text.InputException;

/** A bot's fault has ended something that cannot go on without the bots. */
public final class BotFaultException extends InputException {
    private static final long serialVersionUID = 1L;

    public BotFaultException(String reason) {
        super(reason);
    }
}
