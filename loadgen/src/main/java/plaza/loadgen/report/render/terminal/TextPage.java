package plaza.loadgen.report.render.terminal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import plaza.engine.internal.support.text.PlainText;
import plaza.loadgen.report.render.Table;
import plaza.loadgen.report.render.Tone;
import plaza.loadgen.report.render.Verdict;

/** Builds text that fits 80 columns out of a verdict, facts, tables and lists. Whatever it is given stays plain text. */
public final class TextPage {
    /** No line is wider. */
    public static final int COLUMNS = 80;

    private static final String GAP = "  ";

    private final Style style;
    private final StringBuilder text = new StringBuilder();

    public TextPage(Style style) {
        this.style = style;
    }

    public TextPage verdict(Verdict verdict) {
        gap();
        hanging(
                style.bold(style.paint(verdict.tone(), verdict.word())) + GAP,
                verdict.word().length() + GAP.length(),
                verdict.sentence());
        for (Verdict.Remark remark : verdict.remarks()) {
            String label = GAP + remark.label() + ": ";
            hanging(style.paint(remark.tone(), label), label.length(), remark.text());
        }
        return this;
    }

    /** Adds labelled statements, one under another. */
    public TextPage facts(Map<String, String> facts) {
        gap();
        int indent = facts.keySet().stream().mapToInt(Columns::width).max().orElse(0) + GAP.length();
        facts.forEach((label, fact) ->
                hanging(style.paint(Tone.MUTED, Columns.padRight(PlainText.of(label), indent)), indent, fact));
        return this;
    }

    /** Adds a list under a heading, unless it is empty. */
    public TextPage list(String heading, List<String> items) {
        if (!items.isEmpty()) {
            gap();
            line(style.bold(PlainText.of(heading)));
            items.forEach(item -> hanging(style.unicode() ? "• " : "* ", 2, item));
        }
        return this;
    }

    public TextPage paragraph(String paragraph) {
        gap();
        hanging("", 0, paragraph);
        return this;
    }

    /** Adds a quiet line right under what came before. */
    TextPage footnote(String footnote) {
        Columns.wrap(PlainText.of(footnote), COLUMNS).forEach(line -> line(style.paint(Tone.MUTED, line)));
        return this;
    }

    /** Adds a table, unless it has no rows. Cells wrap if it is too wide. */
    public TextPage table(Table table) {
        if (!table.rows().isEmpty()) {
            gap();
            int[] widths = widths(table);
            row(table, table.headings(), widths).forEach(line -> line(style.bold(line)));
            table.rows()
                    .forEach(row ->
                            row(table, row.cells(), widths).forEach(line -> line(style.paint(row.tone(), line))));
        }
        return this;
    }

    private static int[] widths(Table table) {
        int[] widths = table.headings().stream().mapToInt(Columns::width).toArray();
        for (Table.Row row : table.rows()) {
            Arrays.setAll(
                    widths,
                    column -> Math.min(
                            COLUMNS,
                            Math.max(widths[column], Columns.width(row.cells().get(column)))));
        }
        int room = Math.max(widths.length, COLUMNS - GAP.length() * (widths.length - 1));
        while (Arrays.stream(widths).sum() > room) {
            int widest = IntStream.range(0, widths.length)
                    .reduce(0, (one, other) -> widths[other] > widths[one] ? other : one);
            widths[widest]--;
        }
        return widths;
    }

    private static List<String> row(Table table, List<String> cells, int[] widths) {
        List<List<String>> wrapped = IntStream.range(0, widths.length)
                .mapToObj(column -> Columns.wrap(cells.get(column), widths[column]))
                .toList();
        int height = wrapped.stream().mapToInt(List::size).max().orElse(0);
        List<String> lines = new ArrayList<>();
        for (int line = 0; line < height; line++) {
            List<String> parts = new ArrayList<>();
            for (int column = 0; column < widths.length; column++) {
                String part =
                        line < wrapped.get(column).size() ? wrapped.get(column).get(line) : "";
                parts.add(
                        table.holdsWords(column)
                                ? Columns.padRight(part, widths[column])
                                : Columns.padLeft(part, widths[column]));
            }
            lines.add(String.join(GAP, parts).stripTrailing());
        }
        return lines;
    }

    private void hanging(String label, int indent, String body) {
        String lead = label;
        for (String line : Columns.wrap(PlainText.of(body), COLUMNS - indent)) {
            line(lead + line);
            lead = " ".repeat(indent);
        }
    }

    private void gap() {
        if (!text.isEmpty()) {
            line("");
        }
    }

    private void line(String line) {
        text.append(line).append('\n');
    }

    /** The page, ending in a line feed. */
    @Override
    public String toString() {
        return text.toString();
    }
}
