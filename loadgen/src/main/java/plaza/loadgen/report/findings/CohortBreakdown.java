package plaza.loadgen.report.findings;

import java.util.Collections;
import java.util.Comparator;
import java.util.Map;
import java.util.function.ToLongFunction;
import plaza.engine.internal.support.text.PlainText;
import plaza.loadgen.report.model.Amounts;
import plaza.loadgen.report.model.CohortTimeline;
import plaza.loadgen.report.model.Figures;
import plaza.loadgen.report.model.Instrument;
import plaza.loadgen.report.model.Metric;
import plaza.loadgen.report.model.Report;

/** Says in which cohort something happened most. */
record CohortBreakdown(Report report) {
    /** Such as "92% of 50 rebuilds were in 'slow', between 4 s and 20 s". */
    String of(String noun, Instrument instrument) {
        ToLongFunction<Figures> count = figures -> figures.occurrences(instrument);
        return share(noun, "", count)
                + new Times(report).ofAll(cohortWithMost(count).getKey(), instrument);
    }

    /** The same for one close code. A timeline does not tell the codes apart, so it gives times only where there is no other. */
    String ofCloses(int code) {
        ToLongFunction<Figures> count = figures -> figures.closes().getOrDefault(code, 0L);
        Map.Entry<String, Figures> cohort = cohortWithMost(count);
        boolean isOnlyCode =
                count.applyAsLong(cohort.getValue()) == cohort.getValue().closeCount();
        return share("close", " with code " + code, count)
                + (isOnlyCode ? new Times(report).ofAll(cohort.getKey(), CohortTimeline.CLOSES) : "");
    }

    private String share(String noun, String qualifier, ToLongFunction<Figures> count) {
        Map.Entry<String, Figures> cohort = cohortWithMost(count);
        long all = count.applyAsLong(report.total());
        long most = count.applyAsLong(cohort.getValue());
        String name = PlainText.quoted(cohort.getKey());
        if (all == 1) {
            return "The one " + noun + qualifier + " was in " + name;
        }
        if (all == 2 && most == all) {
            return "Both " + noun + "s" + qualifier + " were in " + name;
        }
        String share = most == all ? "All " : (long) (100.0 * most / all) + "% of ";
        return share + Amounts.count(all, noun) + qualifier + " were in " + name;
    }

    /** Names the cohort that had the most samples, and the one that had the longest if that is another. */
    String withLongest(String noun, Metric metric) {
        ToLongFunction<Figures> count = figures -> figures.histogram(metric).count();
        String longestIn = cohortWithMost(
                        figures -> (long) figures.histogram(metric).max())
                .getKey();
        String elsewhere =
                longestIn.equals(cohortWithMost(count).getKey()) ? "" : ", in " + PlainText.quoted(longestIn) + ",";
        return of(noun, metric) + "; the longest" + elsewhere + " took "
                + Amounts.format(report.total().histogram(metric).max(), metric.unit())
                + new Times(report).ofLongest(longestIn, metric);
    }

    Map.Entry<String, Figures> cohortWithMost(ToLongFunction<Figures> count) {
        return Collections.max(
                report.cohorts().entrySet(), Comparator.comparingLong(cohort -> count.applyAsLong(cohort.getValue())));
    }
}
