package plaza.loadgen.report.threshold;

import java.util.Collection;
import java.util.Comparator;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import plaza.engine.internal.support.text.PlainText;
import plaza.engine.text.InputException;
import plaza.loadgen.report.model.Amounts;
import plaza.loadgen.report.model.Judgement;
import plaza.loadgen.report.model.MetricSet;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.report.model.Unit;
import plaza.loadgen.spec.workload.Workload;

/**
 * A condition that a run must meet, such as {@code frame_latency.p99<50ms}. It is parsed with no list of names, and then
 * checked against the metrics that a run will have or that a report has.
 */
public final class Threshold {
    /** Far longer than any path and limit. */
    public static final int MAX_CHARACTERS = 500;

    /** The last comparison in the text is the one, since a cohort's name may hold any character. */
    private static final Pattern FORM = Pattern.compile("(.*?)(<=|>=|==|!=|<|>)([^<>=:]*)", Pattern.DOTALL);

    private static final Pattern OF_GENERATOR = Pattern.compile("generator(?:_lag)?\\..*");
    private static final Pattern REAL_TIME =
            Pattern.compile("generator\\..*|server\\.(?:(?:steady_)?tick_time\\..*|overruns|cpu_.*)");
    private static final Pattern KNOWN_AT_THE_END = Pattern.compile(
            "(?:server|generator)\\..*|(?:affected|served)_share|clients\\.(?:stalled|rebuilt|diverged|affected)|\\w+\\.open");

    final String pathText;

    private final String expression;

    private final String operator;
    private final String limitText;

    private Threshold(String expression, Matcher form) {
        this.expression = expression;
        pathText = form.group(1);
        operator = form.group(2);
        limitText = form.group(3).strip();
    }

    /** Parses a threshold's form, or throws an {@link InputException} that shows the fix. */
    public static Threshold parse(String text) {
        String expression = text.strip();
        if (expression.length() > MAX_CHARACTERS) {
            throw new InputException("It is longer than the limit of " + MAX_CHARACTERS + " characters.")
                    .at(place(expression));
        }
        Matcher form = FORM.matcher(expression);
        if (!form.matches()
                || form.group(1).isBlank()
                || form.group(3).isBlank()
                || form.group(1).endsWith("=")) {
            throw new InputException("Write a metric, one of < <= > >= == != and a limit, in quotes so that the"
                            + " shell leaves it alone: 'frame_latency.p99<50ms' or 'divergences==0'.")
                    .at(place(expression));
        }
        return new Threshold(expression, form);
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
        if (REAL_TIME.matcher(name()).matches()) {
            throw new InputException("plaza measure judges thresholds in a simulation, where " + name()
                            + " varies with the machine. Rank the values by it with --metric, or use 'plaza capacity'.")
                    .at(place(expression));
        }
    }

    /** The figure that it limits, as that was written. */
    public String path() {
        return pathText.strip();
    }

    /** Whether it is a limit on the generator, and not on the server. */
    public boolean isOfGenerator() {
        return OF_GENERATOR.matcher(name()).matches();
    }

    /** Whether only the finished report has its figure, so that it cannot be judged while the run goes on. */
    public boolean isKnownOnlyAtTheEnd() {
        return MetricPath.scopeIn(pathText).equals(Report.STEADY)
                || KNOWN_AT_THE_END.matcher(name()).matches();
    }

    /** Returns this threshold, or throws an {@link InputException} if its figure or its limit does not fit these metrics. */
    public Threshold check(MetricSet metrics) {
        try {
            limitFor(MetricPath.parse(pathText, metrics));
            return this;
        } catch (InputException mistake) {
            throw mistake.at(place(expression));
        }
    }

    /** The metrics to {@link #check} it against before a run, given its protocol's. What bots will record is known only once they have. */
    public MetricSet expectedMetrics(MetricSet builtIn, Workload workload, boolean addsCode) {
        try {
            // A limit in seconds means a timer, even if its statistic has been left out.
            String path = limitText.endsWith("s") && !name().contains(".") ? pathText + ".p99" : pathText;
            return BotMetrics.expected(path, builtIn, workload, addsCode);
        } catch (InputException mistake) {
            throw mistake.at(place(expression));
        }
    }

    /** The same as {@link #check(MetricSet)}, and for a cohort that is not among the run's. */
    public void check(MetricSet metrics, Collection<String> cohorts) {
        check(metrics);
        try {
            MetricPath.parse(pathText, metrics).checkCohort(cohorts);
        } catch (InputException mistake) {
            throw mistake.at(place(expression));
        }
    }

    /**
     * Judges a report. A figure that it lacks is no data, which fails. With several servers, the first that fails is shown,
     * or else the one nearest to failing.
     */
    public Judgement judge(Report report) {
        try {
            MetricPath path = MetricPath.parse(pathText, report.knownMetrics());
            return judge(report, path, limitFor(path));
        } catch (InputException neverRecorded) {
            return new Judgement(
                    expression,
                    false,
                    OptionalDouble.empty(),
                    Unit.NUMBER,
                    "no data. " + neverRecorded.getMessage() + hintAtZero(report));
        }
    }

    /** Its figure among these metrics, unless they lack it or have another kind of metric by its name. */
    Optional<MetricPath> pathIn(MetricSet metrics) {
        try {
            return MetricPath.find(pathText, metrics);
        } catch (InputException anotherKind) {
            return Optional.empty();
        }
    }

    /** A counter that never went up cannot be told from a misspelt one, so the bot has to name it. */
    private String hintAtZero(Report report) {
        boolean isHistogram = name().contains(".")
                || report.knownMetrics().histograms().stream()
                        .anyMatch(metric -> metric.name().equals(name()));
        return isHistogram
                ? ""
                : " For a counter that may stay at zero, have the bot call me.count(\"" + name() + "\", 0).";
    }

    private Judgement judge(Report report, MetricPath path, double limit) {
        return path.read(report).entrySet().stream()
                .map(reading -> judge(reading.getValue(), path.unit(), limit, reading.getKey()))
                .min(Comparator.comparing(Judgement::passed).thenComparingDouble(judgement -> margin(judgement, limit)))
                .orElseThrow();
    }

    private static double margin(Judgement judgement, double limit) {
        return judgement.passed() ? Math.abs(limit - judgement.value().orElse(limit)) : 0;
    }

    private Judgement judge(Reading reading, Unit unit, double limit, String server) {
        boolean passed = reading instanceof Reading.Value value
                ? holds(value.compareTo(limit))
                : reading.equals(Reading.NEVER_HAPPENED);
        String measured = describe(reading, unit, limit) + (server.isEmpty() ? "" : " on " + server);
        return new Judgement(expression, passed, MetricPath.valueOf(reading), unit, measured);
    }

    private static String describe(Reading reading, Unit unit, double limit) {
        if (!(reading instanceof Reading.Value read)) {
            return reading.equals(Reading.NEVER_HAPPENED) ? "never happened" : "no data";
        }
        String shown = Amounts.format(read.value(), unit);
        if (read.compareTo(limit) == 0 || !shown.equals(Amounts.format(limit, unit))) {
            return shown;
        }
        // Rounding would make the value look like the limit.
        return Amounts.exact(read.value()) + (unit == Unit.NUMBER ? "" : " " + unit.key());
    }

    double limitFor(MetricPath path) {
        // Adding zero turns -0 into 0, which Double.compare would tell apart.
        return path.parseAmount(limitText) + 0.0;
    }

    String name() {
        return FigureCatalog.spell(MetricPath.nameIn(pathText));
    }

    boolean holds(int order) {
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
