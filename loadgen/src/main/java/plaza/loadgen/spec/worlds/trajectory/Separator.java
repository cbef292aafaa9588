package plaza.loadgen.spec.worlds.trajectory;

import java.util.ArrayList;
import java.util.List;

/** What stands between a row's cells. The comma is tried last, because under the others it is a decimal mark. */
enum Separator {
    SEMICOLON(';'),
    BAR('|'),
    TAB('\t'),
    BLANKS(' '),
    COMMA(',');

    private final char character;

    Separator(char character) {
        this.character = character;
    }

    /** The row's cells without their quotes and padding, and without the empty ones at its end. */
    List<String> split(String row) {
        List<String> cells = new ArrayList<>();
        StringBuilder cell = new StringBuilder();
        boolean isQuoted = false;
        for (int i = 0; i < row.length(); i++) {
            char next = row.charAt(i);
            if (next == '"') {
                isQuoted = !isQuoted;
            } else if (!isQuoted && separates(next)) {
                end(cell, cells);
            } else {
                cell.append(Character.isSpaceChar(next) ? ' ' : next);
            }
        }
        end(cell, cells);
        while (!cells.isEmpty() && cells.get(cells.size() - 1).isEmpty()) {
            cells.remove(cells.size() - 1);
        }
        return cells;
    }

    private boolean separates(char next) {
        return this == BLANKS ? Character.isSpaceChar(next) || next == '\t' : next == character;
    }

    /** A run of blanks aligns columns, but two semicolons have an empty cell between them. */
    private void end(StringBuilder cell, List<String> cells) {
        if (this != BLANKS || !cell.isEmpty()) {
            cells.add(cell.toString().strip());
        }
        cell.setLength(0);
    }
}
