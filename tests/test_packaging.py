import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import pytest

from lingam_core import launcher

ROOT = Path(__file__).parents[1]


def test_a_wheel_carries_the_app_inside_the_package(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    (wheel,) = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "site")
    assert {path.name.split("-")[0] for path in (tmp_path / "site").iterdir()} == {
        "lingam_core",
        "lingam_explorer",
    }
    code = """if True:
        from lingam_core.launcher import APP_FOLDER
        from streamlit.testing.v1 import AppTest
        assert APP_FOLDER.name == "_app" and (APP_FOLDER / ".streamlit/config.toml").exists()
        app = AppTest.from_file(APP_FOLDER / "app.py", default_timeout=120).run()
        assert app.selectbox("setting.left") and not app.exception
    """
    run = subprocess.run(
        [sys.executable, "-E", "-c", code], cwd=tmp_path / "site", capture_output=True
    )
    assert run.returncode == 0, run.stderr


def test_the_command_passes_on_streamlits_flags(monkeypatch):
    calls = []
    monkeypatch.setattr(sys, "argv", ["lingam-explorer", "--server.port=9000"])
    monkeypatch.setattr(
        "streamlit.web.cli._main_run", lambda *args, **more: calls.append((args, more))
    )
    monkeypatch.setattr("streamlit.web.bootstrap.load_config_options", lambda flag_options: None)
    with pytest.raises(SystemExit):
        launcher.main()
    ((args, more),) = calls
    assert Path(args[0]) == ROOT / "app.py"
    assert more["flag_options"]["server_port"] == 9000


def test_by_default_it_is_private():
    config = tomllib.loads((ROOT / ".streamlit" / "config.toml").read_text())
    assert config["server"]["address"] == "127.0.0.1"
    assert "*" not in "".join(config["server"]["allowedHosts"])
    assert config["browser"]["gatherUsageStats"] is False
