package plaza.loadgen.client;

import java.util.List;
import java.util.Map;
import plaza.loadgen.client.protocol.ClientState;
import plaza.loadgen.report.model.Tally;

/**
 * What one swarm has measured since its last slice.
 *
 * @param cohorts in the workload's order, and valid until the next slice
 * @param states how many clients are in each state now
 * @param heardNanos when a message last came from the server
 * @param failure why some client that has never joined could not, or an empty string
 * @param lastCloses for each cohort, how the latest connection that a client wanted to keep ended
 */
public record GroupReading(
        List<Tally> cohorts,
        Map<ClientState, Integer> states,
        int paused,
        long heardNanos,
        String failure,
        List<String> lastCloses) {}
