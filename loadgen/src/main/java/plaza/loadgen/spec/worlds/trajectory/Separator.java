package plaza.loadgen.spec.worlds.trajectory;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import plaza.loadgen.spec.document.CsvRow;

/** What stands between a row's cells. The comma is tried last, because under the others it is a decimal mark. */
enum Separator {
    SEMICOLON(';'),
    BAR('|'),
    TAB('\t'),
    BLANKS(' '),
    COMMA(',');

    private static final Pattern BLANK_RUN = Pattern.compile("\\h+");
    private static final Pattern ODD_SPACE = Pattern.compile("[\\h&&[^ \t]]");

    private final char character;

    Separator(char character) {
        this.character = character;
    }

    /** The row's cells without their quotes and padding, and without the empty ones at its end. */
    List<String> split(String row) {
        // A run of blanks aligns columns, but two semicolons have an empty cell between them.
        String line = this == BLANKS
                ? BLANK_RUN.matcher(row).replaceAll(" ").strip()
                : ODD_SPACE.matcher(row).replaceAll(" ");
        List<String> cells = new ArrayList<>(CsvRow.cells(line, character).orElse(List.of(line)));
        cells.replaceAll(String::strip);
        while (!cells.isEmpty() && cells.get(cells.size() - 1).isEmpty()) {
            cells.remove(cells.size() - 1);
        }
        return cells;
    }
}
