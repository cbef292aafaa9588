/** The Java programs that {@code bench/run} starts. {@code bench/README.md} says what each one measures. */
@NullMarked
package plaza.bench;

import org.jspecify.annotations.NullMarked;
