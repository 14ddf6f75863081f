"""The choices that turn a table into the graphs on screen."""

from dataclasses import dataclass, field

from lingam_core.model.knowledge import Knowledge


@dataclass(frozen=True, kw_only=True)
class Settings:
    method: str = "ica"
    unit_free: bool = True
    left: str = "modelfit"
    right: str = "pac"
    follow: str = "right"  # the panel whose graph is checked, measured and exported
    alpha: float = 0.05
    show_truth: bool = False
    knowledge: Knowledge = field(default_factory=Knowledge)

    @property
    def pruner(self) -> str:
        """The pruner of the followed panel."""
        return self.left if self.follow == "left" else self.right
