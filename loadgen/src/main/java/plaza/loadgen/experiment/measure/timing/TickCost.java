package plaza.loadgen.experiment.measure.timing;

/**
 * What a tick takes.
 *
 * @param cpuMillis of the tick thread and its helpers together
 * @param helperCpuMillis of the helpers alone, which is zero if none was woken
 */
public record TickCost(double wallMillis, double cpuMillis, double helperCpuMillis) {}
