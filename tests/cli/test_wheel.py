"""The built wheel is whole, and serves from outside the checkout."""

import subprocess
import sys
import zipfile
from pathlib import Path

from tests.support import processes
from tests.support.api import PLAYER, Api

ROOT = Path(__file__).parents[2]


def test_the_wheel_holds_every_file_and_serves(tmp_path, monkeypatch):
    build = [sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, ROOT]
    subprocess.run(build, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        packed = {name for name in wheel.namelist() if ".dist-info/" not in name}
        wheel.extractall(tmp_path / "site")
    assert packed == {
        str(file.relative_to(package.parent))
        for package in ROOT.glob("[esw]*/harmonies_*")
        for file in package.rglob("*")
        if file.is_file() and "__pycache__" not in file.parts
    }

    (tmp_path / "site/harmonies_service/http/static/start.js").write_text("// from the wheel")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site"))
    with processes.server(cwd=tmp_path, data_dir=tmp_path / "data", workers=0) as server:
        api = Api(server.url)
        assert api.create(PLAYER).play_out()["status"] == "scoring"
        for page in ("/", "/docs", "/docs/swagger-ui-bundle.js", "/openapi.json"):
            assert api.get(page).status_code == 200
        assert api.get("/docs/start.js").text == "// from the wheel"
