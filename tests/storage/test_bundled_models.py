import json

import pytest

import footy
from footy.clubs import BUNDLED


@pytest.mark.parametrize("name, file", [("bundled", "internationals"), ("clubs", "clubs")])
def test_a_bundled_model_is_a_valid_model_file(name, file, tmp_path):
    footy.load(name).save("unchecked.json")
    footy.load(BUNDLED / f"{file}.json").save("checked.json")
    unchecked, checked = (
        (tmp_path / f"{each}.json").read_bytes() for each in ("unchecked", "checked")
    )
    assert json.loads(unchecked) == json.loads(checked)
