"""A calibration's outcome in words, for the window and the command line alike."""

from docinspect.engine.captures.calibration import Calibration
from docinspect.engine.captures.fusion import FUSIONS, LINEAR, NORMALISATIONS
from docinspect.engine.captures.measures import MEASURES, Family
from docinspect.engine.language import percent, tr


def summary(calibration: Calibration) -> list[str]:
    profile, linear = calibration.profile, calibration.linear
    words = {
        "measures": tr("all measures") if profile.fusion == LINEAR else " ".join(profile.measures),
        "normalisation": tr(NORMALISATIONS[profile.normalisation].name),
        "fusion": tr(FUSIONS[profile.fusion].name),
    }
    left_out = tr("documents") if calibration.split_by_document else tr("photos")
    lines = [
        tr("Kept: {fusion} of {measures}, under {normalisation}.", **words)
        + (" " + tr("The measures are taken as logarithms.") if profile.logarithmic else ""),
        tr(
            "Its pooled correlation (LCC), on {left_out} left out, is {lcc:.3f}.",
            left_out=left_out,
            lcc=calibration.kept.cross_validated_lcc,
        ),
    ]
    if calibration.base_lcc is not None:
        lines[-1] += " " + tr("That of the last profile is {lcc:.3f}.", lcc=calibration.base_lcc)
    lines.append(
        tr(
            "Learned linear weights reach {lcc:.3f} in the same way.",
            lcc=linear.cross_validated_lcc,
        )
    )
    if len(profile.measures) > 4 or any(
        MEASURES[code].family == Family.WAVELET for code in profile.measures
    ):
        lines.append(tr("These measures are slow: photos will take several times longer to score."))
    if errors := calibration.errors:
        lines.append(
            tr(
                "The predicted accuracy's mean error goes from {before:.3f} to {after:.3f}.",
                before=errors[0],
                after=errors[1],
            )
        )
    policy = profile.policy
    lines.append(
        tr(
            "Accept from {accept}; retake under {retake}.",
            accept=percent(policy.accept_from),
            retake=percent(policy.retake_below),
        )
    )
    return lines
