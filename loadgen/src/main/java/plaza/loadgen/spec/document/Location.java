package plaza.loadgen.spec.document;

import java.nio.file.Path;
import plaza.engine.internal.support.text.PlainText;

/**
 * Where a value stands in a document.
 *
 * @param key the key that the value, or the list that holds it, is under; empty at the top
 */
record Location(Path file, int line, String key) {
    /** Just the file and line, in the form that editors open. */
    String position() {
        return TextFiles.nameOf(file) + ":" + line;
    }

    @Override
    public String toString() {
        return key.isEmpty() ? position() : position() + ": " + PlainText.of(key);
    }
}
