/**
 * Assembles each session's frame from its view and the projected blocks, within the enter budget, the frame's size and
 * the frame pool. It decides what a frame says; the session decides whether there is one. Runs on any worker.
 */
@NullMarked
package plaza.engine.internal.frame;

import org.jspecify.annotations.NullMarked;
