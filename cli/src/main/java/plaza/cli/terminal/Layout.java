package plaza.cli.terminal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jline.utils.AttributedString;
import plaza.loadgen.report.render.Table;
import plaza.loadgen.report.render.terminal.Style;
import plaza.loadgen.report.render.terminal.TextPage;

/** Fits blocks of styled lines into a window. */
final class Layout {
    /** A heading, one row, and the line that counts the rest. */
    private static final int SHORTEST_CUT_BLOCK = 3;

    private Layout() {}

    /** Gives up the gaps between blocks first, then the ends of the longest blocks, then the last blocks. */
    static List<String> fit(List<List<String>> all, int columns, int rows) {
        List<List<String>> blocks =
                all.stream().filter(block -> !block.isEmpty()).toList();
        int[] heights = blocks.stream().mapToInt(List::size).toArray();
        boolean hasGaps = Arrays.stream(heights).sum() + heights.length - 1 <= rows;
        while (Arrays.stream(heights).sum() > Math.max(rows, 0)) {
            int tallest = IntStream.range(0, heights.length)
                    .reduce(0, (one, other) -> heights[other] >= heights[one] ? other : one);
            if (heights[tallest] <= SHORTEST_CUT_BLOCK) {
                break;
            }
            heights[tallest]--;
        }
        List<String> lines = new ArrayList<>();
        for (int i = 0; i < heights.length; i++) {
            if (hasGaps && i > 0) {
                lines.add("");
            }
            lines.addAll(cut(blocks.get(i), heights[i]));
        }
        return lines.stream()
                .limit(Math.max(rows, 0))
                .map(line -> clip(line, columns))
                .toList();
    }

    static List<String> linesOf(Table table, Style style) {
        return new TextPage(style).table(table).toString().lines().toList();
    }

    private static List<String> cut(List<String> block, int height) {
        if (height == block.size()) {
            return block;
        }
        List<String> kept = new ArrayList<>(block.subList(0, height - 1));
        kept.add("  and " + (block.size() - kept.size()) + " more");
        return kept;
    }

    private static String clip(String line, int columns) {
        AttributedString text = AttributedString.fromAnsi(line);
        return text.columnLength() <= columns
                ? line
                : text.columnSubSequence(0, Math.max(columns, 0)).toAnsi();
    }
}
