import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]


def python(code):
    return subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True)


def test_imports_run_one_way():
    result = python("from importlinter.cli import lint_imports as f; exit(f(no_cache=True))")
    assert result.returncode == 0, result.stdout + result.stderr


def test_importing_the_library_loads_nothing_slow():
    loaded = set(python("import sys, lingam_core; print(*sys.modules)").stdout.split())
    assert "lingam_core" in loaded
    slow = {"streamlit", "statsmodels", "sklearn", "scipy.stats", "scipy.optimize", "plotly"}
    assert not loaded & slow
