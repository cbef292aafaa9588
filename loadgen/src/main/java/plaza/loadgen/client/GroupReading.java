package plaza.loadgen.client;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import plaza.loadgen.client.meter.CohortRecorder;
import plaza.loadgen.client.protocol.ClientState;
import plaza.loadgen.client.protocol.ClientStatus;

/**
 * What a group of clients has measured since its last reading.
 *
 * @param cohorts in the workload's order
 * @param states how many clients are in each state now
 * @param heardNanos when a message last came from the server
 * @param failure why some client that has never joined could not, or an empty string
 * @param wires the encodings of frames that the clients have had so far
 */
public record GroupReading(
        List<CohortReading> cohorts,
        Map<ClientState, Integer> states,
        int paused,
        long heardNanos,
        String failure,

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
        Map<CohortRecorder, int[]> connected = new HashMap<>();
        cohorts.forEach(cohort -> connected.put(cohort, new int[1]));
        int paused = 0;
        String failure = "";
        for (ClientStatus client : clients) {
            boolean isStale =
                    client.state() == ClientState.OPEN && client.meter().isClosedByServer();
            counts[(isStale ? ClientState.BACKING_OFF : client.state()).ordinal()]++;
            if (client.state() == ClientState.OPEN && !isStale) {
                requireNonNull(connected.get(client.meter().cohort()))[0]++;
            }
            paused += client.isPaused() ? 1 : 0;
            failure = failure.isEmpty() ? client.meter().failure() : failure;
        }
        for (ClientState state : ClientState.values()) {
            states.put(state, counts[state.ordinal()]);
        }
        return new GroupReading(
                cohorts.stream()
                        .map(cohort -> new CohortReading(
                                cohort.take(nowNanos),
                                cohort.takeSpans(),
                                requireNonNull(connected.get(cohort))[0],
                                cohort.lastClose(),
                                cohort.takeRefusedReturns()))
                        .toList(),
                states,
                paused,
                heardNanos,
                failure,
                cohorts.stream().flatMap(cohort -> cohort.wires().stream()).collect(Collectors.toSet()));
    }
}
