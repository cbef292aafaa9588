package plaza.loadgen.report.model;

import com.fasterxml.jackson.annotation.JsonValue;

/** What a figure counts. */
public enum Unit {
    MILLISECONDS("ms", 1000),
    ENTITIES("entities", 1),
    BYTES("bytes", 1),
    /** A part of a whole, from 0 to 1. */
    SHARE("share", 1),
    NUMBER("number", 1);

    private final String key;
    private final double samplesPerUnit;

    Unit(String key, double samplesPerUnit) {
        this.key = key;
        this.samplesPerUnit = samplesPerUnit;
    }

    @JsonValue
    public String key() {
        return key;
    }

    /** Converts a histogram's sample to this unit: times are recorded in microseconds and reported in milliseconds. */
    public double fromSample(double sample) {
        return sample / samplesPerUnit;
    }

    /** The inverse of {@link #fromSample}. */
    public long toSample(double value) {
        return Math.round(value * samplesPerUnit);
    }
}
