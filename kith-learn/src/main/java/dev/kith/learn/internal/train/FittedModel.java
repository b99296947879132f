package dev.kith.learn.internal.train;

import dev.kith.KithFile;
import dev.kith.learn.Choice;
import dev.kith.learn.Validation;
import dev.kith.learn.internal.vote.Threshold;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/**
 * What a model is, apart from its targets.
 *
 * @param validation how the choice was made, if it was validated in this process
 * @param source the file that the model was opened from, if any
 */
public record FittedModel(
        TrainingIndex training,
        Choice choice,
        OptionalDouble radius,
        @Nullable Threshold threshold,
        @Nullable Validation validation,
        @Nullable KithFile source) {
    public FittedModel with(Threshold other) {
        return new FittedModel(training, choice, radius, other, validation, source);
    }
}
