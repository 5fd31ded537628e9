import json
from dataclasses import dataclass

import pytest

from docinspect.cli import main


@dataclass
class Ran:
    status: int
    out: str
    err: str

    @property
    def lines(self):
        return [json.loads(line, parse_constant=pytest.fail) for line in self.out.splitlines()]


@pytest.fixture
def run(capsys):
    def run(*arguments):
        with pytest.raises(SystemExit) as ended:
            main([str(each) for each in arguments])
        return Ran(ended.value.code, *capsys.readouterr())

    return run
