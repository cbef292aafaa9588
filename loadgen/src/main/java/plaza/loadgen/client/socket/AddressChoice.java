package plaza.loadgen.client.socket;

import java.util.List;

/** Which of a host's addresses one client uses. It keeps to one, so that it can resume, until that fails. */
final class AddressChoice {
    private final List<Destination> destinations;
    private final int turn;
    private int failures;

    /** Clients with consecutive turns begin at consecutive addresses. */
    AddressChoice(List<Destination> destinations, int turn) {
        this.destinations = destinations;
        this.turn = turn;
    }

    int count() {
        return destinations.size();
    }

    /** The clients of an address that fails spread over all the others. */
    Destination current() {
        int step = failures % count();
        int away = step == 0 ? 0 : 1 + (turn / count() + step) % (count() - 1);
        return destinations.get((turn + away) % count());
    }

    void moveOn() {
        failures++;
    }
}
