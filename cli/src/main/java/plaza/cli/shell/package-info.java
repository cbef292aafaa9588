/** {@code plaza shell}: the prompt, the interpreter of its lines, and the commands that steer its clients. */
@NullMarked
package plaza.cli.shell;

import org.jspecify.annotations.NullMarked;
