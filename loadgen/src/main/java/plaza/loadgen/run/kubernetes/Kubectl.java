package plaza.loadgen.run.kubernetes;

import java.util.List;

/** The way to a cluster. */
public interface Kubectl {
    /** What one call printed, and whether it succeeded. */
    record Answer(boolean ok, String out, String err) {
        /** The last line of complaint, which is the one meant for people. */
        String lastError() {
            return err.strip().lines().reduce("kubectl failed", (earlier, later) -> later);
        }
    }

    /** Runs {@code kubectl} with these arguments and this standard input, for a bounded time. */
    Answer run(List<String> arguments, String input);
}
