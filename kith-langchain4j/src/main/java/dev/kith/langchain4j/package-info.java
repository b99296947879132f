/** A Kith store as LangChain4j's embedding store. */
@NullMarked
package dev.kith.langchain4j;

import org.jspecify.annotations.NullMarked;
