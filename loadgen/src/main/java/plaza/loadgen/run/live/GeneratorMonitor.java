package plaza.loadgen.run.live;

import com.sun.management.OperatingSystemMXBean;
import com.sun.management.UnixOperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import plaza.engine.internal.http.ProcessUsage;
import plaza.engine.text.InputException;
import plaza.loadgen.report.model.Figures;
import plaza.loadgen.report.model.GeneratorUsage;
import plaza.loadgen.report.model.InvalidReason;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.run.RunLog;
import plaza.loadgen.run.RunMonitor;

/** Measures what the generator itself uses over a run. */
final class GeneratorMonitor implements RunMonitor {
    private static final int SPARE_DESCRIPTORS = 128;

    private record Sample(long atNanos, ProcessUsage process, List<Long> loopCpuNanos, double machineLoad) {}

    private final ClientLoops loops;
    private final RunLog log;
    private final OptionalDouble tickRateHz;
    private final Sample start;
    private Sample warm;
    private Sample end;
    private long steadyFrames;
    private long steadyClientMicros;

    GeneratorMonitor(ClientLoops loops, RunLog log, OptionalDouble tickRateHz) {
        this.loops = loops;
        this.log = log;
        this.tickRateHz = tickRateHz;
        start = sample(loops);
        warm = start;
        end = start;
    }

    /** Throws unless this process may open a socket for each client. */
    static void requireDescriptors(int clients) {
        if (ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean system) {
            long needed = system.getOpenFileDescriptorCount()
                    + clients
                    + SPARE_DESCRIPTORS / 4
                    + 4L * Runtime.getRuntime().availableProcessors();
            if (system.getMaxFileDescriptorCount() < needed) {
                throw new InputException(
                        "%s clients need %s file descriptors, and the limit is %s. Raise it with: ulimit -n %s"
                                .formatted(
                                        clients,
                                        needed,
                                        system.getMaxFileDescriptorCount(),
                                        needed + SPARE_DESCRIPTORS));
            }
        }
    }

    @Override
    public void onWarm() {
        warm = sample(loops);
    }

    @Override
    public void onLoadEnd() {
        end = sample(loops);
        Figures measured = log.isWarm() ? log.steady() : log.total();
        steadyFrames = measured.count(measured.deliveries());
        steadyClientMicros = measured.clientMicros();
    }

    /** CPU seconds are for the whole run, and the rates for the time after the warm-up. */
    @Override
    public void addTo(Report.Builder report) {
        ProcessUsage last = end.process();
        int loopCount = end.loopCpuNanos().size();
        double steadyNanos = (double) (end.atNanos() - warm.atNanos());
        double steadyCpuSeconds = last.cpuSeconds() - warm.process().cpuSeconds();
        report.generator(new GeneratorUsage(
                last.cpuSeconds() - start.process().cpuSeconds(),
                steadyCpuSeconds * 1e9 / steadyNanos,
                steadyCpuSeconds * 1e6 / steadyFrames,
                last.heapBytes(),
                last.directBytes(),
                last.rssBytes(),
                loopCount,
                loops.sockets().name()));

        long busiestNanos = IntStream.range(0, loopCount)
                .mapToLong(i -> end.loopCpuNanos().get(i) - warm.loopCpuNanos().get(i))
                .max()
                .orElseThrow();
        double idleCores = Runtime.getRuntime().availableProcessors() * (1 - end.machineLoad());
        new GeneratorHealth(
                        Math.round(steadyClientMicros * 1e3 / steadyNanos),
                        tickRateHz,
                        steadyFrames * 1e9 / steadyNanos,
                        busiestNanos / steadyNanos,
                        idleCores / loopCount)
                .judge(log.total(), decisiveFigures(report), report);
        if (loops.haveLackedPort()) {
            report.invalid(
                    InvalidReason.Side.GENERATOR,
                    "The generator ran out of local ports. Add a --source-address, or widen net.ipv4.ip_local_port_range.");
        }
    }

    /** A threshold that ended the run in its warm-up was decided by the warm-up, and so perhaps by the generator's lag. */
    private Figures decisiveFigures(Report.Builder report) {
        return report.isAborted() && !log.isWarm() ? log.total() : log.steady();
    }

    /** The machine's load is the mean since the last sample. It is negative where the platform does not tell it. */
    private static Sample sample(ClientLoops loops) {
        double machineLoad =
                ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getCpuLoad();
        return new Sample(loops.nowNanos(), ProcessUsage.now(), loops.cpuNanos(), machineLoad);
    }
}
