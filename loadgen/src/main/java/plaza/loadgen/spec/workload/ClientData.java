package plaza.loadgen.spec.workload;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import plaza.engine.internal.support.text.Names;
import plaza.engine.internal.support.text.PlainText;
import plaza.engine.text.InputException;
import plaza.loadgen.spec.document.CsvTable;
import plaza.loadgen.spec.document.TextFiles;

/** A table with a row for each client, by id, starting again if the rows run out. No message ever quotes a cell. */
public record ClientData(List<String> columns, List<List<String>> rows) {
    public static final ClientData NONE = new ClientData(List.of(), List.of());

    /** Reads a CSV file whose first row, below any title, names the columns. */
    public static ClientData read(Path file) {
        CsvTable table = CsvTable.read(
                file,
                Stages.MAX_CLIENTS + CsvTable.MAX_TITLE_LINES,
                "No run has more than " + Stages.MAX_CLIENTS + " clients. Give fewer rows.");
        if (table.lines().size() < 2) {
            throw new InputException(TextFiles.nameOf(file)
                    + " has no data. Give a row of column names, and then a row for each client.");
        }
        CsvTable.Line heading = headingOf(table);
        List<String> columns = CsvTable.headings(heading);
        List<List<String>> rows =
                table.rowsUnder(heading).stream().map(CsvTable.Row::cells).toList();
        boolean isNamed = String.join("", columns).codePoints().anyMatch(Character::isLetterOrDigit);
        if (rows.isEmpty()
                || !isNamed
                || columns.stream().map(ClientData::fold).distinct().count() < columns.size()) {
            throw table.mistake(
                    heading, "This should be a row of column names, each one different, above a row for each client.");
        }
        return new ClientData(columns, rows);
    }

    /** The text of a file from which {@link #read} gives the same rows to this many clients. */
    public String format(long clients) {
        // With a real note of the separator on the first line, the heading cannot be taken for one.
        return Stream.concat(Stream.of(columns), rows.stream().limit(clients))
                .map(row -> row.stream()
                        .map(cell -> '"' + cell.replace("\"", "\"\"") + '"')
                        .collect(Collectors.joining(",", "", "\n")))
                .collect(Collectors.joining("", "sep=,\n", ""));
    }

    public boolean isEmpty() {
        return rows.isEmpty();
    }

    /** A client's cells, in the order of the columns. */
    public List<String> rowOf(int client) {
        return isEmpty() ? List.of() : rows.get(client % rows.size());
    }

    public boolean hasColumn(String column) {
        return find(column) >= 0;
    }

    /** A column's place, however its name is spelt. Throws {@link InputException} if there is none. */
    public int indexOf(String column) {
        int index = find(column);
        if (index < 0) {
            // The names are not listed, since in a file that lacks them they are the first client's secrets.
            throw new InputException("There is no column " + PlainText.quoted(column)
                    + (isEmpty()
                            ? ". Give a CSV file with --data, or with 'data' in the scenario."
                            : " in the data. The file's first row must name its columns."));
        }
        return index;
    }

    @Override
    public String toString() {
        return rows.size() + " rows";
    }

    private int find(String column) {
        int exact = columns.indexOf(column);
        return exact >= 0
                ? exact
                : columns.stream().map(ClientData::fold).toList().indexOf(fold(column));
    }

    /** A title has fewer cells than most rows have. */
    private static CsvTable.Line headingOf(CsvTable table) {
        int[] widths = table.lines().stream()
                .limit(2L * CsvTable.MAX_TITLE_LINES)
                .mapToInt(line -> CsvTable.headings(line).size())
                .sorted()
                .toArray();
        return table.lines().stream()
                .filter(line -> CsvTable.headings(line).size() >= widths[widths.length / 2])
                .findFirst()
                .orElseThrow();
    }

    private static String fold(String column) {
        return Names.fold(column.replace(" ", ""));
    }
}
