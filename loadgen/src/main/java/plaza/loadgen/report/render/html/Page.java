package plaza.loadgen.report.render.html;

import com.github.mustachejava.DefaultMustacheFactory;
import java.io.StringReader;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import plaza.engine.internal.support.text.PlainText;
import plaza.loadgen.report.render.Table;
import plaza.loadgen.report.render.Verdict;

/**
 * Builds one HTML file that opens offline and follows the reader's light or dark theme. Parts go into the section that
 * was opened last; empty parts, and sections with no other, are left out. Whatever it is given stays plain text.
 */
public final class Page {
    private final String title;
    private final Verdict verdict;
    private final List<Map<String, Object>> highlights = new ArrayList<>();
    private final Map<String, List<Map<String, Object>>> sections = new LinkedHashMap<>();
    private List<Map<String, Object>> parts = new ArrayList<>();

    /** A page that opens with a verdict. */
    public Page(String title, Verdict verdict) {
        this.title = title;
        this.verdict = verdict;
        sections.put("Summary", parts);
    }

    /** Adds a figure in large type under the verdict. */
    public Page highlight(String label, String figure) {
        highlights.add(labelled(label, figure));
        return this;
    }

    /** Opens a section, or goes on with the one of that name. */
    public Page section(String heading) {
        parts = sections.computeIfAbsent(heading, unused -> new ArrayList<>());
        return this;
    }

    /** Adds a paragraph. */
    public Page paragraph(String text) {
        parts.add(Map.of("paragraph", Map.of("text", PlainText.of(text))));
        return this;
    }

    /** Adds a list. */
    public Page list(List<String> items) {
        return part("list", "items", items.stream().map(PlainText::of).toList());
    }

    /** Adds labelled statements. */
    public Page facts(Map<String, String> facts) {
        return part(
                "facts",
                "items",
                facts.entrySet().stream()
                        .map(fact -> labelled(fact.getKey(), fact.getValue()))
                        .toList());
    }

    /** Adds charts, side by side where there is room. */
    public Page charts(List<Chart> charts) {
        return part(
                "charts",
                "items",
                charts.stream()
                        .filter(chart -> !chart.isEmpty())
                        .map(Chart::model)
                        .toList());
    }

    /** Adds a table. */
    public Page table(Table table) {
        return foldedTable("", table);
    }

    /** Adds a table that stays folded under its label until the reader opens it. */
    Page foldedTable(String label, Table table) {
        List<Map<String, Object>> rows = table.rows().stream()
                .map(row -> Map.<String, Object>of("tone", row.tone().key(), "cells", cells(table, row.cells())))
                .toList();
        if (!rows.isEmpty()) {
            Map<String, Object> model = Map.of(
                    "label",
                    PlainText.of(label),
                    "folded",
                    !label.isEmpty(),
                    "headings",
                    cells(table, table.headings()),
                    "rows",
                    rows);
            parts.add(Map.of("table", model));
        }
        return this;
    }

    /** The whole file. */
    public String render() {
        List<Map<String, Object>> shown = new ArrayList<>();
        sections.forEach((heading, content) -> {
            if (!content.isEmpty()) {
                shown.add(Map.of("id", "section-" + shown.size(), "heading", PlainText.of(heading), "parts", content));
            }
        });
        Map<String, Object> model = Map.of(
                "title", PlainText.of(title),
                "tone", verdict.tone().key(),
                "word", PlainText.of(verdict.word()),
                "sentence", PlainText.of(verdict.sentence()),
                "remarks", verdict.remarks().stream().map(Page::remark).toList(),
                "highlights", highlights,
                "sections", shown,
                "styles", Assets.styles(),
                "scripts", Assets.scripts());
        return new DefaultMustacheFactory()
                .compile(new StringReader(Assets.template()), "page")
                .execute(new StringWriter(), model)
                .toString();
    }

    private Page part(String kind, String key, List<?> items) {
        if (!items.isEmpty()) {
            parts.add(Map.of(kind, Map.of(key, items)));
        }
        return this;
    }

    private static Map<String, Object> remark(Verdict.Remark remark) {
        return Map.of(
                "tone",
                remark.tone().key(),
                "label",
                PlainText.of(remark.label()),
                "text",
                PlainText.of(remark.text()));
    }

    private static Map<String, Object> labelled(String label, String text) {
        return Map.of("label", PlainText.of(label), "text", PlainText.of(text));
    }

    private static List<Map<String, String>> cells(Table table, List<String> texts) {
        return IntStream.range(0, texts.size())
                .mapToObj(column ->
                        Map.of("text", texts.get(column), "holds", table.holdsWords(column) ? "words" : "figures"))
                .toList();
    }
}
