package plaza.loadgen.report.render.html;

import plaza.engine.internal.support.text.Resources;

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
        return Resources.text(Assets.class, name);
    }
}
