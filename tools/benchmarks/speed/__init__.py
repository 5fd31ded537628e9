"""Every feature timed through the API, the command line and the window."""

import importlib

from tools.benchmarks.speed.inputs import Inputs


def run_part(name: str, inputs: Inputs) -> None:
    importlib.import_module(f"{__name__}.{name}").measure(inputs)
