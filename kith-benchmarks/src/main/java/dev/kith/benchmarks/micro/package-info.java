/** JMH benchmarks of the public API, for changes too small for the other suites to show. */
@NullMarked
package dev.kith.benchmarks.micro;

import org.jspecify.annotations.NullMarked;
