package plaza.loadgen.oracle;

import plaza.engine.client.ClientSettings;

/** The features that a client offers in its HELLO. */
enum Offer {
    /** As a client of release 1.0. */
    NO_FEATURES,
    WIRE_1,
    WIRE_2;

    ClientSettings applyTo(ClientSettings settings) {
        return switch (this) {
            case NO_FEATURES -> settings.withoutFeatures();
            case WIRE_1 -> settings.withWire(1);
            case WIRE_2 -> settings.withWire(2);
        };
    }
}
