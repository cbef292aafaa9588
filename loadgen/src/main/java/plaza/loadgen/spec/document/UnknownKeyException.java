package plaza.loadgen.spec.document;

import plaza.engine.internal.support.text.PlainText;
import plaza.engine.text.InputException;

/** A map has a key that does not belong in it. A reader that knows where the key does belong can say so instead. */
public final class UnknownKeyException extends InputException {
    private static final long serialVersionUID = 1L;

    private final String position;
    private final String key;

    UnknownKeyException(Location location, String problem) {
        super(location.position() + ": " + problem);
        position = location.position();
        key = location.key();
    }

    public String key() {
        return key;
    }

    /** The error for a key that is real and belongs in another place, such as "under 'link'". */
    public InputException belongs(String place) {
        return new InputException(
                        "The key " + PlainText.quoted(key) + " is in the wrong place. It belongs " + place + ".", this)
                .at(position);
    }
}
