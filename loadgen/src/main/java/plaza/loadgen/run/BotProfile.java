package plaza.loadgen.run;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import plaza.loadgen.client.bot.CallProbe;
import plaza.loadgen.client.bot.ClientCode;

/**
 * What samples of one group's thread show of its bots. Samples are counted and not timed, and a running thread is
 * charged only its CPU time, so neither a collector's pause nor a busy machine is taken for a slow bot.
 */
final class BotProfile {
    static final long SAMPLE_NANOS = 10_000_000;

    /** Of sleeping or waiting, which a bot has no reason to do at all. */
    private static final long MOST_WAITING_NANOS = 100_000_000;

    /** Of calls that outlast a sample. Loading classes for a bot's first calls takes less. */
    private static final long MOST_HELD_NANOS = 500_000_000;

    /** Each other sample takes this off both, so rare trouble never adds up in a long run. */
    private static final long FORGIVEN_NANOS = SAMPLE_NANOS / 10;

    /** A call that goes on for this many samples is not waited for. */
    private static final int STUCK_SAMPLES = 200;

    /** Taking a stack stops every thread, so it is done for one in this many of the samples that find a bot. */
    private static final int SAMPLES_PER_STACK = 16;

    /** A thread in a system call may be waiting for the system or for a CPU, but not for a CPU for this long. */
    private static final int LONGEST_PREEMPTION_SAMPLES = 10;

    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    /** A class, and a place in its code as {@link ClientCode#placeIn} gives it. */
    record Suspect(ClientCode code, String place) {}

    private final CallProbe probe;
    private final Map<Suspect, Integer> sightings = new HashMap<>();
    private long samples;
    private long samplesInBots;
    private long lastCall;
    private long lastCpuNanos;
    private int samplesInCall;
    private long waitingNanos;
    private long heldNanos;

    BotProfile(CallProbe probe) {
        this.probe = probe;
    }

    /** Takes a sample, and gives the reason if it shows that a bot blocks or is slow. */
    Optional<String> sample() {
        samples++;
        CallProbe.Call call = probe.current().orElse(null);
        ThreadInfo thread =
                call == null ? null : THREADS.getThreadInfo(call.thread().getId());
        if (call == null || thread == null || !isStillIn(call)) {
            samplesInCall = 0;
            forgive();
            return Optional.empty();
        }
        charge(call, thread);
        boolean blocks = waitingNanos >= MOST_WAITING_NANOS;
        boolean isAtFault = blocks || heldNanos >= MOST_HELD_NANOS;
        if (++samplesInBots % SAMPLES_PER_STACK != 0 && !isAtFault) {
            return Optional.empty();
        }
        Suspect suspect =
                new Suspect(call.code(), call.code().placeIn(call.thread().getStackTrace()));
        if (!isStillIn(call)) {
            return Optional.empty();
        }
        sightings.merge(suspect, 1, Integer::sum);
        return Optional.of("The %s %s%s, and held up the other clients. Keep each call short, and wait with after()."
                        .formatted(suspect.code(), blocks ? "blocked" : "was slow", suspect.place()))
                .filter(unused -> isAtFault);
    }

    boolean isStuck() {
        return samplesInCall >= STUCK_SAMPLES;
    }

    long samples() {
        return samples;
    }

    long samplesInBots() {
        return samplesInBots;
    }

    /** Where the bots were found most often. */
    Optional<Suspect> likeliest() {
        return sightings.entrySet().stream()
                .max(Comparator.comparing((Map.Entry<Suspect, Integer> entry) ->
                                !entry.getKey().place().isEmpty())
                        .thenComparing(Map.Entry::getValue))
                .map(Map.Entry::getKey);
    }

    private void charge(CallProbe.Call call, ThreadInfo thread) {
        long cpuNanos = THREADS.getThreadCpuTime(thread.getThreadId());
        Thread.State state = thread.getThreadState();
        samplesInCall = call.number() == lastCall ? samplesInCall + 1 : 1;
        if (state == Thread.State.WAITING || state == Thread.State.TIMED_WAITING) {
            waitingNanos += SAMPLE_NANOS;
        } else if (samplesInCall == 1) {
            forgive();
        } else if (state == Thread.State.RUNNABLE
                && (!thread.isInNative() || samplesInCall < LONGEST_PREEMPTION_SAMPLES)) {
            heldNanos += cpuNanos - lastCpuNanos;
        } else {
            heldNanos += SAMPLE_NANOS;
        }
        lastCall = call.number();
        lastCpuNanos = cpuNanos;
    }

    private void forgive() {
        waitingNanos = Math.max(0, waitingNanos - FORGIVEN_NANOS);
        heldNanos = Math.max(0, heldNanos - FORGIVEN_NANOS);
    }

    private boolean isStillIn(CallProbe.Call call) {
        return probe.current().filter(now -> now.number() == call.number()).isPresent();
    }
}
