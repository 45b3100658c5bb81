import asyncio

from code_review_env import CodeReviewAction, CodeReviewEnv


def test_a_runaway_step_neither_delays_nor_disturbs_another_session(server_url):
    async def scenario():
        url = server_url("code_review")
        async with CodeReviewEnv(url) as slow, CodeReviewEnv(url) as quick:
            for env in (slow, quick):
                await env.reset(seed=0)
            alone = await quick.step(CodeReviewAction(action_type="run_tests"))
            runaway = asyncio.ensure_future(
                slow.step(CodeReviewAction(action_type="execute", code="while 1: pass"))
            )
            await asyncio.sleep(0.02)
            await quick.step(CodeReviewAction(action_type="inspect"))
            overtook = not runaway.done()
            beside = await quick.step(CodeReviewAction(action_type="run_tests"))
            return alone.observation, beside.observation, overtook, (await runaway).observation

    alone, beside, overtook, stopped = asyncio.run(scenario())
    assert overtook and alone.test_results == beside.test_results
    assert "time" in stopped.last_tool_output and not stopped.done
