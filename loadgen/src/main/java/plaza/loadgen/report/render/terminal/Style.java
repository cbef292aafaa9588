package plaza.loadgen.report.render.terminal;

import plaza.loadgen.report.render.Tone;

/** What the place that text goes to can show. */
public record Style(boolean colour, boolean unicode) {
    /** For a file, a pipe or a terminal that nothing is known about. */
    public static final Style PLAIN = new Style(false, false);

    public String paint(Tone tone, String text) {
        return switch (tone) {
            case PLAIN -> text;
            case MUTED -> ansi("2", text);
            case GOOD -> ansi("32", text);
            case WARNING -> ansi("33", text);
            case BAD -> ansi("31", text);
        };
    }

    /** The text in the colour of charts, which says nothing about good or bad. */
    public String accent(String text) {
        return ansi("36", text);
    }

    public String bold(String text) {
        return ansi("1", text);
    }

    /** A bar that fills {@code share} of {@code columns}, and that shows however small a share above zero is. */
    public String bar(double share, int columns) {
        if (!unicode) {
            int whole = (int) Math.round(share * columns);
            return whole == 0 && share > 0 ? "." : "#".repeat(whole);
        }
        int eighths = (int) Math.ceil(share * columns * 8);
        return "█".repeat(eighths / 8) + (eighths % 8 == 0 ? "" : "▏▎▍▌▋▊▉".charAt(eighths % 8 - 1));
    }

    private String ansi(String code, String text) {
        return colour ? "\033[" + code + "m" + text + "\033[0m" : text;
    }
}
