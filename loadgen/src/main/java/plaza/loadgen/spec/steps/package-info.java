/**
 * A cohort's steps: how they are read and checked, and the bot that runs them on any protocol.
 */
@NullMarked
package plaza.loadgen.spec.steps;

import org.jspecify.annotations.NullMarked;
