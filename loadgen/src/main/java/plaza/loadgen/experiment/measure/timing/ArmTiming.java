package plaza.loadgen.experiment.measure.timing;

import java.util.Map;
import plaza.engine.internal.stats.Stat;

/**
 * What one arm took and did at one size in one round.
 *
 * @param cost of its typical tick
 * @param checksum of every frame
 * @param counters how far each moved during the timed ticks
 */
public record ArmTiming(TickCost cost, long workUnits, int sessions, long checksum, Map<Stat, Long> counters) {}
