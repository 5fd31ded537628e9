"""A calibration's outcome in words, for the window and the command line alike."""

from collections.abc import Iterator

from docinspect.engine.captures.calibration.calibrate import SLOW, USABLE, Calibration
from docinspect.engine.captures.focus.fusion import FUSIONS, LINEAR, NORMALISATIONS
from docinspect.engine.i18n import percent, tr


def clerk_summary(calibration: Calibration) -> list[str]:
    """What the new profile changes for a clerk, on photos that it had not seen."""
    before, after = calibration.mistakes_before, calibration.mistakes_after
    policy = calibration.profile.policy
    return [
        tr(
            "Bad photos that would pass: {before} before, {after} after, out of {n}.",
            before=before.bad_passed,
            after=after.bad_passed,
            n=before.bad,
        ),
        tr(
            "Good photos that would be refused: {before} before, {after} after, out of {n}.",
            before=before.good_refused,
            after=after.good_refused,
            n=before.good,
        ),
        tr(
            "Photos left for you to review: {before} before, {after} after.",
            before=before.to_review,
            after=after.to_review,
        ),
        tr(
            "Verdicts: accept from {accept}, retake under {retake}.",
            accept=percent(policy.accept_from),
            retake=percent(policy.retake_below),
        ),
    ]


def details(calibration: Calibration) -> list[str]:
    """How the predicted accuracy and the fused score change, and how that was measured."""
    if calibration.from_decisions:
        good = tr("A good photo is one that you accepted.")
    else:
        good = tr("A good photo is one of which OCR reads {share} or more.", share=percent(USABLE))
    if calibration.split_by_document:
        held_out = tr("Each figure is for documents left out of the fit.")
    else:
        held_out = tr(
            "Each figure is for photos left out of the fit."
            " Without a document column, other shots of their page may have been in it."
        )
    return [good, *_of_accuracy(calibration), *_of_fusion(calibration), held_out]


def _of_accuracy(calibration: Calibration) -> Iterator[str]:
    if errors := calibration.errors:
        before, after = errors
        if after < before:
            yield tr(
                "The predicted accuracy is closer:"
                " its mean error falls from {before:.3f} to {after:.3f}.",
                before=before,
                after=after,
            )
        else:
            yield tr(
                "The predicted accuracy is left as it was:"
                " its mean error is {before:.3f}, and fitting gave {after:.3f}.",
                before=before,
                after=after,
            )


def _of_fusion(calibration: Calibration) -> Iterator[str]:
    kept = calibration.kept
    figures = {"before": calibration.base_lcc or 0, "after": kept.cross_validated_lcc}
    if calibration.is_better:
        yield tr(
            "The fused focus score is better:"
            " its pooled correlation (LCC) rises from {before:.3f} to {after:.3f}.",
            **figures,
        )
        yield tr(
            "Measures: {measures}{logarithms}. Normalisation: {normalisation}. Fusion: {fusion}.",
            measures=tr("all 24")
            if kept.pairing.fusion == LINEAR
            else " ".join(kept.pooled_measures),
            logarithms=tr(", as logarithms") if kept.logarithmic else "",
            normalisation=tr(NORMALISATIONS[kept.pairing.normalisation].name),
            fusion=tr(FUSIONS[kept.pairing.fusion].name),
        )
        if SLOW.intersection(kept.pooled_measures):
            yield tr("These measures are slow: photos will take several times longer to score.")
    else:
        yield tr(
            "The fused focus score is left as it was:"
            " its pooled correlation (LCC) is {before:.3f}, and the best other gave {after:.3f}.",
            **figures,
        )
    yield tr(
        "Learned linear weights over all 24 measures gave {lcc:.3f}.",
        lcc=calibration.linear.cross_validated_lcc,
    )
