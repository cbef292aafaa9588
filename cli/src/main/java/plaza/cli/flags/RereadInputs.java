package plaza.cli.flags;

import java.io.File;
import org.jspecify.annotations.Nullable;
import plaza.engine.internal.support.text.PlainText;
import plaza.engine.text.InputException;

/** Keeps pipes from commands that read an input twice, and would find it empty the second time. */
public final class RereadInputs {
    private RereadInputs() {}

    /** Takes the reason, as the start of a sentence, and the names of the inputs that were given. */
    public static void refuse(String because, @Nullable Object... inputs) {
        for (Object input : inputs) {
            if (input != null && isPipe(input.toString())) {
                throw new InputException(
                        because + ", so " + PlainText.quoted(input.toString()) + " cannot be one. Save it as a file.");
            }
        }
    }

    private static boolean isPipe(String name) {
        File file = new File(name);
        return name.matches("-|/dev/(stdin|fd/.*)|/proc/self/.*")
                || (file.exists() && !file.isFile() && !file.isDirectory());
    }
}
