package plaza.cli.flags;

import java.net.InetAddress;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;
import plaza.loadgen.client.socket.SourceAddresses;

/** The flag that says where clients connect from. */
public final class SourceFlags {
    @Option(
            names = "--source-address",
            paramLabel = "ADDRESS",
            description = "Connect from this local address. Repeat it for more ports than one address has.")
    List<String> addresses = new ArrayList<>();

    public List<InetAddress> resolve() {
        return addresses.stream().map(SourceAddresses::parse).distinct().toList();
    }
}
