package plaza.loadgen.client.socket;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.UnknownHostException;
import java.util.List;
import plaza.engine.internal.support.text.PlainText;
import plaza.engine.text.InputException;

/** Local addresses to connect from. Each has its own range of ports. */
public final class SourceAddresses {
    private SourceAddresses() {}

    /** Throws {@link InputException} unless a socket can be bound to the address. */
    public static InetAddress parse(String text) {
        try (Socket probe = new Socket()) {
            if (text.isBlank()) {
                throw new UnknownHostException();
            }
            InetAddress address = InetAddress.getByName(text.strip());
            probe.bind(new InetSocketAddress(address, 0));
            return address;
        } catch (IOException e) {
            throw new InputException(
                    PlainText.quoted(text) + " is not an address of this machine. Give one that an interface has.", e);
        }
    }

    /** Those of the server's IP version, and loopback addresses only for a server on loopback. */
    public static List<InetAddress> reaching(InetAddress server, List<InetAddress> sources) {
        return sources.stream()
                .filter(source -> source.getAddress().length == server.getAddress().length)
                .filter(source -> server.isLoopbackAddress() || !source.isLoopbackAddress())
                .toList();
    }
}
