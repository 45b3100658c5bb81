import subprocess
import sys

import psutil

from support import ROOT, exchange, serving, socket_to


def test_a_server_loads_no_heavy_library_and_a_judge_can_still_be_made():
    program = """
import sys
from shipgym.serving.server import worker_app
worker_app("log_triage", {})
print([name for name in ("gradio", "fastmcp", "openai", "numpy") if sys.modules.get(name)])
from openenv.core.llm_client import OpenAIClient
from openenv.core.rubrics import LLMJudge
print(type(LLMJudge("{action}", OpenAIClient("http://127.0.0.1", 1, "model"))).__name__)
"""
    ran = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert ran.stdout.split() == ["[]", "LLMJudge"], ran.stderr


def test_each_worker_is_lean_and_gets_the_flags():
    flags = ["--workers", 2, "--scenarios", ROOT / "examples/scenarios.yaml"]
    with serving("project_manager", *flags) as (process, url), socket_to(url) as socket:
        assert (
            exchange(socket, {"type": "reset", "data": {"task_name": "checkout_launch"}})["type"]
            == "observation"
        )
        for member in (server := psutil.Process(process.pid), *server.children()):
            assert not any("numpy" in mapped.path for mapped in member.memory_maps())


def test_a_run_of_a_baseline_starts_without_gradio_and_leaves_it_importable():
    program = (
        "import sys, atexit, importlib.util; from shipgym.cli.main import main;"
        "atexit.register(lambda: print('gradio' in sys.modules, bool(importlib.util.find_spec('gradio'))));"
        "sys.argv[1:] = 'run log_triage --episodes 1'.split(); main()"
    )
    ran = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert ran.returncode == 0 and ran.stdout.endswith("False True\n"), ran.stderr
