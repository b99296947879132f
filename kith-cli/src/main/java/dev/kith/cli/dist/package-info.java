/** Programs that the build and the launcher run to prepare the distribution.  */
@NullMarked
package dev.kith.cli.dist;

import org.jspecify.annotations.NullMarked;
