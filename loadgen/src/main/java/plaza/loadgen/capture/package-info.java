/** What a capture's events mean: records a run's clients, plays them through the real client, and decodes frames. */
@NullMarked
package plaza.loadgen.capture;

import org.jspecify.annotations.NullMarked;
