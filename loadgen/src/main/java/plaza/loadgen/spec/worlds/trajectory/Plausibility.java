package plaza.loadgen.spec.worlds.trajectory;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.ToLongFunction;
import plaza.engine.internal.support.text.PlainText;

/** Notices when a recording, as it was read, does not move like people: a sign of the wrong columns, unit or frame rate. */
final class Plausibility {
    /** Faster than a sprinter, and far slower than a walk in centimetres that is read as metres. */
    private static final double FASTEST_METRES_PER_SECOND = 12;
    /** Leaves room for any vehicle on a road, once the unit is known. */
    private static final double FASTEST_KNOWN_METRES_PER_SECOND = 70;
    /** A walk whose time is in milliseconds, read as frames, is slower than this. */
    private static final double SLOWEST_METRES_PER_SECOND = 0.05;
    /** Fewer steps than this show nothing about the order of the columns. */
    private static final int FEWEST_STEPS = 10;

    /** The sum of the steps from each sample to the next of the same track. */
    private record Travel(int steps, double metres, double frames) {
        static Travel of(List<Sample> samples, ToLongFunction<Sample> track, ToLongFunction<Sample> time) {
            List<Sample> sorted = samples.stream()
                    .sorted(Comparator.comparingLong(track).thenComparingLong(time))
                    .toList();
            int steps = 0;
            double metres = 0;
            double frames = 0;
            for (int i = 1; i < sorted.size(); i++) {
                Sample from = sorted.get(i - 1);
                Sample to = sorted.get(i);
                if (track.applyAsLong(from) == track.applyAsLong(to) && time.applyAsLong(from) < time.applyAsLong(to)) {
                    steps++;
                    metres += Math.hypot(to.xMetres() - from.xMetres(), to.yMetres() - from.yMetres());
                    frames += time.applyAsLong(to) - time.applyAsLong(from);
                }
            }
            return new Travel(steps, metres, frames);
        }

        double meanStepMetres() {
            return steps == 0 ? Double.POSITIVE_INFINITY : metres / steps;
        }
    }

    private Plausibility() {}

    /** A sentence for each doubt, with the flag that settles it. */
    static List<String> doubts(SampleReader.Contents file, double frameRateHz) {
        if (file.ambiguousNumber().isPresent()) {
            return List.of(PlainText.quoted(file.ambiguousNumber().get())
                    + " was read as a decimal fraction. If its mark separates thousands, save the file without that.");
        }
        Travel travel = Travel.of(file.samples(), Sample::id, Sample::frame);
        if (!file.areColumnsNamed() && looksSwapped(file.samples(), travel)) {
            return List.of("The rows were read as 'frame id x y', but they make smoother paths as 'id frame x y'."
                    + " Say which with --columns id,frame,x,y or --columns frame,id,x,y.");
        }
        if (travel.steps == 0) {
            return file.samples().size() > FEWEST_STEPS
                    ? List.of("Every id has only one row, so nobody moves. Check --columns.")
                    : List.of();
        }
        double speed = travel.metres / travel.frames * frameRateHz;
        double fastest = file.format().unit() == null ? FASTEST_METRES_PER_SECOND : FASTEST_KNOWN_METRES_PER_SECOND;
        boolean isScaleStated =
                file.format().frameRateHz() != null && file.format().unit() != null;
        boolean isTooSlow = speed > 0 && speed < SLOWEST_METRES_PER_SECOND && !isScaleStated;
        if (speed > fastest || isTooSlow) {
            return List.of(String.format(
                    Locale.ROOT,
                    "People move at %.2f metres a second on average, which is not plausible. Check --unit, --frame-rate and --columns.",
                    speed));
        }
        return List.of();
    }

    /** A person is nearer to where they just were than to another person. */
    private static boolean looksSwapped(List<Sample> samples, Travel asRead) {
        Travel swapped = Travel.of(samples, Sample::frame, Sample::id);
        return swapped.steps >= FEWEST_STEPS && 2 * swapped.meanStepMetres() < asRead.meanStepMetres();
    }
}
