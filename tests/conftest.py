import json
import os
from dataclasses import dataclass
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the tests already fill the cores

import pytest
from hypothesis import HealthCheck, settings

import footy
from footy.cli.main import run

ROOT = Path(__file__).parents[1]

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    folder = ROOT.parent / "shared"
    if not (folder / "data").is_dir():
        pytest.skip("the real match files are not in ../shared/data")
    return folder


@pytest.fixture(scope="session")
def leagues(shared):
    return shared / "data" / "leagues"


@pytest.fixture(scope="session")
def internationals(shared):
    return shared / "data" / "internationals" / "results.csv"


@pytest.fixture(scope="session")
def sample():
    return ROOT / "data" / "football.csv"


@pytest.fixture(scope="session")
def world():
    return footy.load("bundled")


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")
    for name in ("FOOTY_MODEL", "FOOTY_MIRROR", "FORCE_COLOR"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def write(tmp_path):
    def save(text, name="results.csv", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return save


@dataclass
class Ran:
    code: int
    out: str
    err: str

    @property
    def json(self):
        assert self.code == 0, self.err
        return json.loads(self.out, parse_constant=pytest.fail)


@pytest.fixture
def cli(capsys):
    def call(*arguments):
        capsys.readouterr()
        with pytest.raises(SystemExit) as stop:
            run([str(argument) for argument in arguments])
        return Ran(stop.value.code or 0, *capsys.readouterr())

    return call
