"""The docs' snippets, run as they are written."""

import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path
from textwrap import indent

import pytest
from starlette.testclient import TestClient

from support import ROOT, blocks

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), *sorted(ROOT.glob("envs/*/README.md"))]


def run(command, folder):
    path = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    ran = subprocess.run(command, cwd=folder, env=os.environ | path, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr
    return ran.stdout


def test_the_readmes_client_plays_to_the_end(server_url, tmp_path):
    [code] = blocks("README.md", "python")
    code = code.replace("http://127.0.0.1:8000", server_url("project_manager"))
    printed = run([sys.executable, "-c", code], tmp_path)
    assert "Day 1/10" in printed and printed.endswith("\n0.0\n")


def test_the_async_client_steps(server_url, tmp_path):
    [code] = blocks("docs/episodes.md", "python")
    code = code.replace("http://127.0.0.1:8000", server_url("project_manager"))
    body = indent(code + "print(result.observation.info.step)", "    ")
    program = f"import asyncio\nasync def main():\n{body}\nasyncio.run(main())"
    assert run([sys.executable, "-c", program], tmp_path) == "1\n"


def test_the_api_page_plays(capsys):
    [code] = blocks("docs/api.md", "python")
    exec(code, {})
    assert "'escalate'" in (printed := capsys.readouterr().out) and "and resolve." in printed


def test_the_embedded_server_answers():
    [code], names = blocks("docs/serving.md", "python"), {}
    exec(code, names)
    assert TestClient(names["app"]).get("/metadata").json()["name"] == "project_manager"


@pytest.mark.slow
def test_the_added_environment_passes_its_audit_and_is_played(tmp_path, monkeypatch):
    task, spec = blocks("docs/adding.md", "python")
    [(group, entries)] = tomllib.loads(*blocks("docs/adding.md", "toml"))["project"]["entry-points"].items()
    files = {
        "bisecting/task.py": task,
        "bisecting/spec.py": spec,
        "bisecting-1.dist-info/METADATA": "Name: bisecting\nVersion: 1\n",
        "bisecting-1.dist-info/entry_points.txt": f"[{group}]\nbisecting = {entries['bisecting']}\n",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    printed = run(["bash", "-ec", *blocks("docs/adding.md", "sh")], tmp_path)
    assert "Every promise holds." in printed and re.search(r"bisect +10 +0 +1.000", printed)


@pytest.mark.slow
@pytest.mark.timeout(900)
def test_the_curves_page_trains_draws_and_compares(tmp_path):
    printed = run(["bash", "-ec", "".join(blocks("docs/curves.md", "sh"))], tmp_path)
    assert "improved" in printed and "B is better" in printed
    [code] = blocks("docs/curves.md", "python")
    assert run([sys.executable, "-c", code], tmp_path) == "['improved']\n"
    assert (tmp_path / "reward_curve.svg").stat().st_size > 0


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_to_a_file_and_a_heading(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings], anchor
