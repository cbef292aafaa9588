/**
 * Sessions: joining and resuming, acks and commands, the rooms that they are in and the events that they are sent, and
 * the policy for those that lag, stall or fall silent.
 *
 * <p>Only {@link plaza.engine.internal.session.ConnectionInbox} is touched by transport threads. The policy counts ticks that ran, not
 * time, which is why a pause of the server's own never counts against a client.
 */
@NullMarked
package plaza.engine.internal.session;

import org.jspecify.annotations.NullMarked;
