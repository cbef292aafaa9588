package plaza.loadgen.client.socket;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;

/**
 * One address of a server's host.
 *
 * @param sources the local addresses to connect to it from, by turns; none leaves that to the system
 */
public record Destination(InetSocketAddress address, List<InetAddress> sources) {}
