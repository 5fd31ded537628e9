"""How a batch is judged, and where it takes photos from and delivers them to."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self

from docinspect.engine.captures.assessment.assess import Framing
from docinspect.engine.captures.assessment.profile import Profile, default_profile
from docinspect.engine.captures.export.plan import TARGETS, Export
from docinspect.engine.captures.preparation.render import Look


@dataclass(frozen=True)
class Settings:
    profile: Profile
    framing: Framing = Framing.OUTLINE
    watched: Path | None = None
    delivery: Export | None = None
    """What is written as photos arrive in `watched`."""

    def to_texts(self) -> dict[str, str]:
        return {
            "profile": self.profile.model_dump_json(),
            "framing": self.framing,
            "watched": json.dumps(str(self.watched)) if self.watched else "",
            "delivery": json.dumps(asdict(self.delivery), default=str) if self.delivery else "",
        }

    @classmethod
    def from_texts(cls, texts: Mapping[str, str]) -> Self:
        """Undo `to_texts`. A value that cannot be one of ours raises `ValueError`."""
        profile, watched, delivery = map(texts.get, ("profile", "watched", "delivery"))
        return cls(
            Profile.model_validate_json(profile) if profile else default_profile(),
            Framing(texts.get("framing", Framing.OUTLINE)),
            Path(json.loads(watched)) if watched else None,
            _export_of(delivery) if delivery else None,
        )


def _export_of(text: str) -> Export:
    fields = json.loads(text)
    fields |= {name: Path(fields[name]) for name in TARGETS if fields[name]}
    return Export(**fields | {"look": Look(fields["look"])})
