/**
 * Classification and regression from nearest neighbours, with the preprocessing and the validation that they need.
 * This package is the whole API of prediction. Start at {@link dev.kith.learn.Knn}.
 *
 * <ul>
 *   <li>The data: a {@code Dataset} of {@code Inputs} and {@code Targets}, which are {@code Labels} or {@code Values}.
 *   <li>The recipe: a {@code Learner}, with its {@code Scaling}, {@code Weighting}, {@code Step}s and {@code Folds}.
 *   <li>The scores: an {@code Evaluation} gives the {@code Validation} that makes a {@code Choice}, and the {@code
 *       Assessment} that is honest about it. Both hold {@code Score}s by some {@code Measure}.
 *   <li>The result: a {@code Model}, which is a {@code Classifier} or a {@code Regressor}, with its {@code
 *       Preprocessing}. Its {@code Prediction}s are a {@code Vote} or a {@code Mean}, with their {@code Evidence}.
 * </ul>
 *
 * <p>The work is done in {@code prepare}, {@code train}, {@code vote}, {@code validate} and {@code file}, which are not
 * exported.
 */
@NullMarked
package dev.kith.learn;

import org.jspecify.annotations.NullMarked;
