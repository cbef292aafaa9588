/**
 * Runs a user's {@link plaza.loadgen.api.Bot} as a client's behaviour, on any protocol: its schedule, its timers and its
 * metrics. It has no clock, so a bot that holds its thread is found from outside, by its {@code CallProbe}.
 */
@NullMarked
package plaza.loadgen.client.bot;

import org.jspecify.annotations.NullMarked;
