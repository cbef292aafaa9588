package plaza.loadgen.report.findings;

import java.util.Optional;
import plaza.engine.internal.stats.Stat;
import plaza.engine.options.Setting;
import plaza.engine.text.InputException;
import plaza.loadgen.report.model.Amounts;
import plaza.loadgen.report.model.Rate;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.report.model.ServerStats;
import plaza.loadgen.report.model.Unit;

/** A report, with the readings of it that several findings share. */
record Evidence(Report report) {
    /** A wait that is shorter than this is over before a player notices. */
    static final double NOTICEABLE_MILLIS = 250;

    /** A rare late tick or frame is any machine's noise. */
    static final double NOTICEABLE_SHARE = 0.01;

    static String millis(double millis) {
        return Amounts.format(millis, Unit.MILLISECONDS);
    }

    /** An engine option, unless the report lacks it or has a value that this release cannot read. */
    <T> Optional<T> option(Setting<T> setting) {
        try {
            return Optional.ofNullable(report.run().options().get(setting.name()))
                    .map(setting::parse);
        } catch (InputException fromAnotherRelease) {
            return Optional.empty();
        }
    }

    /** Without a server's figures this is the shortest mean gap between a cohort's frames, which is a tick or more. */
    double tickMillis() {
        double hertz = report.servers().stream()
                .flatMapToDouble(server -> server.tickRateHz().stream())
                .min()
                .orElseGet(() -> report.cohorts().values().stream()
                        .flatMapToDouble(cohort -> cohort.rate(Rate.FRAMES_PER_CLIENT_SECOND).stream())
                        .max()
                        .orElse(0));
        return 1000 / Math.max(1, hertz);
    }

    /** One of the servers' counters, added up. */
    long serverCount(Stat counter) {
        return report.servers().stream()
                .mapToLong(server -> (long) server.count(counter).orElse(0))
                .sum();
    }

    String nameOf(ServerStats server) {
        return report.servers().size() > 1 ? server.target() : "the server";
    }
}
