package plaza.loadgen.run;

import java.time.Duration;
import java.util.Map;
import plaza.loadgen.client.protocol.ClientState;
import plaza.loadgen.report.model.Figures;

/**
 * A run as it stands, about once a second of its own time. The figures are valid only during the call that brings them.
 *
 * @param planned zero for a run with no set end
 * @param latest all cohorts, over the {@code sinceLast} that has just ended
 * @param cohorts each cohort, over the run so far
 */
public record Progress(
        Duration elapsed,
        Duration planned,
        Duration sinceLast,
        Map<ClientState, Integer> states,
        int paused,
        Figures latest,
        Map<String, ? extends Figures> cohorts) {

    public int count(ClientState state) {
        return states.getOrDefault(state, 0);
    }
}
