package plaza.loadgen.report.model;

import java.util.Optional;
import org.HdrHistogram.Histogram;

/** One of a server's histograms of times, in HdrHistogram's encoding. It is empty text if the server gave none. */
public record ServerHistogram(String hdr) {
    /** Empty if it is missing or cannot be read. */
    public Optional<Distribution> samples() {
        return HistogramCodec.decode(hdr, Unit.MILLISECONDS, 0);
    }

    /** What it has gained since an earlier reading, in microseconds. */
    public Histogram since(ServerHistogram earlier) {
        Histogram gained = micros();
        try {
            gained.subtract(earlier.micros());
        } catch (IllegalArgumentException notOneServer) {
            gained.reset();
        }
        return gained;
    }

    private Histogram micros() {
        return samples().map(Distribution::toHistogram).orElseGet(() -> new Histogram(3));
    }
}
