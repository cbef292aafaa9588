package plaza.loadgen.report.model;

import java.util.OptionalDouble;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.PackedHistogram;

/** The samples of one histogram, which only this package can add to. Every value is given in the histogram's unit. */
public final class Distribution {
    /** Keeps every sample to one part in a thousand. */
    public static final int DIGITS = 3;

    private final Unit unit;
    private final Histogram samples;
    private long open;

    /** The histogram grows to hold any sample, so none is clipped. */
    Distribution(Unit unit, int digits) {
        this(unit, new Histogram(digits));
    }

    private Distribution(Unit unit, Histogram samples) {
        this.unit = unit;
        this.samples = samples;
    }

    /** A copy that is slow to add to, and takes room only for the values that it has. */
    Distribution packed() {
        Distribution copy = new Distribution(unit, new PackedHistogram(samples.getNumberOfSignificantValueDigits()));
        copy.add(this);
        return copy;
    }

    /** Copies {@code samples}, of which {@code open} were still going on when the run ended. */
    public static Distribution of(Unit unit, Histogram samples, long open) {
        Distribution copy = new Distribution(unit, samples.getNumberOfSignificantValueDigits());
        copy.samples.add(samples);
        copy.open = open;
        return copy;
    }

    void record(long sample) {
        // The error in a clock offset can put an arrival just before its tick.
        samples.recordValue(Math.max(0, sample));
    }

    void recordOpen(long sample) {
        record(sample);
        open++;
    }

    void add(Distribution other) {
        if (!other.isEmpty()) {
            samples.add(other.samples);
            open += other.open;
        }
    }

    void reset() {
        if (!isEmpty()) {
            samples.reset();
            open = 0;
        }
    }

    public Unit unit() {
        return unit;
    }

    /** How many samples there are, open ones included. */
    public long count() {
        return samples.getTotalCount();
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
        return unit.fromSample(samples.getValueAtPercentile(percent));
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
        return unit.fromSample(samples.getMinValue());
    }

    public double mean() {
        return unit.fromSample(samples.getMean());
    }

    public double max() {
        return unit.fromSample(samples.getMaxValue());
    }

    /** How many samples are above a value, and can be told apart from it. */
    public long countAbove(double value) {
        long lowest = samples.nextNonEquivalentValue(unit.toSample(value));
        return lowest > samples.getMaxValue() ? 0 : samples.getCountBetweenValues(lowest, samples.getMaxValue());
    }

    /** Whether two values are too close for this histogram to tell apart. */
    public boolean cannotTellApart(double one, double other) {
        return samples.valuesAreEquivalent(unit.toSample(one), unit.toSample(other));
    }

    /** A copy of the samples as they were recorded: in microseconds, if they are times. */
    public Histogram toHistogram() {
        return samples.copy();
    }
}
