package plaza.loadgen.client;

import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import plaza.loadgen.client.meter.CohortRecorder;
import plaza.loadgen.client.protocol.ClientState;
import plaza.loadgen.client.protocol.ClientStatus;
import plaza.loadgen.report.model.Tally;

/**
 * What a group of clients has measured since its last reading.
 *
 * @param cohorts in the workload's order, and valid until the next reading
 * @param states how many clients are in each state now
 * @param heardNanos when a message last came from the server
 * @param failure why some client that has never joined could not, or an empty string
 * @param lastCloses for each cohort, how the latest connection that a client wanted to keep ended
 * @param wires the encodings of frames that the clients have had so far
 */
public record GroupReading(
        List<Tally> cohorts,
        Map<ClientState, Integer> states,
        int paused,
        long heardNanos,
        String failure,
        List<String> lastCloses,
        Set<Integer> wires) {
    /** Takes the cohorts' figures, which start again from zero, and counts where the clients stand. Those that are logging in count as connecting. */
    public static GroupReading take(
            Collection<CohortRecorder> cohorts,
            List<? extends ClientStatus> clients,
            int loggingIn,
            long heardNanos,
            long nowNanos) {
        Map<ClientState, Integer> states = new EnumMap<>(ClientState.class);
        int[] counts = new int[ClientState.values().length];
        counts[ClientState.CLOSED.ordinal()] -= loggingIn;
        counts[ClientState.CONNECTING.ordinal()] += loggingIn;
        int paused = 0;
        String failure = "";
        for (ClientStatus client : clients) {
            boolean isStale =
                    client.state() == ClientState.OPEN && client.meter().isClosedByServer();
            counts[(isStale ? ClientState.BACKING_OFF : client.state()).ordinal()]++;
            paused += client.isPaused() ? 1 : 0;
            failure = failure.isEmpty() ? client.meter().failure() : failure;
        }
        for (ClientState state : ClientState.values()) {
            states.put(state, counts[state.ordinal()]);
        }
        return new GroupReading(
                cohorts.stream().map(cohort -> cohort.take(nowNanos)).toList(),
                states,
                paused,
                heardNanos,
                failure,
                cohorts.stream().map(CohortRecorder::lastClose).toList(),
                cohorts.stream().flatMap(cohort -> cohort.wires().stream()).collect(Collectors.toSet()));
    }
}
