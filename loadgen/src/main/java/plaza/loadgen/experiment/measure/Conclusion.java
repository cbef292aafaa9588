package plaza.loadgen.experiment.measure;

import java.util.Locale;
import org.jspecify.annotations.Nullable;
import plaza.engine.options.Setting;
import plaza.loadgen.experiment.ExperimentReport;
import plaza.loadgen.experiment.measure.stats.ArmVerdict;
import plaza.loadgen.report.render.Tone;

/**
 * The best other arm against the first, and the value to use, if there are grounds for one.
 *
 * @param advice on how to get a firmer answer, or an empty string
 */
record Conclusion(
        ArmVerdict verdict,
        String sentence,
        String advice,
        @Nullable String recommended) {
    static final Conclusion NO_DATA = new Conclusion(
            ArmVerdict.INCONCLUSIVE,
            "Not enough data: fewer than two repeats finished. Give a larger --budget, or fewer clients.",
            null);

    Conclusion(ArmVerdict verdict, String sentence, @Nullable String recommended) {
        this(verdict, sentence, "", recommended);
    }

    Conclusion withoutAdvice() {
        return new Conclusion(verdict, sentence, recommended);
    }

    /** For figures that are no ground for a choice, and that more repeats would not mend. */
    Conclusion withheld(String reason) {
        return new Conclusion(verdict, sentence, "Nothing is recommended, because " + reason + ".", null);
    }

    void write(Setting<?> setting, ExperimentReport report) {
        Tone tone = switch (verdict) {
            case BETTER -> Tone.GOOD;
            case WORSE -> Tone.BAD;
            case NO_DIFFERENCE -> Tone.PLAIN;
            case INCONCLUSIVE -> Tone.WARNING;
        };
        report.conclude(tone, verdict.name().replace('_', ' '), (sentence + " " + advice).strip());
        report.json().put("verdict", verdict.name().toLowerCase(Locale.ROOT)).put("recommended", recommended);
        report.endWith(recommended == null ? "" : "-o " + setting + "=" + recommended);
    }
}
