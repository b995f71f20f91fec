"""An engine's settings, and their form for the compiled search."""

from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any

from zerosum.engine.arguments import amount, one_of, switch, whole_number

# In the order of the enums in base/job.pxd.
ALGORITHMS = ("minimax", "alphabeta", "pvs")
ORDERINGS = ("best", "none", "random", "worst")
MAX_THREADS = 1024


@dataclass(frozen=True)
class Settings:
    """The arguments of `Engine`, checked."""

    table_mb: float = 64
    threads: int = 1
    seed: int | None = None
    algorithm: str = "pvs"
    ordering: str = "best"
    selective: bool = True
    book: bool = True
    reductions: bool = True
    null_move: bool = True

    def __post_init__(self) -> None:
        vars(self).update(
            table_mb=amount("table_mb", self.table_mb),
            threads=whole_number("threads", self.threads, 1, MAX_THREADS),
            seed=None if self.seed is None else whole_number("seed", self.seed, None),
            algorithm=one_of("algorithm", self.algorithm, ALGORITHMS),
            ordering=one_of("ordering", self.ordering, ORDERINGS),
            selective=switch("selective", self.selective),
            book=switch("book", self.book),
            reductions=switch("reductions", self.reductions),
            null_move=switch("null_move", self.null_move),
        )

    def arguments(self) -> dict[str, Any]:
        """Return the keywords that make an engine with these settings."""
        return {field.name: getattr(self, field.name) for field in fields(self)}

    @cached_property
    def for_search(self) -> dict[str, int]:
        prunes = self.selective and self.algorithm != "minimax"
        return {
            "algorithm": ALGORITHMS.index(self.algorithm),
            "ordering": ORDERINGS.index(self.ordering),
            "use_table": self.table_mb > 0,
            "selective": self.selective,
            "exhaustive": False,
            "reductions": prunes and self.reductions,
            "null_move": prunes and self.null_move,
            "break_ties": self.seed is not None,
            "seed": (self.seed or 0) % 2**64,
        }

    @cached_property
    def for_proof(self) -> dict[str, int]:
        """The search that solves a game without a prover: at full strength, leaving nothing out."""
        plain = Settings(seed=self.seed, reductions=False, null_move=False)
        return plain.for_search | {"exhaustive": True}
