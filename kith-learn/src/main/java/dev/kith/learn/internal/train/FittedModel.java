package dev.kith.learn.internal.train;

import dev.kith.KithFile;
import dev.kith.learn.Choice;
import dev.kith.learn.Validation;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/**
 * What a model is, apart from its targets.
 *
 * @param validation how the choice was made, if it was validated in this process
 * @param source the file that the model was opened from, if any
 */
public record FittedModel(
        TrainingIndex reference,
        Choice choice,
        OptionalDouble radius,
        @Nullable Validation validation,
        @Nullable KithFile source) {}
