/** How a command line is read: the flags that several commands share, and the conventions that all follow. */
@NullMarked
package plaza.cli.flags;

import org.jspecify.annotations.NullMarked;
