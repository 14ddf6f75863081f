"""Run every benchmark, or those named, each in the environment that it needs: `make benchmark`."""

import subprocess
import sys
from pathlib import Path

PEERS_PYTHON = Path(__file__).parents[1] / ".venv-peers" / "bin" / "python"
WITH_PEERS = ("speed", "bootstrap", "var", "accuracy")
ALONE = (
    "browser",
    "pruners",
    "experiments",
    "reading",
    "export",
    "arrow",
    "overlap",
    "levels",
    "accuracy_level",
    "checks",
    "coverage",
    "table_2006",
    "classroom",
)


def main() -> None:
    for topic in sys.argv[1:] or (*WITH_PEERS, *ALONE):
        print(f"\n## {topic}\n", flush=True)
        python = PEERS_PYTHON if topic in WITH_PEERS else sys.executable
        subprocess.run([python, "-m", f"benchmarks.{topic}"], check=True)


if __name__ == "__main__":
    main()
