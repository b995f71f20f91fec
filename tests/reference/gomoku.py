"""Gomoku: five in a row, where under the exact rule a longer line does not count."""

from dataclasses import dataclass

from reference.mnk import MNK


@dataclass(frozen=True)
class Gomoku(MNK):
    width: int = 15
    height: int = 15
    k: int = 5
    exact: bool = False

    @property
    def spec(self):
        return f"gomoku:{self.width}x{self.height}" + (",exact" if self.exact else "")

    def wins_with(self, length):
        return length == 5 if self.exact else length >= 5
