"""The working of each pruning rule's decisions."""

from dtcore.explain.decisions.costs import ByLoss, WeakestLinks
from dtcore.explain.decisions.errors import ByErrors, Collapse
from dtcore.explain.decisions.round import Round
from dtcore.explain.decisions.validation import AfterGrowing, BeforeGrowing

RULES: dict[str, type[Round]] = {
    "validation-pre": BeforeGrowing,
    "validation-post": AfterGrowing,
    "loss": ByLoss,
    "cost-complexity": WeakestLinks,
    "error": ByErrors,
    "collapse": Collapse,
}

__all__ = ["RULES", "Round"]
