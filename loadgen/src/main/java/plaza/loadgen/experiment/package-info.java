/** Questions that take many runs to answer: which value of an option is best, and how many clients fit. */
@NullMarked
package plaza.loadgen.experiment;

import org.jspecify.annotations.NullMarked;
