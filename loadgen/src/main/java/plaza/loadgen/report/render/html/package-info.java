/**
 * Self-contained HTML pages, built from a {@link plaza.loadgen.report.render.html.Page}, tables and charts. All text goes
 * through the template's escaping, chart data included; only the page's own scripts and styles do not.
 */
@NullMarked
package plaza.loadgen.report.render.html;

import org.jspecify.annotations.NullMarked;
