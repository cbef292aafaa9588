package plaza.loadgen.report.render.html;

import com.github.mustachejava.DefaultMustacheFactory;
import java.io.StringReader;
import java.io.StringWriter;
import java.io.Writer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import plaza.engine.internal.support.text.PlainText;
import plaza.engine.internal.support.text.Resources;
import plaza.loadgen.report.render.Table;
import plaza.loadgen.report.render.Tone;
import plaza.loadgen.report.render.Verdict;

/**
 * Builds one HTML file that opens offline and follows the reader's light or dark theme. Parts go into the section that
 * was opened last; empty parts, and sections with no other, are left out. Whatever it is given stays plain text.
 */
public final class Page {
    private static final String UPLOT = "/META-INF/resources/webjars/uplot/1.6.30/";

    /** The page's modules, each after those that it imports. They are joined after uPlot, without their imports. */
    private static final List<String> SCRIPTS = List.of("axes.js", "plot.js", "figure.js", "page.js");

    /** A table with more columns does not fit a phone, where each of its rows becomes a block. */
    private static final int MAX_NARROW_COLUMNS = 2;

    private final String title;
    private final Verdict verdict;
    private final List<Labelled> highlights = new ArrayList<>();
    private final Map<String, List<Map<String, Object>>> sections = new LinkedHashMap<>();
    private List<Map<String, Object>> parts = new ArrayList<>();

    private record Model(
            String title,
            Verdict verdict,
            List<Labelled> highlights,
            List<Section> sections,
            String styles,
            String scripts) {}

    private record Labelled(String label, String text) {}

    private record Section(String id, String heading, List<Map<String, Object>> parts) {}

    private record TablePart(String label, boolean folded, boolean wide, List<Cell> headings, List<Row> rows) {}

    private record Row(Tone tone, List<Cell> cells) {}

    private record Cell(String heading, String text, String holds) {}

    public Page(String title, Verdict verdict) {
        this.title = title;
        this.verdict = verdict;
        sections.put("Summary", parts);
    }

    /** Adds a figure in large type under the verdict. */
    public Page highlight(String label, String figure) {
        highlights.add(new Labelled(label, figure));
        return this;
    }

    /** Opens a section, or goes on with the one of that name. */
    public Page section(String heading) {
        parts = sections.computeIfAbsent(heading, unused -> new ArrayList<>());
        return this;
    }

    Page subheading(String text) {
        parts.add(Map.of("subheading", Map.of("text", text)));
        return this;
    }

    public Page paragraph(String text) {
        parts.add(Map.of("paragraph", Map.of("text", text)));
        return this;
    }

    public Page list(List<String> items) {
        return part("list", items);
    }

    public Page facts(Map<String, String> facts) {
        return part(
                "facts",
                facts.entrySet().stream()
                        .map(fact -> new Labelled(fact.getKey(), fact.getValue()))
                        .toList());
    }

    /** Adds charts, side by side where there is room. Those that are zero throughout are only named. */
    public Page charts(List<Chart> charts) {
        part("charts", charts.stream().filter(Chart::hasShape).map(Chart::model).toList());
        List<String> zero = charts.stream()
                .filter(Chart::isZeroThroughout)
                .map(Chart::title)
                .toList();
        return zero.isEmpty()
                ? this
                : paragraph("Zero throughout, and so not charted: " + String.join(", ", zero) + ".");
    }

    /** The same under a heading, if any is drawn. */
    public Page charts(String heading, List<Chart> charts) {
        if (charts.stream().anyMatch(Chart::hasShape)) {
            subheading(heading);
        }
        return charts(charts);
    }

    public Page table(Table table) {
        return foldedTable("", table);
    }

    /** Adds a table that stays folded under its label until the reader opens it. */
    Page foldedTable(String label, Table table) {
        List<Row> rows = table.rows().stream()
                .map(row -> new Row(row.tone(), cells(table, row.cells())))
                .toList();
        if (!rows.isEmpty()) {
            boolean isWide = table.headings().size() > MAX_NARROW_COLUMNS;
            parts.add(Map.of(
                    "table", new TablePart(label, !label.isEmpty(), isWide, cells(table, table.headings()), rows)));
        }
        return this;
    }

    public String render() {
        List<Section> shown = new ArrayList<>();
        sections.forEach((heading, content) -> {
            if (!content.isEmpty()) {
                shown.add(new Section("section-" + shown.size(), heading, content));
            }
        });
        String styles = asset(UPLOT + "dist/uPlot.min.css") + asset("page.css");
        // A page is a copy of uPlot that gets passed around, so it carries the licence.
        String scripts = "/* uPlot\n" + asset(UPLOT + "LICENSE") + "*/\n" + asset(UPLOT + "dist/uPlot.iife.min.js")
                + SCRIPTS.stream()
                        .flatMap(name -> asset(name).lines())
                        .filter(line -> !line.startsWith("import "))
                        .collect(Collectors.joining("\n"));
        DefaultMustacheFactory asPlainText = new DefaultMustacheFactory() {
            @Override
            public void encode(String text, Writer page) {
                super.encode(PlainText.of(text), page);
            }
        };
        return asPlainText
                .compile(new StringReader(asset("page.mustache")), "page")
                .execute(new StringWriter(), new Model(title, verdict, highlights, shown, styles, scripts))
                .toString();
    }

    private static String asset(String name) {
        return Resources.text(Page.class, name);
    }

    private Page part(String kind, List<?> items) {
        if (!items.isEmpty()) {
            parts.add(Map.of(kind, Map.of("items", items)));
        }
        return this;
    }

    private static List<Cell> cells(Table table, List<String> texts) {
        return IntStream.range(0, texts.size())
                .mapToObj(column -> new Cell(
                        table.headings().get(column),
                        texts.get(column),
                        table.holdsWords(column) ? "words" : "figures"))
                .toList();
    }
}
