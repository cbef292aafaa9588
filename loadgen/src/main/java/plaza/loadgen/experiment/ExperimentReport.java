package plaza.loadgen.experiment;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import plaza.loadgen.report.json.Json;
import plaza.loadgen.report.model.Machine;
import plaza.loadgen.report.model.Outcome;
import plaza.loadgen.report.render.Table;
import plaza.loadgen.report.render.Tone;
import plaza.loadgen.report.render.Verdict;
import plaza.loadgen.report.render.file.Csv;
import plaza.loadgen.report.render.file.Format;
import plaza.loadgen.report.render.file.Result;
import plaza.loadgen.report.render.html.Chart;
import plaza.loadgen.report.render.html.Page;
import plaza.loadgen.report.render.terminal.Style;
import plaza.loadgen.report.render.terminal.TextPage;

/** The result of an experiment or a search, filled in part by part and then shown in any format. */
public final class ExperimentReport implements Result {
    public static final Set<Format> FORMATS = Set.of(Format.JSON, Format.HTML, Format.CSV);

    private final String title;
    private final String rowsKey;
    private final ObjectNode json = Json.object().put("schema", 1);
    private final Map<String, String> facts = new LinkedHashMap<>();
    private final List<Table> tables = new ArrayList<>();
    private final List<Chart> charts = new ArrayList<>();
    private final List<String> invalidReasons = new ArrayList<>();
    private final List<String> warnings = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();
    private Verdict verdict = new Verdict(Tone.PLAIN, "", "");
    private String plot = "";
    private String lastLine = "";
    private boolean missesThresholds;

    /** A report whose CSV is the array of flat objects under {@code rowsKey} in its JSON. */
    public ExperimentReport(String title, String rowsKey) {
        this.title = title;
        this.rowsKey = rowsKey;
    }

    /** The document, for the caller to add to. */
    public ObjectNode json() {
        return json;
    }

    /** Adds a row to the JSON and the CSV. */
    public ObjectNode addRow() {
        return json.withArrayProperty(rowsKey).addObject();
    }

    public void conclude(Tone tone, String word, String sentence) {
        verdict = new Verdict(tone, word, sentence);
        json.put("summary", sentence);
    }

    public void fact(String label, String text) {
        facts.put(label, text);
        json.withObjectProperty("run").put(label, text);
    }

    public void machine() {
        fact("machine", Machine.current().describe());
    }

    public void table(Table table) {
        tables.add(table);
    }

    public void invalid(String reason) {
        invalidReasons.add(reason);
    }

    public void warn(String warning) {
        warnings.add(warning);
    }

    public void note(String note) {
        notes.add(note);
    }

    /** Says that nothing which was tried met the thresholds. */
    public void missThresholds() {
        missesThresholds = true;
    }

    public Outcome outcome() {
        return Outcome.of(invalidReasons.isEmpty(), !missesThresholds);
    }

    public void plot(String forTerminal, Chart forPage) {
        plot = "\n" + forTerminal;
        charts.add(forPage);
    }

    public void endWith(String line) {
        lastLine = line;
    }

    @Override
    public String summary(Style style) {
        TextPage page = new TextPage(style).verdict(verdict()).facts(facts);
        tables.forEach(page::table);
        return page + plot + (lastLine.isEmpty() ? "" : "\n" + lastLine + "\n");
    }

    @Override
    public String render(Format format) {
        return switch (format) {
            case JSON -> document();
            case HTML -> html();
            case CSV -> Csv.of(json.path(rowsKey));
            case HLOG, XML -> throw new IllegalArgumentException("An experiment cannot be written as " + format);
        };
    }

    private Verdict verdict() {
        return verdict.with(Tone.BAD, "invalid", invalidReasons)
                .with(Tone.WARNING, "warning", warnings)
                .with(Tone.MUTED, "note", notes);
    }

    private String document() {
        ObjectNode whole = json.deepCopy().put("valid", invalidReasons.isEmpty());
        whole.withArrayProperty(rowsKey);
        invalidReasons.forEach(whole.putArray("invalid_reasons")::add);
        warnings.forEach(whole.putArray("warnings")::add);
        notes.forEach(whole.putArray("notes")::add);
        return Json.print(whole);
    }

    private String html() {
        Page page = new Page(title, verdict()).facts(facts).section("Results").charts(charts);
        tables.forEach(page::table);
        return (lastLine.isEmpty() ? page : page.highlight("recommended", lastLine)).render();
    }
}
