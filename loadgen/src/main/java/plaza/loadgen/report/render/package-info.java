/** What a report tells people, apart from how it is drawn: the terminal and the HTML page show these same parts. */
@NullMarked
package plaza.loadgen.report.render;

import org.jspecify.annotations.NullMarked;
