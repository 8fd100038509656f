"""The best choices found so far, and what a new one must be worth to join them."""

from __future__ import annotations

from bisect import insort

from gistmark.solve.problem import Choice


class Pool:
    def __init__(self, size: int, ties_only: bool, step: float) -> None:
        self._size = size
        self._ties_only = ties_only
        self._step = step
        self._seen: set[tuple[int, ...]] = set()
        self.choices: list[Choice] = []

    def offer(self, choice: Choice) -> None:
        if choice.units in self._seen:
            return
        self._seen.add(choice.units)
        # Ranking by whole steps keeps rounding noise from reordering ties.
        insort(self.choices, choice, key=lambda held: -round(held.value / self._step))
        del self.choices[self._size :]
        if self._ties_only:
            while self.choices[-1].value < self.choices[0].value - self._step / 2:
                self.choices.pop()

    @property
    def wanted(self) -> float:
        """The least worth that would change the pool, less an allowance for rounding."""
        allowance = self._step / 64
        if len(self.choices) == self._size:
            return self.choices[-1].value + self._step - allowance
        if self._ties_only and self.choices and self.choices[0].units:
            return self.choices[0].value - allowance
        return self._step - allowance
