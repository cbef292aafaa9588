package plaza.loadgen.experiment.measure.timing;

import java.util.List;

/**
 * One independent repeat: what a fresh JVM found when it timed every arm.
 *
 * @param timings by size, then by arm
 * @param compilingShare of the timed part, during which the JIT compiler was still at work
 * @param otherLoadShare of the machine's CPU, which other processes took during the timed part
 */
public record Round(List<List<ArmTiming>> timings, double compilingShare, double otherLoadShare) {
    public ArmTiming timing(int size, int arm) {
        return timings.get(size).get(arm);
    }
}
