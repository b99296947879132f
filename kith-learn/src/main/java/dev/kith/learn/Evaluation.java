package dev.kith.learn;

import dev.kith.internal.store.Memory;
import dev.kith.learn.internal.split.FoldAssignment;
import dev.kith.learn.internal.split.RowPlan;
import dev.kith.learn.internal.train.DatasetChecks;
import dev.kith.learn.internal.train.FittedModel;
import dev.kith.learn.internal.train.LearnerSettings;
import dev.kith.learn.internal.train.SearchSpace;
import dev.kith.learn.internal.train.TargetCopies;
import dev.kith.learn.internal.train.TrainingIndex;
import dev.kith.learn.internal.validate.CrossValidator;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A learner at work on a dataset. Each result is computed when it is first asked for, and only then, so you pay for
 * just the searches that you need. It is for one thread at a time.
 *
 * {@snippet :
 * Evaluation evaluation = Knn.classifier().evaluate(data);
 * Score honest = evaluation.assessment().score();
 * Model<?> model = evaluation.model();
 * }
 */
public final class Evaluation {
    private final Dataset data;
    private final LearnerSettings settings;
    private final int[] usable;
    private final SearchSpace space;
    private final CrossValidator validator;
    private @Nullable RowPlan plan;
    private @Nullable List<String> targetCopies;
    private boolean hasWarned;
    private @Nullable Validation validation;
    private @Nullable Assessment assessment;
    private @Nullable List<Double> trainingScores;
    private @Nullable FittedModel fitted;

    Evaluation(Dataset data, LearnerSettings settings) {
        this.data = data;
        this.settings = settings;
        this.usable = DatasetChecks.training(data, settings);
        this.space = SearchSpace.of(settings, data, usable.length);
        this.validator = new CrossValidator(data, settings, space);
    }

    /** Whether there is more than one choice, and more than one row to choose by. */
    public boolean isTuned() {
        return !space.isSingle() && usable.length > 1;
    }

    /** Whether there are enough rows, groups or times for an {@link #assessment()}. */
    public boolean isAssessable() {
        return isTuned()
                ? plan().deal(settings.folds.forNesting()).has(3)
                : plan().deal(settings.folds).has(2);
    }

    /**
     * The number of rows that are copies of another, and that validation keeps in its fold. It is 0 if equal rows are
     * chance, as they are where the columns allow few combinations.
     */
    public int copies() {
        return plan().copies();
    }

    /**
     * The features that restate the target, so that any score with them is perfect and says nothing. Leave them out,
     * unless new rows will have them before their target is known; then name them in {@link Learner#keep}.
     */
    public List<String> targetCopies() {
        if (targetCopies == null) {
            targetCopies = TargetCopies.find(data);
        }
        return targetCopies;
    }

    /**
     * The cross-validated score of every choice, from one search for each fold and scaling.
     *
     * @throws IllegalArgumentException if there are not two rows, groups or times
     * @throws TargetCopyException if a feature restates the target
     */
    public Validation validation() {
        refuseCopies();
        return validated();
    }

    /** The best choice. Nothing is validated unless the model {@link #isTuned}. */
    public Choice choice() {
        return isTuned() ? validated().best().choice() : space.first();
    }

    /**
     * Whether the best choice is clearly ahead, in its validation, of always predicting the training rows' shares of the
     * classes or their mean. This needs no further search, and flatters the choice. {@link Assessment#beatsBaseline}
     * does not.
     *
     * @throws IllegalArgumentException if there are not two rows, groups or times
     */
    public boolean choiceBeatsBaseline() {
        return validated().best().score().isClearlyAhead(validator.baseline(plan().deal(settings.folds)));
    }

    /** For each trial of {@link Validation#curve}, the score on the very rows that it was trained on. */
    public List<Double> trainingScores() {
        if (trainingScores == null) {
            trainingScores = validator.trainingScores(choice(), plan().sample());
        }
        return trainingScores;
    }

    /**
     * The score of the whole procedure, its choosing included, on rows that had no part in it. Asking for it before the
     * {@link #validation} saves the searches of that.
     *
     * @throws IllegalArgumentException unless the data {@link #isAssessable}
     * @throws TargetCopyException if a feature restates the target
     */
    public Assessment assessment() {
        refuseCopies();
        if (assessment == null) {
            int[] held = plan().heldOut();
            assessment = held.length > 0
                    ? validator.test(
                            Assessment.Source.HELD_OUT_ROWS, choice(), plan().notHeldOut(), data, held, plan()::group)
                    : isTuned() ? nested() : crossValidated();
        }
        return assessment;
    }

    /**
     * The score on separate data of the best choice, trained on all the rows.
     *
     * @throws IllegalArgumentException if its targets are of another kind, or none is a class of the training data
     * @throws TargetCopyException if a feature restates the target
     */
    public Assessment assessment(Dataset test) {
        refuseCopies();
        Dataset matched = DatasetChecks.test(data, test, settings);
        return validator.test(
                Assessment.Source.TEST_DATA, choice(), trainingRows(), matched, matched.usableRows(), matched::group);
    }

    /** The best choice, trained on all the rows. A copy of the target that is not kept gives a warning in the log. */
    public Model<?> model() {
        return Model.of(fitted(), data.targets());
    }

    FittedModel fitted() {
        if (fitted == null) {
            warnOfCopies();
            Choice choice = choice();
            Inputs queries = settings.sampleQueries;
            var expected = new TrainingIndex.ExpectedQueries(
                    settings.expectedQueries,
                    queries,
                    IntStream.range(0, queries == null ? 0 : queries.size()).toArray());
            TrainingIndex training =
                    TrainingIndex.fit(data, trainingRows(), choice.scaling(), settings, expected, Memory::allocate);
            fitted = new FittedModel(
                    training, choice, settings.radius, settings.threshold(data.targets()), validation, null);
        }
        return fitted;
    }

    /** Rows that nothing is fitted to may stay in their order, which can spare a copy of them. */
    private int[] trainingRows() {
        return choice().scaling() == Scaling.NONE && settings.steps.isEmpty() ? usable : plan().order();
    }

    /** The only feature cannot be left out. */
    private List<String> unkeptCopies() {
        return data.inputs().columns() == 1
                ? List.of()
                : targetCopies().stream()
                        .filter(name -> !settings.kept.contains(name))
                        .toList();
    }

    /** One number of a vector cannot be left out by name, so there a warning takes the place of the refusal. */
    private void refuseCopies() {
        if (unkeptCopies().stream().anyMatch(data.inputs()::isNamed)) {
            throw new TargetCopyException(unkeptCopies());
        }
        warnOfCopies();
    }

    private void warnOfCopies() {
        if (!hasWarned && !unkeptCopies().isEmpty()) {
            hasWarned = true;
            System.getLogger("dev.kith").log(Level.WARNING, TargetCopyException.describe(unkeptCopies()));
        }
    }

    private Validation validated() {
        if (validation == null) {
            validation = validator.validate(plan().deal(settings.folds));
        }
        return validation;
    }

    private Assessment crossValidated() {
        FoldAssignment folds = plan().deal(settings.folds);
        Assessment result = validator.assess(folds, plan()::group);
        if (validation == null) {
            validation = new Validation(
                    List.of(new Validation.Trial(space.first(), result.score())), folds.rows().length, folds.count());
        }
        return result;
    }

    private Assessment nested() {
        CrossValidator.Nested result = validator.assessNested(plan().deal(settings.folds.forNesting()), plan()::group);
        if (validation == null && settings.folds.forNesting().equals(settings.folds)) {
            validation = result.validation();
        }
        return result.assessment();
    }

    private RowPlan plan() {
        if (plan == null) {
            plan = new RowPlan(data, usable, settings.folds, space.sampleSize(), settings.seed, settings.workers());
        }
        return plan;
    }
}
