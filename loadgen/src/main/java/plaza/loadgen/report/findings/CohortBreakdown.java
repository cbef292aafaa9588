package plaza.loadgen.report.findings;

import java.util.Collections;
import java.util.Comparator;
import java.util.Map;
import java.util.function.ToLongFunction;
import plaza.engine.internal.support.text.PlainText;
import plaza.loadgen.report.model.Amounts;
import plaza.loadgen.report.model.Figures;
import plaza.loadgen.report.model.Metric;
import plaza.loadgen.report.model.Report;

/** Says in which cohort something happened most. */
record CohortBreakdown(Report report) {
    /** Such as "92% of 50 stalls were in 'slow'". */
    String of(String noun, ToLongFunction<Figures> count) {
        return of(noun, "", count);
    }

    /** The same, with words after the noun, such as " with code 1013". */
    String of(String noun, String qualifier, ToLongFunction<Figures> count) {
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
        return of(noun, count) + "; the longest" + elsewhere + " took "
                + Amounts.format(report.total().histogram(metric).max(), metric.unit());
    }

    Map.Entry<String, Figures> cohortWithMost(ToLongFunction<Figures> count) {
        return Collections.max(
                report.cohorts().entrySet(), Comparator.comparingLong(cohort -> count.applyAsLong(cohort.getValue())));
    }
}
