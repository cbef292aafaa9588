package plaza.loadgen.report.html;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Objects;

/** The template, scripts and styles that every page is made of. */
final class Assets {
    private static final String UPLOT = "/META-INF/resources/webjars/uplot/1.6.30/";

    private Assets() {}

    static String template() {
        return read("page.mustache");
    }

    static String styles() {
        return read(UPLOT + "dist/uPlot.min.css") + read("page.css");
    }

    /** A page is a copy of uPlot that gets passed around, so it carries the licence. */
    static String scripts() {
        return "/* uPlot\n" + read(UPLOT + "LICENSE") + "*/\n" + read(UPLOT + "dist/uPlot.iife.min.js")
                + read("page.js");
    }

    private static String read(String name) {
        try (InputStream in = Objects.requireNonNull(Assets.class.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
