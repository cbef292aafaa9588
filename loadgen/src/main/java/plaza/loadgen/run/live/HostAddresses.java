package plaza.loadgen.run.live;

import io.netty.util.NetUtil;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import okhttp3.Dns;
import plaza.engine.internal.endpoint.Target;
import plaza.engine.text.InputException;
import plaza.loadgen.client.socket.Destination;
import plaza.loadgen.client.socket.SourceAddresses;
import plaza.loadgen.report.model.Report;

/**
 * The addresses of a URL's host, in an order that every shard agrees on.
 *
 * @param used those that clients connect to, of which there is at least one
 * @param leftOut those that took no connection before the run, or that no source address can reach
 */
record HostAddresses(List<Destination> used, List<InetAddress> leftOut) {
    private static final int PROBE_TIMEOUT_MILLIS = 3000;

    /** Throws {@link InputException} if there is no address to use. */
    static HostAddresses of(Target target, List<InetAddress> sources, Dns resolver) {
        List<InetAddress> all = lookUp(target, resolver);
        List<Destination> possible = all.stream()
                .map(address -> new Destination(
                        new InetSocketAddress(address, target.port()), SourceAddresses.reaching(address, sources)))
                .filter(destination ->
                        sources.isEmpty() || !destination.sources().isEmpty())
                .toList();
        if (possible.isEmpty()) {
            throw new InputException("No --source-address can reach " + listed(all)
                    + ". Give one of the same IP version, and a loopback address only for a server on loopback.");
        }
        List<Destination> listening = possible.size() == 1
                ? possible
                : possible.parallelStream().filter(HostAddresses::isListening).toList();
        // A firewall may pass UDP alone. For a stream, the first reading says what is wrong.
        List<Destination> used = listening.isEmpty() ? possible : listening;
        List<InetAddress> leftOut = new ArrayList<>(all);
        used.forEach(destination -> leftOut.remove(destination.address().getAddress()));
        return new HostAddresses(used, leftOut);
    }

    InetSocketAddress first() {
        return used.get(0).address();
    }

    /** Few networks and servers have both IP versions, so the lack of a whole version is only noted. */
    void addTo(Report.Builder report, Target target) {
        if (used.size() > 1) {
            report.note("The clients of %s were spread evenly over its %s addresses: %s."
                    .formatted(
                            target,
                            used.size(),
                            listed(used.stream()
                                    .map(destination -> destination.address().getAddress())
                                    .toList())));
        }
        if (!leftOut.isEmpty()) {
            String text = "These addresses of " + target + " could not be reached, and got no clients: "
                    + listed(leftOut) + ".";
            if (leftOut.stream().anyMatch(this::isOfUsedVersion)) {
                report.warning(text);
            } else {
                report.note(text);
            }
        }
    }

    private boolean isOfUsedVersion(InetAddress address) {
        return used.stream()
                .anyMatch(destination -> destination.address().getAddress().getClass() == address.getClass());
    }

    private static List<InetAddress> lookUp(Target target, Dns resolver) {
        try {
            return resolver.lookup(target.host()).stream()
                    .distinct()
                    .sorted(Comparator.comparing(InetAddress::getHostAddress))
                    .toList();
        } catch (UnknownHostException e) {
            throw new InputException("There is no address for the host of " + target + ". Check its spelling.", e);
        }
    }

    private static boolean isListening(Destination destination) {
        try (Socket probe = new Socket(Proxy.NO_PROXY)) {
            probe.connect(destination.address(), PROBE_TIMEOUT_MILLIS);
            return true;
        } catch (IOException refused) {
            return false;
        }
    }

    private static String listed(List<InetAddress> addresses) {
        return addresses.stream().map(NetUtil::toAddressString).collect(Collectors.joining(", "));
    }
}
