package plaza.loadgen.spec.worlds.trajectory;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import plaza.engine.internal.support.text.Names;
import plaza.engine.internal.support.text.PlainText;
import plaza.engine.text.InputException;

/**
 * Which cells of a row hold each value.
 *
 * @param positions one cell for each column, or for a coordinate the two sides of a box whose middle it is
 * @param lost the cell that is 1 while somebody is out of sight, or -1 if there is none
 */
record ColumnPositions(Map<Column, List<Integer>> positions, int lost) {
    static final int COLUMN_COUNT = Column.values().length;

    /** The positions in a list such as {@code frame,id,x,z,y}. A column of any other name is skipped. */
    static ColumnPositions parse(String list) {
        List<String> names =
                Stream.of(list.strip().split("\\s*,\\s*|\\s+")).map(Names::fold).toList();
        Map<Column, List<Integer>> positions = new EnumMap<>(Column.class);
        for (Column column : Column.values()) {
            String name = Names.of(column);
            boolean isBox = !names.contains(name) && (column == Column.X || column == Column.Y);
            List<String> wanted = isBox ? List.of(name + "min", name + "max") : List.of(name);
            if (!wanted.stream().allMatch(each -> Collections.frequency(names, each) == 1)) {
                throw new InputException(PlainText.quoted(list) + " must name " + name
                        + " once. List the columns in order, with _ for one to skip, as in id,frame,_,x,y.");
            }
            positions.put(column, wanted.stream().map(names::indexOf).toList());
        }
        return new ColumnPositions(positions, names.indexOf("lost"));
    }

    /** The positions in a file with no header, whose first row must be just the four values. */
    static ColumnPositions ofFirstRow(List<String> cells) {
        List<Integer> filled = filled(cells);
        if (filled.size() != COLUMN_COUNT) {
            throw new InputException("This row has " + filled.size() + " values, not the four of 'frame id x y'. If the"
                    + " file has other columns, name them in order, as in --columns id,frame,x,y,z.");
        }
        return completed(new EnumMap<>(Column.class), filled);
    }

    /**
     * The positions that a header gives, if it names all four columns, or at least {@code fewestNamed} of its only four.
     */
    static Optional<ColumnPositions> ofHeader(List<String> headings, int fewestNamed) {
        Map<Column, List<Integer>> positions = new EnumMap<>(Column.class);
        List<Integer> unnamed = new ArrayList<>();
        List<Column> repeated = new ArrayList<>();
        for (int position : filled(headings)) {
            Optional<Column> column = Column.headed(headings.get(position));
            if (column.isEmpty()) {
                unnamed.add(position);
            } else if (positions.put(column.get(), List.of(position)) != null) {
                repeated.add(column.get());
            }
        }
        boolean hasFourColumns = filled(headings).size() == COLUMN_COUNT;
        if (positions.size() < (hasFourColumns ? fewestNamed : COLUMN_COUNT)) {
            return Optional.empty();
        }
        if (!repeated.isEmpty()) {
            throw new InputException(
                    "The header names the " + Names.of(repeated.get(0)) + " twice. Rename one, or give --columns.");
        }
        return Optional.of(completed(positions, unnamed));
    }

    /** The places of the cells that are not empty. */
    static List<Integer> filled(List<String> cells) {
        return IntStream.range(0, cells.size())
                .filter(i -> !cells.get(i).isEmpty())
                .boxed()
                .toList();
    }

    /** Whether every one of these cells of the row is a number. */
    boolean fits(List<String> cells) {
        return positions.values().stream()
                .flatMap(List::stream)
                .allMatch(position -> position < cells.size() && CellNumbers.isNumber(cells.get(position)));
    }

    boolean isLost(List<String> cells, ToDoubleFunction<String> number) {
        return lost >= 0 && number.applyAsDouble(cell(cells, lost, "lost")) != 0;
    }

    /** The row's value for a column, given how to read one cell. */
    double value(List<String> cells, Column column, ToDoubleFunction<String> number) {
        List<Integer> sides = requireNonNull(positions.get(column));
        double sum = 0;
        for (int position : sides) {
            sum += number.applyAsDouble(cell(cells, position, column.name()));
        }
        return sum / sides.size();
    }

    private static String cell(List<String> cells, int position, String name) {
        if (position >= cells.size() || cells.get(position).isEmpty()) {
            throw new InputException("This row has no " + Names.fold(name) + " in column " + (position + 1)
                    + ". Correct the row or remove it.");
        }
        return cells.get(position);
    }

    private static ColumnPositions completed(Map<Column, List<Integer>> positions, List<Integer> unnamed) {
        Iterator<Integer> next = unnamed.iterator();
        for (Column column : Column.values()) {
            positions.computeIfAbsent(column, missing -> List.of(next.next()));
        }
        return new ColumnPositions(positions, -1);
    }
}
