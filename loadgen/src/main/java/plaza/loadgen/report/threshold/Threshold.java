package plaza.loadgen.report.threshold;

import java.util.Collection;
import java.util.Comparator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import plaza.engine.internal.support.text.PlainText;
import plaza.engine.text.InputException;
import plaza.loadgen.report.model.Amounts;
import plaza.loadgen.report.model.Judgement;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.report.model.Unit;

/** A condition that a run must meet, such as {@code frame_latency.p99<50ms}. */
public final class Threshold {
    /** Far longer than any path and limit. */
    public static final int MAX_CHARACTERS = 500;

    /** The last comparison in the text is the one, since a cohort's name may hold any character. */
    private static final Pattern FORM = Pattern.compile("(.*?)(<=|>=|==|!=|<|>)([^<>=:]*)", Pattern.DOTALL);

    private final String expression;
    private final MetricPath path;
    private final String operator;
    private final double limit;

    private Threshold(String expression, MetricPath path, String operator, double limit) {
        this.expression = expression;
        this.path = path;
        this.operator = operator;
        this.limit = limit;
    }

    /** Parses a threshold, or throws an {@link InputException} that shows the fix. */
    public static Threshold parse(String text) {
        String expression = text.strip();
        try {
            if (expression.length() > MAX_CHARACTERS) {
                throw new InputException("It is longer than the limit of " + MAX_CHARACTERS + " characters.");
            }
            Matcher form = FORM.matcher(expression);
            if (!form.matches()
                    || form.group(1).isBlank()
                    || form.group(3).isBlank()
                    || form.group(1).endsWith("=")) {
                throw new InputException("Write a metric, one of < <= > >= == != and a limit, in quotes so that the"
                        + " shell leaves it alone: 'frame_latency.p99<50ms' or 'divergences==0'.");
            }
            MetricPath path = MetricPath.parse(form.group(1));
            // Adding zero turns -0 into 0, which Double.compare would tell apart.
            return new Threshold(
                    expression,
                    path,
                    form.group(2),
                    path.parseAmount(form.group(3).strip()) + 0.0);
        } catch (InputException mistake) {
            throw mistake.at(place(expression));
        }
    }

    /** The report with {@code thresholds} judged, in place of any that it had. A repeated one is judged once. */
    public static Report judgeAll(Collection<Threshold> thresholds, Report report) {
        return report.withThresholds(thresholds.stream()
                .map(threshold -> threshold.judge(report))
                .distinct()
                .toList());
    }

    /** Throws an {@link InputException} unless a simulation gives its figure exactly. */
    public void requireExact() {
        if (path.isRealTime()) {
            throw new InputException("Arms are ruled out by simulation, which gives no sure figure for " + path
                            + ". Rank them with --metric, or use 'plaza capacity'.")
                    .at(place(expression));
        }
    }

    /** Whether it is a limit on the generator, and not on the server. */
    public boolean isOfGenerator() {
        return path.isOfGenerator();
    }

    /** Throws an {@link InputException} if the threshold names a cohort that is not among the run's. */
    public void checkCohort(Collection<String> cohorts) {
        try {
            path.checkCohort(cohorts);
        } catch (InputException mistake) {
            throw mistake.at(place(expression));
        }
    }

    /** The figure that the threshold is about. */
    public MetricPath path() {
        return path;
    }

    /** Judges a report. With several servers, the first that fails is shown, or else the one nearest to failing. */
    public Judgement judge(Report report) {
        return path.read(report).entrySet().stream()
                .map(reading -> judge(reading.getValue(), reading.getKey()))
                .min(Comparator.comparing(Judgement::passed).thenComparingDouble(this::room))
                .orElseThrow();
    }

    private double room(Judgement judgement) {
        return judgement.passed() ? Math.abs(limit - judgement.value().orElse(limit)) : 0;
    }

    private Judgement judge(Reading reading, String server) {
        boolean passed = reading instanceof Reading.Value value
                ? holds(value.compareTo(limit))
                : reading.equals(Reading.NEVER_HAPPENED);
        String measured = describe(reading) + (server.isEmpty() ? "" : " on " + server);
        return new Judgement(expression, passed, MetricPath.valueOf(reading), path.unit(), measured);
    }

    private String describe(Reading reading) {
        if (!(reading instanceof Reading.Value read)) {
            return reading.equals(Reading.NEVER_HAPPENED) ? "never happened" : "no data";
        }
        String shown = Amounts.format(read.value(), path.unit());
        if (read.compareTo(limit) == 0 || !shown.equals(Amounts.format(limit, path.unit()))) {
            return shown;
        }
        // Rounding would make the value look like the limit.
        return Amounts.exact(read.value())
                + (path.unit() == Unit.NUMBER ? "" : " " + path.unit().key());
    }

    private boolean holds(int order) {
        return switch (operator) {
            case "<" -> order < 0;
            case "<=" -> order <= 0;
            case ">" -> order > 0;
            case ">=" -> order >= 0;
            case "==" -> order == 0;
            default -> order != 0;
        };
    }

    private static String place(String expression) {
        return "Threshold " + PlainText.quoted(expression);
    }

    /** The threshold as it was written. */
    @Override
    public String toString() {
        return expression;
    }
}
