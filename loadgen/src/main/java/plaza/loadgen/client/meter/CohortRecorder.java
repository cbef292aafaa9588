package plaza.loadgen.client.meter;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import plaza.loadgen.report.model.Counter;
import plaza.loadgen.report.model.Metric;
import plaza.loadgen.report.model.SpanRecorder;
import plaza.loadgen.report.model.Spans;
import plaza.loadgen.report.model.Tally;

/** One cohort's figures on one thread. It fills one tally while the run's own thread reads the other. */
public final class CohortRecorder {

    /** How the latest connection that a client wanted to keep ended. */
    String lastClose = "";

    /** Why the server refused each client that came back, since the last reading. */
    final List<String> refusedReturns = new ArrayList<>();

    private final String name;
    private final Set<Integer> wires = new HashSet<>();
    private final Map<Metric, SpanRecorder> spans = new HashMap<>();
    private Tally tally = new Tally();
    private Tally spare = new Tally();
    private int present;
    private long countedUntilNanos;

    public CohortRecorder(String name) {
        this.name = name;
    }

    public String name() {
        return name;
    }

    /** The tally that is being filled, until the next {@link #take}. */
    public Tally tally() {
        return tally;
    }

    public String lastClose() {
        return lastClose;
    }

    /** The encodings of frames that its clients have been welcomed with. */
    public Set<Integer> wires() {
        return Collections.unmodifiableSet(wires);
    }

    public void addWire(int wire) {
        wires.add(wire);
    }

    public void count(Counter counter, long amount) {
        tally.add(counter, amount);
    }

    public void record(Metric metric, long nanos) {
        tally.record(metric, nanos / 1000);
    }

    /** Records the length so far of something that never ended. */
    public void recordOpen(Metric metric, long nanos) {
        tally.recordOpen(metric, nanos / 1000);
    }

    /** Records a wait of a {@link Instrument.Trait#SPANNED} histogram. One that is open has not ended, and never will. */
    public void recordSpan(Metric metric, long startNanos, long endNanos, boolean isOpen) {
        if (isOpen) {
            recordOpen(metric, endNanos - startNanos);
        } else {
            record(metric, endNanos - startNanos);
        }
        spans.computeIfAbsent(metric, unused -> new SpanRecorder()).record(startNanos / 1000, endNanos / 1000);
    }

    public List<String> takeRefusedReturns() {
        List<String> taken = List.copyOf(refusedReturns);
        refusedReturns.clear();
        return taken;
    }

    /** The spans since the last call. */
    public Map<Metric, Spans> takeSpans() {
        Map<Metric, Spans> taken = SpanRecorder.spansOf(spans);
        spans.clear();
        return taken;
    }

    /** The figures since the last call, which are valid until the next. */
    public Tally take(long nowNanos) {
        addPresent(0, nowNanos);
        Tally taken = tally;
        tally = spare;
        tally.reset();
        spare = taken;
        return taken;
    }

    void addPresent(int change, long nowNanos) {
        long micros = Math.max(0, nowNanos - countedUntilNanos) / 1000;
        tally.addClientMicros(present * micros);
        countedUntilNanos += micros * 1000;
        present += change;
    }
}
