"""What every part of one benchmark run shares."""
import contextlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from dispatches import Runner
from peers import Program
from processes import Failure

HERE = Path(__file__).resolve().parent


@dataclass
class Settings:
    tools: Path
    folder: Path  # For generated inputs, which later runs use again.
    peers: dict[str, Program]
    threads: int
    seconds: float
    failures: list[str] = field(default_factory=list)

    def weir(self, threads: int | None = None) -> Runner:
        return Runner(Program("Weir", self.tools / "spv-run", ""), threads or self.threads)

    def runners(self, *peer_names: str) -> list[Runner]:
        return [self.weir(), *(Runner(self.peers[name], self.threads) for name in peer_names if name in self.peers)]

    @contextlib.contextmanager
    def case(self, name: str) -> Iterator[None]:
        """A failure costs its own row, and the run goes on."""
        try:
            yield
        except Failure as failure:
            self.failures.append(name)
            print(f"{name}: FAILED: {failure}", flush=True)
