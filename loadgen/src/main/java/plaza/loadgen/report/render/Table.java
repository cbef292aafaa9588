package plaza.loadgen.report.render;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import plaza.engine.internal.support.text.PlainText;

/** A table of text. Its first column names each row; the others hold figures unless they are said to hold words. */
public final class Table {
    private final List<String> headings;
    private final List<Row> rows = new ArrayList<>();
    private final Set<Integer> wordColumns = new HashSet<>(Set.of(0));

    /** One line of a table. Its cells are plain text, whatever they were made from. */
    public record Row(Tone tone, List<String> cells) {}

    public Table(String... headings) {
        this.headings = plain(List.of(headings));
    }

    /** Says that some columns, counted from 0, hold words and so are aligned left. */
    public Table words(Integer... columns) {
        wordColumns.addAll(List.of(columns));
        return this;
    }

    /** Adds a row, with one cell for each heading. */
    public Table row(String... cells) {
        return row(Tone.PLAIN, cells);
    }

    /** Adds a row that stands out or fades. */
    public Table row(Tone tone, String... cells) {
        if (cells.length != headings.size()) {
            throw new IllegalArgumentException(cells.length + " cells under " + headings);
        }
        rows.add(new Row(tone, plain(List.of(cells))));
        return this;
    }

    public List<String> headings() {
        return headings;
    }

    public List<Row> rows() {
        return List.copyOf(rows);
    }

    public boolean holdsWords(int column) {
        return wordColumns.contains(column);
    }

    private static List<String> plain(List<String> cells) {
        return cells.stream().map(PlainText::of).toList();
    }
}
