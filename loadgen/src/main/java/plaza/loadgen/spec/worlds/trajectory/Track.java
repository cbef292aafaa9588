package plaza.loadgen.spec.worlds.trajectory;

import java.util.Arrays;
import java.util.List;

/** One person's path: at least one sample, in rising order of frame. Immutable, and no query allocates. */
public final class Track {
    private final long id;
    private final int[] frames;
    private final double[] xMetres;
    private final double[] yMetres;

    Track(List<Sample> samples) {
        id = samples.get(0).id();
        frames = samples.stream().mapToInt(Sample::frame).toArray();
        xMetres = samples.stream().mapToDouble(Sample::xMetres).toArray();
        yMetres = samples.stream().mapToDouble(Sample::yMetres).toArray();
    }

    /** The id that the file gives this person. */
    public long id() {
        return id;
    }

    public int sampleCount() {
        return frames.length;
    }

    public int frame(int sample) {
        return frames[sample];
    }

    public double x(int sample) {
        return xMetres[sample];
    }

    public double y(int sample) {
        return yMetres[sample];
    }

    public int firstFrame() {
        return frames[0];
    }

    public int lastFrame() {
        return frames[frames.length - 1];
    }

    /** Whether the frame lies from the first sample to the last, gaps included. */
    public boolean covers(double frame) {
        return frame >= firstFrame() && frame <= lastFrame();
    }

    /** The x at any frame: on the straight line between the samples around it, or at the nearer end of the track. */
    public double xAt(double frame) {
        return interpolate(xMetres, frame);
    }

    /** The y that goes with {@link #xAt}. */
    public double yAt(double frame) {
        return interpolate(yMetres, frame);
    }

    private double interpolate(double[] metres, double frame) {
        if (frame <= firstFrame()) {
            return metres[0];
        }
        if (frame >= lastFrame()) {
            return metres[metres.length - 1];
        }
        int found = Arrays.binarySearch(frames, (int) Math.floor(frame));
        int before = found >= 0 ? found : -found - 2;
        double progress = (frame - frames[before]) / (frames[before + 1] - frames[before]);
        return metres[before] + progress * (metres[before + 1] - metres[before]);
    }
}
