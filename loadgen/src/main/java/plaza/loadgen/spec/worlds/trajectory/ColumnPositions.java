package plaza.loadgen.spec.worlds.trajectory;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import plaza.engine.internal.support.text.Names;
import plaza.engine.text.InputException;

/**
 * Where each column stands in a file's rows.
 *
 * @param width the most cells that a row may have
 */
record ColumnPositions(Map<Column, Integer> positions, int width) {
    static final int COLUMN_COUNT = Column.values().length;

    /** The layout of a file with no header, whose first row must be just the four values. */
    static ColumnPositions ofFirstRow(List<String> cells) {
        List<Integer> filled = filled(cells);
        if (filled.size() != COLUMN_COUNT) {
            throw new InputException("This row has " + filled.size() + " values, not the four of 'frame id x y'. If the"
                    + " file has other columns, add a header that names those four.");
        }
        return completed(new EnumMap<>(Column.class), filled, cells.size());
    }

    /** The layout that a header gives, if it names all four columns, or some of a file's only four. */
    static Optional<ColumnPositions> ofHeader(List<String> headings, Separator separator) {
        Map<Column, Integer> positions = new EnumMap<>(Column.class);
        List<Integer> unnamed = new ArrayList<>();
        List<Column> repeated = new ArrayList<>();
        for (int position : filled(headings)) {
            Optional<Column> column = Column.headed(headings.get(position));
            if (column.isEmpty()) {
                unnamed.add(position);
            } else if (positions.put(column.get(), position) != null) {
                repeated.add(column.get());
            }
        }
        // One familiar word among four may be a title, as in "Person tracks from video".
        int fewestNamed = separator == Separator.BLANKS ? 2 : 1;
        boolean hasFourColumns = positions.size() + unnamed.size() + repeated.size() == COLUMN_COUNT;
        if (positions.size() < COLUMN_COUNT && !(hasFourColumns && positions.size() >= fewestNamed)) {
            return Optional.empty();
        }
        if (!repeated.isEmpty()) {
            throw new InputException("The header names the " + Names.of(repeated.get(0)) + " twice. Rename one.");
        }
        positions.forEach((column, position) -> column.checkUnit(headings.get(position)));
        return Optional.of(completed(positions, unnamed, headings.size()));
    }

    /** The row's cell for a column. */
    String cell(List<String> cells, Column column) {
        int position = positions.getOrDefault(column, cells.size());
        if (position >= cells.size() || cells.get(position).isEmpty()) {
            throw new InputException("This row has no " + Names.of(column) + ". Each row gives 'frame id x y'.");
        }
        if (cells.size() > width) {
            throw new InputException("This row has " + cells.size() + " values where " + width
                    + " are expected. If commas are decimal marks, separate the values with semicolons or tabs.");
        }
        return cells.get(position);
    }

    private static ColumnPositions completed(Map<Column, Integer> positions, List<Integer> unnamed, int width) {
        int used = 0;
        for (Column column : Column.values()) {
            if (!positions.containsKey(column)) {
                positions.put(column, unnamed.get(used++));
            }
        }
        return new ColumnPositions(positions, width);
    }

    private static List<Integer> filled(List<String> cells) {
        return IntStream.range(0, cells.size())
                .filter(i -> !cells.get(i).isEmpty())
                .boxed()
                .toList();
    }
}
