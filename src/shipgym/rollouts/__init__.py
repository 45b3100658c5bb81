"""Plays episodes, logs them, replays them and audits the promises."""
