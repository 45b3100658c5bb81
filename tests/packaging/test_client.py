import asyncio
import shutil
import signal
import subprocess
import sys

import pytest
from openenv.core.env_client import EnvClient

from project_manager.spec import SPEC
from project_manager_env import EpisodeLostError, ProjectManagerAction, ProjectManagerEnv, ServerError
from shipgym.packaging.clients import stale_files
from support import ROOT, serving

SKIP = ProjectManagerAction(action_type="SKIP", days="1", task_id="null")


@pytest.fixture
def url(server_url):
    return server_url("project_manager")


def test_sync_and_async_give_the_same_typed_result(url):
    async def asynchronously():
        async with ProjectManagerEnv(url) as env:
            await env.reset(seed=0)
            return await env.step(SKIP), await env.state()

    with ProjectManagerEnv(url).sync() as env:
        env.reset(seed=0)
        result, state = env.step(SKIP), env.state()
    assert issubclass(ProjectManagerEnv, EnvClient)
    assert (result, state) == asyncio.run(asynchronously())
    assert (result.observation.tasks[0].metadata.tech_debt, state.step_count) == (False, 1)
    assert (result.observation.reward, result.observation.done) == (result.reward, False)


def test_a_validation_error_keeps_its_details_and_the_episode(url):
    with ProjectManagerEnv(url) as env:
        env.reset(seed=0)
        with pytest.raises(ServerError, match="dev_id") as caught:
            env.step(ProjectManagerAction(action_type="assign", task_id="T01"))
        assert (caught.value.code, caught.value.errors[0]["loc"]) == ("VALIDATION_ERROR", ["dev_id"])
        assert env.step(SKIP).observation.current_day == 2


def test_a_dropped_socket_loses_the_episode_until_the_next_reset(url):
    with ProjectManagerEnv(url) as env:
        env.reset(seed=0)
        env.disconnect()
        for call in (lambda: env.step(SKIP), env.state):
            with pytest.raises(EpisodeLostError):
                call()
        env.reset(seed=0)
        assert env.step(SKIP).observation.current_day == 2


def test_a_time_out_and_a_dead_server_lose_the_episode():
    with serving("project_manager") as (process, url), ProjectManagerEnv(url, 60, message_timeout_s=2) as env:
        env.reset(seed=0)
        process.send_signal(signal.SIGSTOP)
        try:
            with pytest.raises(EpisodeLostError, match="no answer"):
                env.step(SKIP)
        finally:
            process.send_signal(signal.SIGCONT)
        with pytest.raises(EpisodeLostError):
            env.step(SKIP)
        env.reset(seed=0)
        process.kill()
        process.wait()
        with pytest.raises(EpisodeLostError):
            env.step(SKIP)


def test_the_client_imports_no_server_code():
    check = (
        "import sys; sys.modules.update(shipgym=None, project_manager=None, gradio=None); "
        "from project_manager_env import ProjectManagerEnv, ProjectManagerAction"
    )
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0


def test_an_edited_client_is_stale(tmp_path):
    shutil.copytree(ROOT / "clients", tmp_path, dirs_exist_ok=True)
    models = tmp_path / "project_manager_env" / "models.py"
    models.write_text(models.read_text().replace("new_priority", "priority"))
    assert stale_files(SPEC, tmp_path) == [models]
