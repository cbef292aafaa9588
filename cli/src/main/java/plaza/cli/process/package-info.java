/** What ties a command to its process: the environment, signals, standard output, failures and exit codes. */
@NullMarked
package plaza.cli.process;

import org.jspecify.annotations.NullMarked;
