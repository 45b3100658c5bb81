"""Plays a recording's inputs again. It calls no policy."""

from tests.replay.digests import packed, pinned_values

SHOWN_CHARACTERS = 600


def sessions(spec, settings, episodes):
    """Each episode with the environment that it is played in."""
    environment = None
    for episode in episodes:
        if not episode.get("continues"):
            environment = spec.environment(settings)
        yield episode, environment


def observed(environment, options, choose, recording):
    """(action, reward, digests, values) for the reset and each step, until the end or `choose` gives None."""
    action, before, seen = None, None, environment.reset(**options)
    while True:
        values = pinned_values(seen, action, recording.fields, recording.task_name)
        yield action, seen.reward, packed(values, before), values
        if seen.done or (action := choose(seen)) is None:
            return
        before, seen = values, environment.step(action)


def repeating(episode):
    actions = (action for action, _, _ in episode["steps"])
    return lambda seen: next(actions, None)


def differences(spec, settings, recording):
    """A message for the first step that differs in each episode."""
    for episode, environment in sessions(spec, settings, recording.episodes):
        stored = [(None, 0.0, episode["start"]), *episode["steps"]]
        played = observed(environment, episode["options"], repeating(episode), recording)
        # An episode that ends early differs in `done` before the lengths can.
        for step, ((action, reward, digests), now) in enumerate(zip(stored, played, strict=True)):
            if found := _changes(reward, digests, *now[1:]):
                place = f"step {step} {action}" if step else "the reset"
                yield f"{recording.task_name}, episode {episode['name']!r}, {place}: {'; '.join(found)}"
                break


def _changes(reward, digests, reward_now, digests_now, values):
    found = [] if reward == reward_now else [f"reward was {reward} and is now {reward_now}"]
    for name, was, now in zip(values, digests.split(","), digests_now.split(","), strict=True):
        if was != now:
            found.append(f"{name} differs and is now {values[name]!r:.{SHOWN_CHARACTERS}}")
    return found
