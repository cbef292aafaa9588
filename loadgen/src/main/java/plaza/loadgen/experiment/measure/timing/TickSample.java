package plaza.loadgen.experiment.measure.timing;

import java.util.ArrayDeque;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import plaza.engine.internal.stats.Stat;

/**
 * What the few ticks of one turn took and did.
 *
 * @param tickMillis the median tick
 * @param cpuMillis the mean for a tick, over the tick thread and the workers
 * @param compileMillis how long the JIT compiler has worked since the JVM started
 * @param checksum of every frame so far
 */
public record TickSample(
        double tickMillis,
        double cpuMillis,
        long workUnits,
        int sessions,
        long compileMillis,
        long checksum,
        Map<Stat, Long> counters) {
    static final String PREFIX = "plaza-turn ";

    /** One line, which {@link #parse} reads back. Jackson would cost a fresh JVM much of its warm-up. */
    String toLine() {
        Stream<Number> figures = Stream.of(tickMillis, cpuMillis, workUnits, sessions, compileMillis, checksum);
        return Stream.concat(figures, Stream.of(Stat.values()).map(counters::get))
                .map(String::valueOf)
                .collect(Collectors.joining(" ", PREFIX, ""));
    }

    static TickSample parse(String line) {
        Queue<String> words =
                new ArrayDeque<>(List.of(line.substring(PREFIX.length()).split(" ", -1)));
        Map<Stat, Long> counters = new EnumMap<>(Stat.class);
        TickSample sample = new TickSample(
                Double.parseDouble(words.remove()),
                Double.parseDouble(words.remove()),
                Long.parseLong(words.remove()),
                Integer.parseInt(words.remove()),
                Long.parseLong(words.remove()),
                Long.parseLong(words.remove()),
                counters);
        Stream.of(Stat.values()).forEach(stat -> counters.put(stat, Long.parseLong(words.remove())));
        return sample;
    }
}
