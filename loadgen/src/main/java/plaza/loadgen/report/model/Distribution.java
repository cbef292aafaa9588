package plaza.loadgen.report.model;

import java.util.Arrays;
import java.util.OptionalDouble;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.PackedHistogram;
import org.jspecify.annotations.Nullable;

/** The samples of one histogram, which only this package can add to. Every value is given in the histogram's unit. */
public final class Distribution {
    /** Keeps every sample to one part in a thousand. */
    public static final int DIGITS = 3;

    /**
     * A histogram takes about 100 KiB, and a run has some thirty for each cohort, URL and thread. Most get only a few
     * samples between two readings, so up to this many are kept in a list instead.
     */
    static final int MOST_LISTED = 512;

    private static final long[] NONE_LISTED = {};

    private final Unit unit;
    private final int digits;
    /** Null while the samples are listed. It grows to hold any sample, so none is clipped. */
    private @Nullable Histogram histogram;

    private long[] listed = NONE_LISTED;
    private int listedCount;
    private long open;

    Distribution(Unit unit, int digits) {
        this.unit = unit;
        this.digits = digits;
    }

    /** A copy that is slow to add to, and takes room only for the values that it has. */
    Distribution packed() {
        Distribution copy = new Distribution(unit, digits);
        copy.histogram = new PackedHistogram(digits);
        copy.add(this);
        return copy;
    }

    /** Copies {@code samples}, of which {@code open} were still going on when the run ended. */
    public static Distribution of(Unit unit, Histogram samples, long open) {
        Distribution copy = new Distribution(unit, samples.getNumberOfSignificantValueDigits());
        copy.switchToHistogram().add(samples);
        copy.open = open;
        return copy;
    }

    void record(long sample) {
        // The error in a clock offset can put an arrival just before its tick.
        long value = Math.max(0, sample);
        if (histogram != null) {
            histogram.recordValue(value);
        } else if (listedCount == MOST_LISTED) {
            switchToHistogram().recordValue(value);
        } else {
            listed = listedCount < listed.length ? listed : Arrays.copyOf(listed, Math.max(8, 2 * listedCount));
            listed[listedCount++] = value;
        }
    }

    void recordOpen(long sample) {
        record(sample);
        open++;
    }

    void add(Distribution other) {
        if (other.histogram != null && !other.isEmpty()) {
            switchToHistogram().add(other.histogram);
        }
        for (int i = 0; i < other.listedCount; i++) {
            record(other.listed[i]);
        }
        open += other.open;
    }

    void reset() {
        if (histogram != null && !isEmpty()) {
            histogram.reset();
        }
        listedCount = 0;
        open = 0;
    }

    public Unit unit() {
        return unit;
    }

    /** How many samples there are, open ones included. */
    public long count() {
        return histogram == null ? listedCount : histogram.getTotalCount();
    }

    /** Whether there is no sample, in which case the values below are zero and mean nothing. */
    public boolean isEmpty() {
        return count() == 0;
    }

    /** How many samples were still going on at the end, and so are only lower bounds. */
    public long open() {
        return open;
    }

    /** The value that {@code percent} of the samples do not exceed. */
    public double percentile(double percent) {
        return unit.fromSample(samples().getValueAtPercentile(percent));
    }

    /** The same, unless there is no sample. */
    public OptionalDouble percentileIfAny(double percent) {
        return isEmpty() ? OptionalDouble.empty() : OptionalDouble.of(percentile(percent));
    }

    /** The same for people, or a dash. */
    public String percentileText(double percent) {
        return Amounts.format(percentileIfAny(percent), unit);
    }

    public double min() {
        return unit.fromSample(samples().getMinValue());
    }

    public double mean() {
        return unit.fromSample(samples().getMean());
    }

    public double max() {
        return unit.fromSample(samples().getMaxValue());
    }

    /** How many samples are above a value, and can be told apart from it. */
    public long countAbove(double value) {
        Histogram samples = samples();
        long lowest = samples.nextNonEquivalentValue(unit.toSample(value));
        return lowest > samples.getMaxValue() ? 0 : samples.getCountBetweenValues(lowest, samples.getMaxValue());
    }

    /** Whether two values are too close for this histogram to tell apart. */
    public boolean cannotTellApart(double one, double other) {
        return samples().valuesAreEquivalent(unit.toSample(one), unit.toSample(other));
    }

    /** A copy of the samples as they were recorded: in microseconds, if they are times. */
    public Histogram toHistogram() {
        return samples().copy();
    }

    /** Reading changes nothing, so any number of threads may. */
    private Histogram samples() {
        if (histogram != null) {
            return histogram;
        }
        Histogram ofListed = new Histogram(digits);
        for (int i = 0; i < listedCount; i++) {
            ofListed.recordValue(listed[i]);
        }
        return ofListed;
    }

    private Histogram switchToHistogram() {
        histogram = samples();
        listed = NONE_LISTED;
        listedCount = 0;
        return histogram;
    }
}
