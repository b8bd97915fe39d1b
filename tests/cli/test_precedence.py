import footy
from tests.invented import league


def test_a_typed_model_comes_before_the_environment_s(cli, monkeypatch):
    footy.fit(league(teams=4, matches=40)[0]).save("own.json")
    monkeypatch.setenv("FOOTY_MODEL", "own.json")
    assert cli("rank", "--format", "json").json["model"]["name"] == "own.json"
    assert cli("rank", "--model", "bundled", "--format", "json").json["model"]["name"] == "bundled"
